"""Accuracy on real models, and the right values where a name alone gets them wrong."""

import pytest

from tests.meaning.scoring import categories, concepts, corpus_labels, found_labels
from tests.support import needs_shared, sample

SPECS = ("vision-ocr", "speech-agent", "turkish-chat")


def share(labels):
    right, total = map(sum, zip(*categories(labels).values(), strict=True))
    return right / total


@needs_shared
def test_corpus_labels():
    assert share(corpus_labels()) >= 0.95
    right, total = concepts()
    assert right / total >= 0.97


def test_models_outside_the_corpus():
    assert share(found_labels()) >= 0.9


def test_the_specs_are_described():
    described = [bool(m.description) for name in SPECS for m in sample(name).meanings.values()]
    assert sum(described) / len(described) >= 0.98


@needs_shared
@pytest.mark.parametrize(
    ("model", "text", "concept", "basis"),
    [
        ("gpt-oss", "<|end|>", "message_end", "maker"),
        ("gpt-oss", "<|return|>", "turn_end", "maker"),
        ("gpt-oss", "<|call|>", "tool_handoff", "maker"),
        ("llama-3-1", "<|eom_id|>", "message_end", "maker"),
        ("llama-3-1", "<|eot_id|>", "turn_end", "maker"),
        ("gemma-3", "<s>", "html_start", "inferred"),
        ("gemma-3", "</s>", "html_end", "inferred"),
        ("ling-v2", "<|role_end|>", "turn_end", "inferred"),
        ("ling-v2", "[gMASK]", "generation_mask", "files"),
        ("minimax-m1", "<beginning_of_sentence>", "turn_start", "inferred"),
        ("llm-jp-4", "<|end|>", "turn_end", "inferred"),
        ("llm-jp-4", "<|start|>", "turn_start", "inferred"),
        ("falcon-40b", ">>INTRODUCTION<<", None, None),
        ("recipe-gpt2", "<INPUT_START>", "input_start", "inferred"),
        ("memes-gpt2", "<|endofbox|>", None, "inferred"),
        ("moss-tts-nano", "<|video_pad|>", "audio_placeholder", "files"),
        ("phi-3-vision", "</s>", None, "inferred"),
    ],
)
def test_concept_and_basis(model, text, concept, basis):
    meaning = sample(model).meanings[text]
    assert (meaning.concept and meaning.concept.id, meaning.basis) == (concept, basis)
    assert bool(meaning.source) == (basis == "maker")


@needs_shared
@pytest.mark.parametrize("name", ["chemlactica", "fmatpix", "pilot-tts"])
def test_partners_share_a_category(name):
    model = sample(name)
    for text, (_, partner) in model.pairings.items():
        assert model.meanings[text][:2] == model.meanings[partner or text][:2]

"""Real models, whose differences are known."""

import pytest

import tokdocs
from tests.changes.layouts import rows
from tests.corpus_lists import NOT_IN_TRANSFORMERS
from tests.support import CORPUS, CORPUS_NAMES, needs_shared, sample
from tokdocs.changes.differ import diff_models

pytestmark = [needs_shared, pytest.mark.filterwarnings("ignore::FutureWarning")]


def steps(old, new):
    """The steps of each kind of row; there is one row of each."""
    changes = tokdocs.diff(sample(old), sample(new)).changes
    found = {change.kind + "!" * change.breaking: change.steps for change in changes}
    assert len(found) == len(changes) <= 15
    return found


def test_whisper():
    found = steps("whisper-tiny", "whisper-large-v3")
    assert set(found) - {"finding-new"} == {"added", "renamed!", "moved!"}
    assert found["added"] == ((None, ("<|yue|>", 50358)),)
    assert found["renamed!"] == ((("<|nocaptions|>", 50362), ("<|nospeech|>", 50363)),)
    assert [new.id - old.id for old, new in found["moved!"]] == [1] * 1506


def test_mistral():
    found = steps("mistral-instruct-v3", "mistral-instruct-v7")
    assert list(found) == ["renamed"]
    assert [new.id - old.id for old, new in found["renamed"]] == [0] * 7


def test_qwen():
    found = steps("qwen2-5", "qwen3")
    assert set(found) == {"added", "template!"}
    assert [new.id for _, new in found["added"]] == [151665, 151666, 151667, 151668]


def test_llama():
    found = steps("llama-3-8b", "llama-3-1")
    assert set(found) == {"role!", "renamed", "renumbered"}
    taken = ["<|finetune_right_pad_id|>", "<|eom_id|>", "<|python_tag|>"]
    assert [new.text for _, new in found["renamed"]] == taken
    assert all(old.id == new.id for old, new in found["renumbered"])


@pytest.mark.parametrize("name", CORPUS_NAMES)
def test_other_files_of_a_model_are_no_change(tmp_path, name):
    whole = checked(sample(name))
    assert_each_file_agrees(whole, CORPUS / name)
    if name not in NOT_IN_TRANSFORMERS:
        assert_a_re_save_agrees(whole, CORPUS / name, tmp_path)


def checked(model):
    return model, tokdocs.check(model)


def diff(old, new):
    return diff_models(old[0], new[0], (old[1], new[1]))


def assert_each_file_agrees(whole, folder):
    """One file of a model has no other tokens than all of them."""
    model, report = whole
    read = {file.name for file in model.tokenizer.files} - model.tokenizer.skipped
    names = ("added_tokens.json", "special_tokens_map.json", "tokenizer_config.json")
    parts = [checked(tokdocs.load(folder / file)) for file in names if file in read]
    if read == {"tokenizer_config.json", "chat_template.jinja"}:
        # With every other file there, the template was deleted rather than not copied.
        assert rows(diff(whole, parts.pop())) == [("template!",)]
    for part in [(tokdocs.load(folder), report), *parts]:
        assert diff(whole, part).changes == []
        assert diff(part, whole).changes == []


def assert_a_re_save_agrees(whole, folder, target):
    from transformers import AutoTokenizer

    loaded = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    loaded.save_pretrained(target)
    model, found = whole[0], diff(whole, checked(tokdocs.load(target)))
    # Without a vocabulary the loader numbers tokens from 0, and that damage must show.
    ids = loaded.get_vocab()
    moved = {t.text for t in model.tokens if t.loaded and t.id not in (None, ids[t.text])}
    if moved:
        assert model.tokenizer.vocabulary is None
        told = {text for row in rows(found) if row[0].startswith("moved") for text in row[1:]}
        assert told == moved
    elif folder.name == "llama-2-7b":  # transformers 5 writes steps that drop a leading space
        assert [change.witness.text for change in found.changes] == [" "]
    else:
        assert found.changes == []

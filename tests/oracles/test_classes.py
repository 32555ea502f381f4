"""Each tokenizer class gives the IDs of the installed transformers, and in CI of release 4 too."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import tokdocs
from tests.oracles.class_folders import CONFIG, FILES, files_of
from tests.oracles.texts import FRAGMENTS
from tests.support import IN_CI, write_files
from tokdocs.model.claims import Format
from tokdocs.run import classes, sandbox
from tokdocs.run.runner import Runner
from tokdocs.run.samples import sentences
from tokdocs.run.stand_in import browser_engine

BOS, BOTH = {"add_bos_token": True}, {"add_bos_token": True, "add_eos_token": True}
UNNUMBERED = {"pad_token": "<p>", "additional_special_tokens": ["<z>", "<y>"]}
MASK = {"content": "<mask>", "lstrip": False, "normalized": False, "special": True}
SETTINGS = [
    *((stem, {"add_prefix_space": True}) for stem in ("GPT2", "GPTNeoX", "Whisper", "CLIP")),
    *((stem, BOTH) for stem in ("GPT2", "GPTNeoX", "Qwen2", "Gemma", "XLMRoberta")),
    *((stem, UNNUMBERED) for stem in ("GPT2", "Bert", "Esm")),
    *((stem, {"split_special_tokens": True}) for stem in ("GPT2", "Bert")),
    ("GPT2", {"image_token": "<image>"}),
    ("GPT2", {"added_tokens_decoder": {"2000": {"content": "<gap>", "special": True}}}),
    ("Roberta", {"added_tokens_decoder": {"860": MASK}}),
    ("Roberta", {"added_tokens_decoder": {"860": MASK}, "mask_token": "<mask>"}),
    ("Whisper", {"language": "German", "task": "transcribe"}),
    ("Whisper", {"language": "zh", "predict_timestamps": True}),
    ("Bert", {"do_lower_case": False, "strip_accents": True}),
    ("Bert", {"strip_accents": False, "tokenize_chinese_chars": False}),
    ("Bert", {"do_basic_tokenize": False, "never_split": ["The"], "mask_token": None}),
    ("ByT5", {"extra_ids": 0, "additional_special_tokens": ["<z>"]}),
    ("Llama", {**BOTH, "legacy": True, **UNNUMBERED}),
    ("Llama", {**BOS, "legacy": False}),
    ("Llama", {**BOS, "add_prefix_space": False}),
    ("Llama", {"legacy": True, "add_bos_token": None}),
    ("Gemma", {**BOS, "legacy": False, "add_prefix_space": True}),
    ("T5", {"extra_ids": 3}),
    ("T5", {"legacy": False}),
    ("T5", {"add_prefix_space": False}),
    ("XLMRoberta", {"add_prefix_space": False, "legacy": False}),
    ("Pegasus", {"mask_token": "<mask_2>"}),
    ("Pegasus", {"offset": 0, "mask_token_sent": None, "mask_token": "[MASK]"}),
    ("Albert", {"do_lower_case": False, "keep_accents": True}),
    ("DebertaV2", {"do_lower_case": True}),
    ("MBart", {"src_lang": "de_DE"}),
    ("MBart50", {"src_lang": "sl_SI"}),
    ("Nllb", {"src_lang": "fra_Latn", "legacy_behaviour": True}),
    ("M2M100", {"language_codes": "wmt21", "src_lang": "ha"}),
    ("M2M100", {"additional_special_tokens": ["__af__", "__de__"]}),
]
CASES = {
    **{stem: (stem, {}) for stem in FILES},
    **{f"{stem}-{'-'.join(config)}": (stem, config) for stem, config in SETTINGS},
}
WORDS = ["the", "The", " tokenizer", " is", " other", " 12", " and", " Élan"]
NO_SPACE = "XLMRoberta-add_prefix_space-legacy"
# Release 5 does not load the first two, and departs from SentencePiece in the others.
OTHER_IN_5 = {"MT5", "XGLM", "CodeLlama", "T5-legacy", "T5-add_prefix_space", "Llama", NO_SPACE}
# Release 4 needs tokenizer.json for GPTNeoX, and its XLM-R ignores the setting.
# Its XLNet and CodeLlama treat `<eop>` and `<FILL_ME>` in ways that SentencePiece does not.
OTHER_IN_4 = {name for name in CASES if name.startswith("GPTNeoX")} | {
    NO_SPACE,
    "XLNet",
    "CodeLlama",
}


def texts_for(model):
    """Markers among words. Awkward text too, where it follows the class and not SentencePiece."""
    rng, tokens = random.Random(14), [token.text for token in model.tokens]
    markers = sorted({*model.tokenizer.role_texts.values(), *tokens[:4], *tokens[-4:]})
    texts = ["", "the", *(f"the{marker}the" for marker in markers)]
    if model.tokenizer.file(Format.SENTENCEPIECE):
        texts += ["".join(rng.choices(WORDS, k=5)).strip() for _ in range(20)]
        return [*texts, sentences()["English"]]
    parts = [markers, WORDS, FRAGMENTS]
    texts += ["".join(rng.choice(rng.choice(parts)) for _ in range(5)) for _ in range(60)]
    texts += [text for marker in markers for text in (f"a {marker} a", f"{marker} a")]
    return list(filter(Runner(model.tokenizer).can_encode, texts))


def disagreements(root, names, environment=()):
    """The first text of each case for which transformers gives other IDs than tokdocs."""
    folders = {name: str(write_files(root / name, files_of(*CASES[name]))) for name in names}
    models = {name: tokdocs.load(folder) for name, folder in folders.items()}
    texts = {folders[name]: texts_for(model) for name, model in models.items()}
    line = [sys.executable, Path(__file__).with_name("ask_transformers.py")]
    output = subprocess.check_output(
        line, input=json.dumps(texts), text=True, env={**os.environ, **dict(environment)}
    )
    answers, wrong = json.loads(output), {}
    for name, folder in folders.items():
        ours = Runner(models[name].tokenizer).ids(texts[folder], add_special_tokens=True)
        for text, ids, *theirs in zip(texts[folder], ours, *answers[folder].values(), strict=True):
            if ids not in theirs:
                wrong.setdefault(name, (text, ids, theirs))
    return wrong


def test_the_installed_release_agrees(tmp_path, release):
    assert len(CASES) == len(FILES) + len(SETTINGS)
    assert disagreements(tmp_path, CASES.keys() - OTHER_IN_5) == {}


@pytest.mark.skipif(not IN_CI, reason="installs transformers 4; set CI=true to run it")
def test_release_4_agrees_where_it_is_installed(tmp_path, monkeypatch):
    target = str(tmp_path / "packages")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", target]
    subprocess.run([*pip, "transformers==4.57.*"], check=True)
    monkeypatch.setitem(sandbox._ENVIRONMENT, "PYTHONPATH", target)
    classes.sandbox.close()
    try:
        assert disagreements(tmp_path, CASES.keys() - OTHER_IN_4, {"PYTHONPATH": target}) == {}
    finally:
        classes.sandbox.close()


@pytest.mark.parametrize("stem", ["MBart", "MBart50", "T5", "Nllb", "ByT5", "Pegasus"])
def test_the_pages_have_the_ids_that_the_class_gives(stem, tmp_path):
    from transformers import AutoTokenizer

    ids = {t.text: t.id for t in tokdocs.load(write_files(tmp_path, files_of(stem))).tokens}
    owner = AutoTokenizer.from_pretrained(tmp_path)
    assert ids.keys() >= set(owner.all_special_tokens)
    assert ids == {text: owner.convert_tokens_to_ids(text) for text in ids}


@pytest.mark.parametrize("stem", ["Esm", "Wav2Vec2CTC", "ByT5", "M2M100", "Marian"])
def test_the_playground_runs_a_class_that_is_written_in_python(stem, load_files):
    runner = Runner(load_files(files_of(stem)).tokenizer)
    engine = browser_engine(runner)
    assert runner.engine.folder
    assert not engine.folder
    texts = ["the tea", "Tea is"]
    assert runner.with_engine(engine).ids(texts) == runner.ids(texts)


def test_a_class_with_a_file_of_its_own_runs(load_files):
    files = {"vocab.txt": "lo@@ 5\nw 4\ner 3\n", "bpe.codes": "l o 9\ne r</w> 8\n"}
    model = load_files({**files, CONFIG: {"tokenizer_class": "PhobertTokenizer"}})
    assert tokdocs.encode(model, "low er").entries == ["<s>", "lo@@", "w", "er", "</s>"]


def test_a_dropped_class_is_that_of_its_model_type(load_files):
    t5, mt5 = (tokdocs.encode(load_files(files_of(stem)), "the").ids for stem in ("T5", "MT5"))
    assert mt5 == t5


def test_a_class_that_passes_over_the_vocabulary_gives_no_ids(load_files):
    with pytest.raises(tokdocs.InputError, match="does not read the entries of sentencepiece"):
        tokdocs.encode(load_files(files_of("XGLM")), "the")


def test_a_config_alone_gets_no_vocabulary_from_its_class(load_files):
    model = load_files({CONFIG: {"tokenizer_class": "GemmaTokenizer", "eos_token": "<eos>"}})
    assert model.tokenizer.vocabulary is None


def test_only_config_json_names_a_class_by_model_type(load_files):
    files, kind = FILES["Bert"](), {"model_type": "distilbert", "vocab_size": 9000}
    ids = tokdocs.encode(load_files(files_of("Bert")), "The").ids
    assert tokdocs.encode(load_files({**files, "config.json": kind}), "The").ids == ids
    own_code = {"auto_map": ["code.Slow", None], "unk_token": "[UNK]"}
    for others in (
        {CONFIG: {**kind, "unk_token": "[UNK]"}},
        {"config.json": kind, CONFIG: own_code},
    ):
        with pytest.raises(tokdocs.InputError, match="no file says how text is split"):
            tokdocs.encode(load_files({**files, **others}), "The")

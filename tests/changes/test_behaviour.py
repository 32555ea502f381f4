"""Changes to what a tokenizer does, and the witnesses that show them."""

import json
from string import ascii_lowercase

import pytest
from tokenizers import BertWordPieceTokenizer

import tokdocs
from tests.changes.layouts import rows
from tests.formats import samples
from tests.run.small_tokenizer import BOS, HI, VOCAB, tokenizer_json
from tests.support import CASES, CORPUS, SHARED, needs_shared, run, sample, write_files
from tokdocs.model.vocabulary import BYTE_ALPHABET
from tokdocs.reports.changes import diff_markdown, summary
from tokdocs.runtimes import steps

JSON, CONFIG = "tokenizer.json", "tokenizer_config.json"
BASE = {JSON: tokenizer_json()}
ROLES = {CONFIG: {"bos_token": "<s>"}}


def changed(**parts):
    return {JSON: tokenizer_json(**parts)}


def model(**options):
    return changed(model=tokenizer_json()["model"] | options)


def adding(*texts):
    (bos,) = tokenizer_json()["added_tokens"]
    more = [bos | {"id": n, "content": t, "special": False} for n, t in enumerate(texts, BOS + 1)]
    return changed(added_tokens=[bos, *more])


def splitting(pattern):
    split = [steps.split(pattern), steps.byte_level()]
    return changed(pre_tokenizer=steps.sequence("pretokenizers", split))


def gguf(pre="gpt-2", merges=("h i",), marker=samples.CONTROL, **more):
    pieces = dict.fromkeys(VOCAB, samples.NORMAL) | {"<s>": marker}
    keys = {"model": "gpt2", "pre": pre, "merges": list(merges), "bos_token_id": BOS}
    return {"m.gguf": samples.gguf(samples.gguf_keys(pieces, add_bos_token=True, **keys, **more))}


# name: old, new, the shortest text that gets other IDs
WITNESSED = {
    "a merge goes": (BASE, model(merges=[]), "hi"),
    "a rare character is replaced": (BASE, changed(normalizer=steps.replace("ǅ", "x")), "ǅ"),
    "a phrase is replaced": (BASE, changed(normalizer=steps.replace("q-z", "x")), "q-z"),
    "the pattern cuts inside an entry": (splitting(r"\w+"), splitting(r"h|\w+"), "hi"),
    "a word comes": (BASE, adding("ECG"), "ECG"),
    "a word comes that is one letter": (BASE, adding("é"), "é"),
    "markers are split": (
        BASE | {CONFIG: {}},
        BASE | {CONFIG: {"split_special_tokens": True}},
        "<s>",
    ),
    "a role makes a letter a token": (
        BASE | {CONFIG: {}},
        BASE | {CONFIG: {"pad_token": "h"}},
        "hi",
    ),
    "nothing goes before a text": (BASE, changed(post_processor=None), "a"),
    "a GGUF has other merges": (BASE, gguf(merges=["i h"]), "hi"),
    "a GGUF's marker is ordinary": (BASE, gguf(marker=samples.NORMAL), "<s>"),
}


@pytest.mark.parametrize("case", WITNESSED)
def test_a_witness_is_what_both_sides_give(load_files, case):
    *files, text = WITNESSED[case]
    old, new = map(load_files, files)
    (change,) = tokdocs.diff(old, new).breaking
    assert change.witness.text == text
    wrapped = case == "nothing goes before a text"
    assert change.witness[1:] == tuple(tokdocs.encode(side, text, wrapped) for side in (old, new))


def test_a_gguf_with_another_split(diff):
    digits = tokenizer_json()["model"] | {"vocab": VOCAB | {"12": HI}, "merges": ["1 2"]}
    del digits["vocab"]["hi"]
    pieces = dict.fromkeys([*BYTE_ALPHABET, "12"], samples.NORMAL) | {"<s>": samples.CONTROL}
    keys = {"model": "gpt2", "merges": ["1 2"], "bos_token_id": BOS, "add_bos_token": True}
    for pre, texts in (("gpt-2", []), ("qwen2", ["12"])):
        port = {"m.gguf": samples.gguf(samples.gguf_keys(pieces, pre=pre, **keys))}
        changes = diff(changed(model=digits), port).changes
        assert [change.witness.text for change in changes] == texts
    assert changes[0].message.startswith('m.gguf (whose tokenizer.ggml.pre is "qwen2") splits')


# llama.cpp stops on ID 11 of a `gpt2` file that names no eos.
WITH_EOS = {
    CONFIG: {"bos_token": "<s>", "eos_token": "<s>"},
    "generation_config.json": {"eos_token_id": BOS},
}


def test_what_no_gguf_can_hold_is_told_apart(diff):
    found = diff(changed(normalizer={"type": "NFC"}) | WITH_EOS, gguf(eos_token_id=BOS))
    assert found.changes == []
    assert summary(found) == "Found no difference, but 1 thing could not be compared."


@pytest.mark.parametrize("publish", [True, False])
def test_a_note_shows_no_entry_of_a_withheld_model(diff, publish):
    notes = {"tokdocs.yml": f"publish_tokenizer: {publish}"}
    found = diff(changed(normalizer={"type": "NFC"}) | WITH_EOS | notes, gguf(eos_token_id=BOS))
    (note,) = found.not_comparable
    assert ("and is now" in note.message) == publish


@pytest.mark.parametrize(
    "same",
    [
        model(merges=["h i"], continuing_subword_prefix="", fuse_unk=False, dropout=None),
        changed(decoder=steps.byte_level(adds_space=True)),
        changed(normalizer={"type": "Sequence", "normalizers": []}),
        gguf(eos_token_id=BOS),
    ],
)
def test_another_spelling_is_no_change(diff, same):
    sides = BASE | WITH_EOS, same | (WITH_EOS if JSON in same else {})
    assert summary(diff(*sides)) == summary(diff(*sides[::-1])) == "No changes."


GENERATION = {"generation_config.json": {"pad_token_id": BOS}}
STORED = {"direction": "Right", "max_length": 8, "strategy": "LongestFirst", "stride": 0}
# name: old, new, level, what the message holds
LISTED = {
    "a marker comes": (BASE, adding("<|x|>"), "ok", "<|x|>"),
    "a pattern that no text tells apart": (
        splitting(r"\w+"),
        splitting(r"\w\w*"),
        "unproven",
        "pre-",
    ),
    "the decoder": (BASE, changed(decoder={"type": "Fuse"}), "breaking", "decoder"),
    "a stored length": (
        changed(truncation=STORED),
        changed(truncation=STORED | {"max_length": 4}),
        "breaking",
        "max_length 4",
    ),
    "dropout": (BASE, model(dropout=0.1), "breaking", "dropout"),
    "a broken step": (BASE, changed(normalizer={"type": "New"}), "breaking", "no longer be run"),
    "the side of padding": (
        BASE | {CONFIG: {"padding_side": "left"}},
        BASE | {CONFIG: {"padding_side": "right"}},
        "warning",
        "padding_side",
    ),
    "padding moves from its default": (
        BASE | {CONFIG: {}},
        BASE | {CONFIG: {"padding_side": "left"}},
        "warning",
        "padding_side",
    ),
    "markup becomes a token": (BASE, adding("<span>"), "warning", "<span>"),
    "a reply ends at a line break": (
        BASE | {"generation_config.json": {"eos_token_id": [BOS]}},
        BASE | {"generation_config.json": {"eos_token_id": [BOS, 10]}},
        "warning",
        "(10)",
    ),
    "an ID that another config overrules": (
        BASE | GENERATION | {"config.json": {"vocab_size": 300, "pad_token_id": BOS}},
        BASE | GENERATION | {"config.json": {"vocab_size": 300, "pad_token_id": 1}},
        "warning",
        "pad_token_id",
    ),
    "merges that tokenizer.json stands before": (
        BASE | {"vocab.json": VOCAB, "merges.txt": "h i\n"},
        BASE | {"vocab.json": VOCAB, "merges.txt": "i h\n"},
        "breaking",
        "merges.txt",
    ),
    "a config alone": (
        {CONFIG: {"do_lower_case": True}},
        {CONFIG: {"do_lower_case": False}},
        "breaking",
        "do_lower_case",
    ),
    "an unknown class's merges": (
        {"vocab.json": VOCAB, "merges.txt": "h i\n"},
        {"vocab.json": VOCAB, "merges.txt": "i h\n"},
        "breaking",
        "merges",
    ),
    "pad becomes eos": (
        BASE | {CONFIG: {"eos_token": "<s>"}},
        BASE | {CONFIG: {"eos_token": "<s>", "pad_token": "<s>"}},
        "warning",
        "pad",
    ),
}


@pytest.mark.parametrize("case", LISTED)
def test_each_difference_is_listed_at_its_level(diff, case):
    old, new, level, said = LISTED[case]
    (change,) = (change for change in diff(old, new).changes if not change.kind.is_finding)
    assert change.level == level and said in change.message


def test_a_config_that_transformers_puts_above_tokenizer_json(diff):
    entries = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ascii_lowercase]
    entries += (f"##{letter}" for letter in ascii_lowercase)
    files = {JSON: BertWordPieceTokenizer({e: n for n, e in enumerate(entries)}).to_str()}
    old, new = (
        files | {CONFIG: {"tokenizer_class": "BertTokenizer", "do_lower_case": lowers}}
        for lowers in (True, False)
    )
    in_transformers, setting = diff(old, new).changes
    assert in_transformers.breaking and "gives prose other IDs" in in_transformers.message
    assert setting.message == "do_lower_case was true and is now false."


def test_a_marker_that_prompts_already_hold_changes_their_ids(diff):
    chat = {"chat_template.jinja": "{% for m in messages %}<|x|>{{ m.content }}{% endfor %}"}
    (change,) = diff(BASE | chat, adding("<|x|>") | chat).breaking
    assert (change.kind, change.witness.text) == ("template", "<|x|>")


def test_a_malformed_post_processor_is_breaking(diff):
    processor = tokenizer_json()["post_processor"]
    processor["pair"][-1]["Sequence"]["id"] = {}
    assert diff(BASE, changed(post_processor=processor)).breaking


def test_notes_change_no_row(diff):
    old, new = (
        {"added_tokens.json": {f"<|reserved_{n + k}|>": 9 + n for n in range(4)}} for k in (0, 1)
    )
    notes = {"tokdocs.yml": "tokens: {<|reserved_2|>: {category: task}}"}
    assert rows(diff(old, new | notes)) == rows(diff(old | notes, new)) == rows(diff(old, new))


def test_the_verdict_counts_the_worst_first(diff):
    size = {"config.json": {"vocab_size": 258}}
    found = diff(BASE | size, adding("<|x|>", "ECG") | size)
    assert [change.level for change in found.changes] == ["breaking", "error", "ok"]
    assert summary(found) == "1 breaking change and 1 new error, among 3 changes in 1 model."


def test_a_comment_names_every_added_token(diff):
    texts = [f"<|{letter}|>" for letter in "abcdefghij"]
    comment = diff_markdown(diff(BASE, adding(*texts)))
    assert all(f"`{text}`" in comment.partition("<details>")[2] for text in texts)


def test_json_holds_the_witness(tmp_path):
    sides = [write_files(tmp_path / n, f) for n, f in (("a", BASE), ("b", model(merges=[])))]
    (change,) = json.loads(run("diff", *sides, "--format", "json").stdout)["changes"]
    assert change["level"] == "breaking"
    assert change["witness"] == {
        "text": "hi",
        "before": {"ids": [HI], "pieces": ["hi"]},
        "after": {"ids": [104, 105], "pieces": ["h", "i"]},
    }


@needs_shared
@pytest.mark.parametrize(
    ("source", "port"), [("llama-2-7b", "llama-spm"), ("bert-base-uncased", "bert-bge")]
)
def test_a_real_conversion_is_no_change(source, port):
    (file,) = (SHARED / "corpus/vectors" / port).glob("*.gguf")
    assert rows(tokdocs.diff(CORPUS / source, file)) == []


def test_llama_cpp_also_stops_by_name():
    assert tokdocs.load(CASES / "gguf-stops-by-name/bad").tokenizer.stop_ids.ids == (261, 263)


@needs_shared
def test_llama_cpp_stops_phi_3_by_name():
    assert "<|end|>" in sample("gguf-phi-3").tokenizer.stops.texts


@pytest.mark.parametrize(("number", "gaps"), [(BOS, 0), (0, 1)])
def test_a_config_id_is_held_against_the_ggufs_role(diff, number, gaps):
    source = BASE | ROLES | {"config.json": {"bos_token_id": number}}
    for sides in ((source, gguf()), (gguf(), source)):
        assert sum("bos_token_id" in gap.message for gap in diff(*sides).not_comparable) == gaps


def test_a_conversion_fixes_no_finding(diff):
    source = BASE | {CONFIG: {"bos_token": "<s>", "vocab_file": "/home/me/vocab.json"}}
    (change,) = diff(source, gguf(merges=["i h"], pre="qwen2")).changes
    assert change.kind == "pipeline"


@pytest.mark.parametrize(("kind", "is_told"), [("llama", True), ("mllama", False)])
def test_a_new_token_may_take_a_row_that_the_architecture_adds(diff, kind, is_told):
    config = {"config.json": {"model_type": kind, "vocab_size": BOS + 1}}
    (change,) = (
        c for c in diff(BASE | config, adding("<|x|>") | config).changes if c.kind == "added"
    )
    assert ("must be resized" in change.reason) == is_told


def test_spaces_before_a_digit_show_a_lost_digits_step(diff):
    vocab = {text: n for text, n in VOCAB.items() if text != "hi"} | {"ĠĠ": HI}
    spaces = tokenizer_json()["model"] | {"vocab": vocab, "merges": ["Ġ Ġ"]}
    words = steps.byte_level(splits=True)
    both = steps.sequence("pretokenizers", [{"type": "Digits", "individual_digits": True}, words])
    (change,) = diff(*(changed(model=spaces, pre_tokenizer=s) for s in (both, words))).changes
    assert change.witness.text == "  1"

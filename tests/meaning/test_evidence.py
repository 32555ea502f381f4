"""The order of evidence: the author, roles, the template, the name."""

import pickle

import jsonschema
import pytest
import yaml

import tokdocs
from tests.support import ROOT, decoder, numbered, write_files
from tokdocs.base.yaml_files import FastLoader, schema
from tokdocs.meaning.lexicon import FILES, FOLDER, load_lexicon
from tokdocs.model.categories import CATEGORY_OF_GROUP

VALIDATOR = jsonschema.Draft202012Validator(schema("lexicon"))
SLOTS = [f"<|reserved_{n}|>" for n in range(5)]


def told(model, text):
    meaning = model.meanings[text]
    return meaning.concept and meaning.concept.id, meaning.evidence


def test_a_role_takes_a_slot_out_of_its_series(load_files):
    config = {"added_tokens_decoder": decoder(SLOTS), "pad_token": SLOTS[2]}
    model = load_files({"tokenizer_config.json": config})
    assert told(model, SLOTS[2]) == ("padding", "role")
    assert model.series[0].holes == ((2, 2),)


def test_a_role_beats_the_name_but_a_second_job_does_not(load_files):
    config = {"eos_token": "<|im_end|>", "boi_token": "<image>", "pad_token": "<|vision_pad|>"}
    model = load_files({"tokenizer_config.json": config})
    assert told(model, "<image>") == ("image_start", "role")
    assert told(model, "<|vision_pad|>") == ("padding", "role")
    assert told(model, "<|im_end|>") == ("turn_end", "name")


def test_an_id_key_explains_an_unknown_name(load_files):
    files = {"added_tokens.json": {"<|zorp|>": 7}, "config.json": {"image_token_index": 7}}
    assert told(load_files(files), "<|zorp|>") == ("image_placeholder", "role")


def test_the_template_explains_unknown_turn_markers(load_files):
    template = "{% for m in messages %}]~b]{{ m.role }}\n{{ m.content }}[e~[{% endfor %}"
    config = {"added_tokens_decoder": decoder(["]~b]", "[e~["]), "chat_template": template}
    model = load_files({"tokenizer_config.json": config})
    assert told(model, "]~b]") == ("turn_start", "template")
    assert told(model, "[e~[") == ("turn_end", "template")


def test_the_author_has_the_last_word(load_files):
    notes = {
        "patterns": {"<|reserved_*|>": {"status": "experimental"}, "[x?]": {"category": "task"}},
        "tokens": {
            SLOTS[0]: {"concept": "tool_call_start"},
            "<image>": {"category": "control", "description": "Ours."},
            "<|zorp|>": {"concept": "handshake", "group": "protocol", "category": "control"},
            "<|x|>": {"concept": "language:tr"},
        },
    }
    texts = [*SLOTS, "<image>", "<|zorp|>", "[x1]", "<|x|>"]
    model = load_files({"added_tokens.json": numbered(texts), "tokdocs.yml": yaml.dump(notes)})
    assert model.meanings[SLOTS[0]][:2] == ("control", "tools and agents")
    assert {model.meanings[text].status for text in SLOTS} == {"experimental"}
    assert model.meanings["<image>"][2:5] == (None, "Ours.", "author")
    assert model.meanings["<|zorp|>"].concept.id == "handshake"
    assert model.meanings["[x1]"].category == "task"
    assert model.meanings["<|x|>"].concept.label == "Turkish"


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ('tokens:\n  "<|im_edn|>": {status: old}', ':2: the model has no token "<|im_edn|>". Did'),
        ('patterns:\n  "<x*>": {status: old}', ':2: the model has no token that matches "<x*>"'),
        (
            'tokens:\n  "<|im_end|>":\n    concept: turn_ends',
            ':3: "turn_ends" is not a known concept',
        ),
    ],
)
def test_mistakes_in_notes(load_files, notes, message):
    with pytest.raises(tokdocs.InputError) as error:
        load_files({"added_tokens.json": {"<|im_end|>": 1}, "tokdocs.yml": notes})
    assert message in str(error.value)


def test_a_site_extends_the_lexicon(tmp_path):
    own = {
        "synonyms": {"image": ["bild"]},
        "groups": {
            "tools and agents": {
                "tool_call": {"names": ["werkzeug"]},
                "handshake": {"label": "handshake", "span": "a greeting", "names": ["zorp"]},
            }
        },
    }
    texts = ["<bild>", "<werkzeug>", "<|endofzorp|>", "<tool_call>"]
    write_files(tmp_path, {"m/added_tokens.json": numbered(texts), "own.yml": yaml.dump(own)})
    model = tokdocs.load(tmp_path / "m", lexicon=[tmp_path / "own.yml"])
    concepts = [model.meanings[text].concept.id for text in texts]
    assert concepts == ["image_placeholder", "tool_call_start", "handshake_end", "tool_call_start"]


def test_a_word_may_be_a_synonym_of_nothing(tmp_path):
    files = {"m/added_tokens.json": numbered(["<acme_image>", "<|en|>"])}
    write_files(tmp_path, files | {"own.yml": 'synonyms: {"": [acme, think, en]}'})
    model = tokdocs.load(tmp_path / "m", lexicon=[tmp_path / "own.yml"])
    assert model.concept_id("<acme_image>") == "image_placeholder"


def test_another_process_gets_the_same_lexicon(tmp_path):
    own = load_lexicon([write_files(tmp_path, {"own.yml": "fillers: [acme]"}) / "own.yml"])
    assert pickle.loads(pickle.dumps(own)) is own
    assert "acme" in own.fillers - load_lexicon().fillers


def test_a_new_entry_needs_a_description(tmp_path):
    write_files(tmp_path, {"own.yml": "groups:\n  image:\n    zorp: {names: [zorp]}"})
    with pytest.raises(tokdocs.InputError, match=r"own\.yml:3: `zorp` is new"):
        load_lexicon([tmp_path / "own.yml"])


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tokdocs/meaning/data").iterdir()), ids=lambda f: f.name
)
def test_the_built_in_lexicon_is_valid(file):
    VALIDATOR.validate(yaml.load(file.read_bytes(), FastLoader))
    assert load_lexicon([file]).entries.keys() == load_lexicon().entries.keys()


def test_every_built_in_file_is_read():
    assert sorted(FILES) == sorted(file.stem for file in FOLDER.iterdir())


def test_a_site_adds_patterns_and_hints(tmp_path):
    own = {
        "hints": {"video": "zorp"},
        "groups": {"image": {"image_size": {"patterns": ["q[0-9]"]}}},
    }
    write_files(
        tmp_path, {"m/added_tokens.json": numbered(["<q7>", "<zorp>"]), "o.yml": yaml.dump(own)}
    )
    model = tokdocs.load(tmp_path / "m", lexicon=[tmp_path / "o.yml"])
    assert told(model, "<q7>") == ("image_size", "name")
    assert model.meanings["<zorp>"][:4] == ("modality", "video", None, None)


@pytest.mark.parametrize("pattern", ["(", "a)(b", "(?i)a", r"(a)\1", "(?P<p1>a)", "a{99999999999}"])
def test_a_broken_pattern_is_reported_with_its_line(tmp_path, pattern):
    write_files(tmp_path, {"own.yml": f"groups:\n  image:\n    image: {{patterns: ['{pattern}']}}"})
    with pytest.raises(tokdocs.InputError, match=r"own\.yml:3: `image` has the pattern"):
        load_lexicon([tmp_path / "own.yml"])


def test_the_schema_is_valid_and_knows_every_group():
    VALIDATOR.check_schema(VALIDATOR.schema)
    assert list(schema("lexicon")["properties"]["groups"]["properties"]) == list(CATEGORY_OF_GROUP)


def test_an_end_of_text_that_only_pads_is_not_said_to_end_one(load_files):
    model = load_files(
        {"tokenizer_config.json": {"eos_token": "</s>", "pad_token": "<|endoftext|>"}}
    )
    meaning = model.meanings["<|endoftext|>"]
    assert meaning.concept is None
    assert (
        meaning.description == 'It is the pad token, while the files give the role eos to "</s>".'
    )


def test_the_token_that_starts_decoding_is_no_field(load_files):
    tokens = numbered(["<s_receipt>", "</s_receipt>", "<s_total>", "</s_total>"])
    config = {"decoder_start_token_id": tokens["<s_receipt>"]}
    model = load_files({"added_tokens.json": tokens, "config.json": config})
    assert told(model, "<s_receipt>") == ("bos", "role")
    assert told(model, "<s_total>") == ("document_field_start", "name")


def test_a_role_that_repeats_an_openers_name_makes_it_no_task(load_files):
    roles = {"think_token": "<|think|>", "end_think_token": "<|end_think|>"}
    model = load_files({"special_tokens_map.json": roles})
    assert model.meanings["<|think|>"].concept.id == "reasoning_start"


def test_a_bare_end_is_the_end_of_the_sequence_only_by_its_role(load_files):
    files = {"added_tokens.json": numbered(["[START]", "[END]"])}
    assert told(load_files(files), "[END]") == (None, "name")
    files["special_tokens_map.json"] = {"eos_token": "[END]"}
    assert told(load_files(files), "[END]") == ("eos", "role")


def test_a_role_with_no_meaning_does_not_make_a_token_reserved(load_files):
    config = {"extra_special_tokens": {"extra_0": "<start_of_turn>"}}
    assert told(load_files({"tokenizer_config.json": config}), "<start_of_turn>")[0] == "turn_start"

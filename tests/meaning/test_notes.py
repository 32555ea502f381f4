"""The author's notes: what they change, what partners share, and what passes down."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import tokdocs
from tests.support import numbered, refusal, write_files
from tokdocs.base.patterns import PatternSearch
from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.meaning.notes import with_notes
from tokdocs.model import Meaning, Pairing
from tokdocs.model.spec import Note, Spec
from tokdocs.project import ModelCache, load_project
from tokdocs.project.settings import Settings

UNKNOWN = Meaning("other", "unrecognised markers", None, None, "none", "Nothing explains it.")
MAKERS = Meaning("control", "reasoning", None, "Theirs.", "maker", "", source="https://m.example/")
PAIR = {"<x>": Pairing("start", "</x>"), "</x>": Pairing("end", "<x>")}


def noted(tokens, closer=UNKNOWN, opener=UNKNOWN):
    spec = Spec("m", tokens={text: Note(**note) for text, note in tokens.items()})
    return with_notes({"<x>": opener, "</x>": closer}, spec, load_lexicon(), PAIR)


@pytest.mark.parametrize("note", [{"description": "A."}, {"details": "A."}, {"concept": "dose"}])
def test_a_described_token_leaves_the_unrecognised_markers(note):
    assert noted({"<x>": note})["<x>"].group == "described markers"


def test_a_status_describes_nothing():
    assert noted({"<x>": {"status": "old"}}) == {
        "<x>": UNKNOWN._replace(status="old"),
        "</x>": UNKNOWN,
    }


def test_only_a_description_replaces_the_makers():
    kept = noted({"<x>": {"details": "More.", "group": "modes of mine"}}, opener=MAKERS)["<x>"]
    assert (kept.basis, kept.source, kept.details) == ("maker", MAKERS.source, "More.")
    own = noted({"<x>": {"description": "Mine."}}, opener=MAKERS)["<x>"]
    assert (own.basis, own.source) == ("author", None)


@pytest.mark.parametrize(
    ("text", "note", "own", "partners"),
    [
        ("<x>", {"concept": "drug_dose"}, "Drug dose", ("drug_dose_end", "End of drug dose")),
        ("<x>", {"concept": "dose_start"}, "Start of dose", ("dose_end", "End of dose")),
        ("</x>", {"concept": "dose_end"}, "End of dose", ("dose_start", "Start of dose")),
        ("<x>", {"concept": "rx", "label": "ATC code"}, "ATC code", ("rx_end", "End of ATC code")),
        (
            "<x>",
            {"concept": "tool_call_start"},
            "Start of tool call",
            ("tool_call_end", "End of tool call"),
        ),
        ("<x>", {"concept": "bos"}, "Start of sequence", ("eos", "End of sequence")),
    ],
)
def test_a_concept_has_a_label_and_is_turned_for_the_partner(text, note, own, partners):
    found = noted({text: note})
    mine, theirs = found[text], found[PAIR[text].partner]
    assert mine.concept.label == own
    assert theirs.concept[:2] == partners
    assert theirs[:2] == mine[:2]


@pytest.mark.parametrize(
    ("text", "description", "partners"),
    [
        ("<x>", "Opens a dose.", "Closes a dose."),
        ("</x>", "Marks the end of a dose.", "Marks the start of a dose."),
        ("<x>", "A dose.", 'Closes "<x>".'),
        ("<x>", "Opens a dose and precedes it.", 'Closes "<x>".'),
    ],
)
def test_a_description_is_turned_only_where_that_stays_true(text, description, partners):
    found = noted({text: {"description": description, "category": "task", "group": "drugs"}})
    partner = found[PAIR[text].partner]
    assert partner.description.startswith(partners)
    assert (partner.category, partner.group, partner.basis) == ("task", "drugs", "author")


def test_a_partner_keeps_what_its_own_note_says():
    opener = {"concept": "tool_call_start", "description": "Opens a call."}
    closer = noted({"<x>": opener, "</x>": {"description": "Mine."}})["</x>"]
    assert (closer.concept.id, closer.description) == ("tool_call_end", "Mine.")
    closer = noted({"<x>": opener, "</x>": {"category": "task"}})["</x>"]
    assert (closer.category, closer.concept) == ("task", None)


def test_a_partners_sourced_description_yields_only_to_a_correction():
    assert noted({"<x>": {"description": "Opens it."}}, MAKERS, MAKERS)["</x>"] == MAKERS
    moved = noted({"<x>": {"category": "task"}}, MAKERS, MAKERS)["</x>"]
    assert (moved.category, moved.source) == ("task", None)


def test_a_loaded_model_shares_notes_between_partners(load_files):
    spec = 'tokens: {"<zorp>": {category: task, description: Opens a zorp.}}'
    model = load_files({"added_tokens.json": numbered(["<zorp>", "</zorp>"]), "tokdocs.yml": spec})
    assert model.meanings["</zorp>"].description == "Closes a zorp."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('tokens: {"<think>": {label: X}}', "`label` only goes with a `concept` of your own"),
        ('tokens: {"<think>": {concept: bos, label: X}}', "`label` only goes"),
        ("groups: {reasonin: {details: X}}", 'no group "reasonin". Did you mean "reasoning"?'),
    ],
)
def test_mistakes(tmp_path, text, message):
    write_files(tmp_path, {"m.json": numbered(["<think>", "</think>"]), "m.yml": text})
    assert message in refusal("show", tmp_path / "m.yml")


def test_a_note_on_the_one_closer_of_a_long_run(load_files):
    tokens = numbered([*(f"<zorp_{n}>" for n in range(60)), "</zorp_0>"])
    spec = 'tokens: {"</zorp_0>": {description: Ours.}}'
    model = load_files({"added_tokens.json": tokens, "tokdocs.yml": spec})
    assert model.meanings["</zorp_0>"].description == "Ours."


def test_notes_may_split_a_run_into_any_number_of_series(load_files):
    tokens = numbered(f"<code_{book}_{n}>" for book in range(12) for n in range(5))
    patterns = {f"<code_{book}_*>": {"description": f"Book {book}."} for book in range(12)}
    spec = yaml.safe_dump({"patterns": patterns})
    model = load_files({"added_tokens.json": tokens, "tokdocs.yml": spec})
    assert [series.pattern for series in model.series] == [f"<code_{n}_N>" for n in range(12)]


def line_of_models(folder, first="Base."):
    base = {
        "details": "About the base.",
        "groups": {"own": {"details": "About the group."}},
        "patterns": {"<q*>": {"category": "task", "group": "own"}},
        "tokens": {
            "<qa>": {"description": first, "roles": ["eos"]},
            "<qb>": {"description": "Base.", "details": "More."},
            "<gone>": {"id": 9},
        },
    }
    files = {f"{name}.json": numbered(["<qa>", "<qb>"]) for name in ("base", "chat")}
    files |= {"base.yml": yaml.safe_dump(base), "chat.yml": "parent: base"}
    files["tuned/added_tokens.json"] = numbered(["<qa>", "<qb>", "<qc>"])
    files["tuned/tokdocs.yml"] = 'parent: chat\ntokens: {"<qb>": {description: Tuned.}}'
    return Settings(folder, write_files(folder / "specs", files))


def test_notes_pass_down_and_facts_do_not(tmp_path):
    tuned = load_project(line_of_models(tmp_path)).models["tuned"]
    assert {text: m[:2] for text, m in tuned.meanings.items()} == dict.fromkeys(
        ["<qa>", "<qb>", "<qc>"], ("task", "own")
    )
    assert tuned.meanings["<qa>"].description == "Base."
    assert tuned.meanings["<qa>"].reason == "The YAML of base says so."
    assert (tuned.meanings["<qb>"].description, tuned.meanings["<qb>"].details) == (
        "Tuned.",
        "More.",
    )
    assert (tuned.spec.details, tuned.spec.group_details("own")) == (None, "About the group.")
    assert not any(token.roles for token in tuned.tokens)
    assert tokdocs.load(tmp_path / "specs/tuned").meanings == tuned.meanings


def test_a_model_named_alone_finds_its_parent_anywhere_in_the_project(tmp_path):
    line_of_models(tmp_path)
    write_files(tmp_path, {"mkdocs.yml": "site_name: x", "specs/runs/notes.md": ""})
    moved = (tmp_path / "specs/tuned").rename(tmp_path / "specs/runs/tuned")
    assert tokdocs.load(moved).meanings["<qa>"].description == "Base."


def test_an_edit_of_an_ancestor_reaches_a_cached_model(tmp_path):
    cache = ModelCache()
    load_project(line_of_models(tmp_path), cache)
    project = load_project(line_of_models(tmp_path, "Edited."), cache)
    assert project.models["tuned"].meanings["<qa>"].description == "Edited."


def test_parents_in_a_loop_end(tmp_path):
    files = {"a.json": {"<a>": 1}, "b.json": {"<a>": 1}, "a.yml": "parent: b", "b.yml": "parent: a"}
    model = tokdocs.load(write_files(tmp_path, files) / "a.yml")
    assert [spec.name for spec in model.spec.ancestors] == ["b"]


@given(st.lists(st.text("ab[\n", max_size=6), unique=True), st.text("ab[*?", max_size=6))
def test_a_search_finds_what_a_regular_expression_finds(texts, pattern):
    regex = re.escape(pattern).replace(r"\*", ".*").replace(r"\?", ".")
    expected = [text for text in texts if re.fullmatch(regex, text, re.DOTALL)]
    assert PatternSearch(texts).matching(pattern) == sorted(expected)

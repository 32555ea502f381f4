from hypothesis import given, settings
from hypothesis import strategies as st

from tests.changes.layouts import (
    EVERY,
    Plan,
    gguf,
    sentencepiece,
    tokenizer_config,
    tokenizer_json,
)
from tests.support import AWKWARD

NAMES = [*(f"<|{letter}|>" for letter in "abcdef"), *(f"<|reserved_{n}|>" for n in range(6))]
MOVES = ("added", "removed", "renamed", "renumbered", "moved", "vocabulary")

tokens = st.lists(st.sampled_from(NAMES), unique=True, min_size=1).map(tuple)
words = st.lists(st.sampled_from("uvwxyz"), unique=True, min_size=1).map(tuple)
tables = st.dictionaries(st.sampled_from(NAMES + AWKWARD[:6]), st.integers(100, 112), min_size=1)


def plan(tokens, words=("x",)):
    return Plan(tokens, words, roles={}, template=None, stops=())


def replayed(old, found):
    """The old (text, ID) pairs after every step, each of which must apply exactly once."""
    steps = [step for change in found.changes if change.kind in MOVES for step in change.steps]
    gone, come = (
        [slot for slot in side if slot] for side in zip((None, None), *steps, strict=True)
    )
    assert all(step.old != step.new for step in steps)
    assert len(set(gone)) == len(gone)
    assert set(gone) <= set(old)
    return sorted([*(set(old) - set(gone)), *come])


@settings(max_examples=200)
@given(tables, tables)
def test_steps_account_for_every_token(diff, old, new):
    found = diff({"added_tokens.json": old}, {"added_tokens.json": new})
    assert replayed(old.items(), found) == sorted(new.items())


@settings(max_examples=200)
@given(tokens, words, tokens, words, st.sampled_from([tokenizer_json, sentencepiece, gguf]))
def test_steps_account_for_every_id(diff, old_tokens, old_words, new_tokens, new_words, layout):
    found = diff(layout(plan(old_tokens, old_words)), layout(plan(new_tokens, new_words)))
    old, new = (
        [(text, n) for n, text in enumerate(side)]
        for side in (old_words + old_tokens, new_words + new_tokens)
    )
    assert replayed(old, found) == sorted(new)


@given(tokens, tokens)
def test_it_breaks_exactly_when_a_meaningful_token_loses_its_id(diff, old, new):
    was, now = plan(old), plan(new)
    lost = [t for t, n in was.ids.items() if "reserved" not in t and now.ids.get(t) != n]
    assert bool(diff(tokenizer_config(was), tokenizer_config(now)).breaking) == bool(lost)


@given(tokens, words, st.sampled_from(EVERY))
def test_a_model_against_itself_is_empty(diff, tokens, words, layout):
    found = diff(*[layout(plan(tokens, words))] * 2)
    assert (found.changes, found.not_comparable) == ([], [])

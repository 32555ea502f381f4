"""Finds witnesses: texts that the two models encode differently, and so prove a change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import Matcher, quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, SlotChange, probes
from tokdocs.changes.pair import ComparedModel, Pair
from tokdocs.run.runner import Witness

OTHER_IDS = "Existing text gets other IDs than the model was trained on."

_FLAGS = ("lstrip", "rstrip", "single_word", "normalized")
_ABOUT_ENTRIES = (Kind.ADDED, Kind.REMOVED, Kind.RENAMED, Kind.RENUMBERED, Kind.FLAG)
_MAX_TRIED = 50


class Witnesses:
    """Searches both models for a witness. Its methods raise `CannotRunError`.

    A token that only has a new ID is no difference, and neither is one that is already reported.
    """

    def __init__(self, pair: Pair) -> None:
        self.old, self.new = pair.sides
        self._reported: tuple[set[int | None], set[int | None]] = set(), set()

    def skip(self, steps: Iterable[SlotChange]) -> None:
        """From now on, skip the texts that give these tokens, since a row reports them."""
        for step in steps:
            for reported, slot in zip(self._reported, step, strict=True):
                reported.add(slot and slot.id)

    def find(
        self, texts: Iterable[str], allowed: Callable[[str], bool] = bool, *, exact: bool = False
    ) -> Witness | None:
        """The shortest `allowed` part of any text that differs. With `exact`, any new ID counts."""
        old_ids, new_ids = self._reported

        def differ(was: list[int], now: list[int]) -> bool:
            is_new = was != now and old_ids.isdisjoint(was) and new_ids.isdisjoint(now)
            return is_new and (exact or self.renumbered(was) != now)

        return self.old.runner.shortest_difference(self.new.runner, texts, allowed, differ)

    def renumbered(self, ids: Sequence[int]) -> list[int]:
        """The old IDs converted to the IDs that their entries have in the new model."""
        return [self._new_ids.get(number, number) for number in ids]

    def run(self, texts: Iterable[str]) -> list[tuple[str, list[int], list[int]]]:
        """Each text that both models can encode, with its old and new IDs."""
        return self.old.runner.ids_of_both(self.new.runner, texts)

    @cached_property
    def _new_ids(self) -> dict[int, int]:
        was, now = (
            (model.tokenizer.vocabulary.id_table() if model.tokenizer.vocabulary else {})
            | {text: token["id"] for text, token in model.added.items()}
            for model in (self.old, self.new)
        )
        return {
            number: now[text] for text, number in was.items() if now.get(text, number) != number
        }


def with_witnesses(pair: Pair, search: Witnesses, rows: Sequence[Change]) -> list[Change]:
    """The rows with their witnesses, and one more for tokens that are now matched differently.

    Later searches skip every token that these rows report.
    """
    old, new = pair.sides
    rematched = {t: None for t in (*old.added, *new.added) if _flags(old, t) != _flags(new, t)}
    reported = {text for row in rows if row.kind in _ABOUT_ENTRIES for text in row.tokens}
    unreported = [text for text in rematched if text not in reported]
    one_sided = {*pair.only_old, *pair.only_new}
    # A marker that becomes one token counts as added, which breaks nothing.
    to_test = [
        text
        for text in unreported
        if text not in one_sided and _would_list(old, new, text) and _would_list(new, old, text)
        if text in old.added or not is_marker(text)
    ]
    search.skip(_steps(pair, {*unreported, *one_sided}.difference(to_test)))
    found = []
    for row in rows:
        if row.kind is Kind.VOCABULARY:
            removed = probes.of_parts([[was.text] for was, _ in row.steps if was], old)
            added = probes.of_parts([[now.text] for _, now in row.steps if now], new)
            row = row.shown_by(search.find(chain(removed, added), exact=True), OTHER_IDS)
        elif row.kind is Kind.ROLE and (own := [t for t in row.tokens if t in to_test]):
            reason = f"A role makes its text match as a token everywhere. {OTHER_IDS}"
            row = row.shown_by(_witness(own, search), reason)
            if row.witness:
                search.skip(_steps(pair, own))
                to_test = [text for text in to_test if text not in own]
        elif row.breaking and row.kind in (Kind.ADDED, Kind.FLAG, Kind.RENAMED):
            own = [t for t in row.tokens if row.kind is Kind.FLAG or not is_marker(t)]
            own = [text for text in own if text in rematched][:_MAX_TRIED]
            row = row.shown_by(_witness(own, search))
        found.append(row)
    for row in rows:
        if row.kind in (*_ABOUT_ENTRIES, Kind.VOCABULARY):
            search.skip(row.steps)
    return [*found, *_matching_changes(pair, search, to_test)]


def _witness(tokens: list[str], search: Witnesses) -> Witness | None:
    """A witness with one of the tokens: beside plain words, or else inside a vocabulary entry."""
    allowed = _contains_any(tokens)
    found = search.find(probes.around(tokens), allowed)
    return found or search.find(probes.containing(tokens, search.old), allowed)


def _matching_changes(pair: Pair, search: Witnesses, texts: list[str]) -> Iterator[Change]:
    """One change for those of the tokens that now match differently in some text."""
    # GGUF has no flags for the white space around a token, so there only the token itself counts.
    tried = {text: [text] if pair.is_port else list(probes.around([text])) for text in texts}
    for text in [text for text in texts if not (pair.is_port or is_marker(text))][:_MAX_TRIED]:
        tried[text] += probes.containing([text], pair.old)
    results = search.run(chain(*tried.values()))
    differing = {probe for probe, was, now in results if search.renumbered(was) != now}
    texts = [text for text, own in tried.items() if differing.intersection(own)]
    if witness := search.find(chain(*(tried[text] for text in texts)), _contains_any(texts)):
        message = f"Changes where {listed(map(quoted, texts))} is matched as one token."
        search.skip(steps := _steps(pair, texts))
        yield Change(Kind.FLAG, True, message, OTHER_IDS, steps, witness=witness)


def _flags(model: ComparedModel, text: str) -> object:
    """How the model matches the text, or None if that is not one of its added tokens."""
    return [model.added[text][flag] for flag in _FLAGS] if text in model.added else None


def _would_list(model: ComparedModel, other: ComparedModel, text: str) -> bool:
    """Whether the model's files would list this token if it had it."""
    return text in model.added or model.is_configured or not (other.is_configured or model.is_bare)


def _contains_any(tokens: Sequence[str]) -> Callable[[str], bool]:
    """A test for the texts that contain one of the tokens."""
    matcher = Matcher(token.casefold() for token in tokens)
    return lambda text: bool(matcher.found_in(text.casefold()))


def _steps(pair: Pair, texts: Iterable[str]) -> tuple[SlotChange, ...]:
    return tuple(SlotChange(pair.old.slot(text), pair.new.slot(text)) for text in texts)

"""Chooses between the readings of a name by what else the model has."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from tokdocs.meaning.languages import Language
from tokdocs.meaning.lexicon import Entry, Lexicon
from tokdocs.meaning.matching import Match, nearby_matches
from tokdocs.meaning.names import INITIALS, Name
from tokdocs.meaning.pairs import stem
from tokdocs.model import Meaning, Side
from tokdocs.model.categories import CATEGORY_OF_GROUP
from tokdocs.model.tokenizer import Token

LONG_RUN = 20
MAX_READ_SINGLY = 50  # `<h1>` to `<h6>` are read one by one, so that each finds its closer
FIELDS = "output structure"
_NEAR = 8
CHAT, _AUDIO, _CODES = "chat roles and turns", "audio and speech", "discrete codes"
_ALSO_SUPPORTING = {"time": ("image", _AUDIO), _CODES: ("image", _AUDIO), _AUDIO: (_CODES,)}
_CERTAIN_KINDS = ("spelled", "selected", "patterns")
_SELF_EVIDENT = ("sequence", FIELDS, "retrieval and citations", "single slots")


@dataclass(slots=True)
class Item:
    """A token being read, or the first of a numbered run that stands for all of it."""

    token: Token
    count: int
    """The length of its numbered run, or 1."""
    name: Name
    inherited: bool
    """Whether it came with the model's family."""
    used: bool
    """Whether the chat template writes it."""
    match: Match | None = None
    side: Side | None = None
    language: Language | None = None
    meaning: Meaning | None = None
    is_name: bool = True
    partner: str | None = None
    hint: str | None = None
    """The group that one word of an unexplained name suggests."""
    is_vague: bool = False
    """Whether the hint only places it, and is too weak to describe it."""

    @property
    def group(self) -> str | None:
        """The group that the name points to so far."""
        return self.match.entry.group if self.match else self.hint

    @property
    def stands_for_run(self) -> bool:
        """Whether its meaning will be that of a whole run, and so must name no other token."""
        return self.count > MAX_READ_SINGLY


def languages_among(items: Sequence[Item]) -> list[Item]:
    """The items that name a language, for certain or because their neighbours do.

    `<|tr|>` is Turkish beside `<|en|>`, and a table row beside `<|td|>`.
    """
    found = []
    for _, group in groupby(items, key=lambda item: item.language and item.name.wrapper):
        run = [(item, item.language) for item in group if item.language]
        codes = {item.name.body for item, _ in run}
        named = len({item.name.body for item, lang in run if lang.concept and not item.match})
        anchored = any(language.certain for _, language in run)
        for item, language in run:
            if item.match and (not language.concept or len(item.name.body) > 2):
                # `<bos>` is Bosnian only in a full list, and `<asr>` is no code that CLDR knows.
                minimum = LONG_RUN if language.concept else math.inf
            elif not language.concept:
                minimum = 4
            elif anchored:
                minimum = 1
            else:
                minimum = 3 if item.partner else 2
            # Most pairs of letters are some language's code, as are the tags `[NN]` and `[Si]`.
            is_list = named >= max(minimum, len(codes) / 2)
            if language.certain or (is_list and (anchored or item.name.body.islower())):
                found.append(item)
    return found


def resolve_ambiguous_names(items: Sequence[Item], lexicon: Lexicon) -> None:
    """Give each ambiguous name the entry whose group its neighbours belong to.

    `<code>` is a region of a page among `<formula>` and `<footnote>`.
    """
    options = {
        at: found
        for at, item in enumerate(items)
        if item.meaning is None and not (item.match and item.match.takes_side)
        if (found := nearby_matches(item.name, lexicon))
    }
    groups = [
        _neighbour_key(i.match.entry) if i.match and at not in options else None
        for at, i in enumerate(items)
    ]
    for at, matches in options.items():
        before = [group for group in groups[max(0, at - _NEAR) : at] if group][-3:]
        after = [group for group in groups[at + 1 : at + 1 + _NEAR] if group][:3]
        near = Counter(before + after)
        own = items[at].match
        if own and "alone" in own.entry.when and not items[at].partner:
            continue  # a lone `<image>` is a placeholder whatever its neighbours are
        for match in matches:
            if near[_neighbour_key(match.entry)] >= max(2, near.total() / 2):
                items[at].match = match


def drop_unsupported_matches(
    items: Sequence[Item], used_groups: Collection[str], lexicon: Lexicon
) -> None:
    """Drop each reading that rests on one everyday word, unless the rest of the model agrees.

    `box` is a rectangle among image tokens, and `bot` a speaker beside `user`. `used_groups` are
    those that the model's config or template uses.
    """
    grouped = [
        (item, group, _is_doubtful(item, lexicon)) for item in items if (group := item.group)
    ]
    # A fine-tune's tokens get no support from those that came with its base.
    weights_by_subject: dict[tuple[bool, str], dict[object, int]] = {}
    for item, group, doubtful in grouped:
        # Emotion tags alone are no evidence of a speech model.
        if item.match and not (doubtful and group != CHAT and "text_only" in item.match.entry.when):
            weights = weights_by_subject.setdefault((item.inherited, _subject(group)), {})
            words = stem(item.name, lexicon)[0]
            weights[words] = weights.get(words, 1) if doubtful else 3
    totals = {key: sum(weights.values()) for key, weights in weights_by_subject.items()}
    subjects = set(map(_subject, used_groups))
    has_assistant = any(item.match and item.match.entry.id == "assistant_role" for item in items)
    for item, group, doubtful in grouped:
        related = {_subject(group), *_ALSO_SUPPORTING.get(group, ())}
        votes = sum(totals.get((item.inherited, one), 0) for one in related)
        when = item.match.entry.when if item.match else {}
        other = lexicon.entries.get(when.get("text_only", ""))
        if item.match and item.match.entry.id == "system_role" and not has_assistant:
            votes = 0  # without an assistant token, `system` may name the replying speaker
        # The votes include the item's own. For chat roles, two speakers are enough.
        needed = 2 if other or group == CHAT else 3
        if doubtful and votes < needed and subjects.isdisjoint(related):
            if item.match and other and not (item.partner and other.category == "task"):
                item.match = item.match._replace(entry=other)
            else:  # `<page>` in a text model is one more field
                is_control = CATEGORY_OF_GROUP[group] == "control"
                item.match, item.hint, item.is_vague = None, group if is_control else FIELDS, True


def _is_doubtful(item: Item, lexicon: Lexicon) -> bool:
    """Whether its reading needs support from the model's other tokens."""
    match, category = item.match, CATEGORY_OF_GROUP[item.group or FIELDS]
    if item.used or item.count >= (3 if match and match.kind == "numbered" else LONG_RUN):
        return False
    if match and (match.kind in _CERTAIN_KINDS or match.entry.id in lexicon.own_entries):
        return False
    if category == "task":
        return item.partner is not None  # `<sentiment>` that has a closer is a record's field
    is_phrase = match and len(match.words) > 1 and "text_only" not in match.entry.when
    if is_phrase or has_unambiguous_word(item.name, lexicon):
        return False
    if item.group == CHAT:
        return item.partner is None or bool(INITIALS.fullmatch(item.name.body))
    is_everyday = match is not None and match.kind == "exact" and item.group not in _SELF_EVIDENT
    return category == "modality" or is_everyday


def has_unambiguous_word(name: Name, lexicon: Lexicon) -> bool:
    """Whether the name contains a word that has only one sense in tokens, as `image` has."""
    if name.side_word and INITIALS.fullmatch(name.body):
        return False  # `<eoa>` may end audio or an answer
    words = {*name.words, *re.split(r"[\W_\d]", name.body.lower())}
    return not lexicon.unambiguous_words.isdisjoint(words - {name.side_word})


def _subject(group: str) -> str:
    return "image" if group in ("video", "grounding", "document layout and OCR") else group


def _neighbour_key(entry: Entry) -> str:
    """What its neighbours must be for an ambiguous name to take this entry."""
    return entry.id if entry.tags_only else entry.group

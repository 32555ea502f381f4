"""Reads IDs as programs and their logs print them.

A whole number is an ID, whatever wraps it. Numbers that only punctuation and quoted text separate
are one list. Of a log's lists, the least doubtful are read.

assets/lib/logged-ids.js does the same in the browser, with these patterns. So they keep to the
syntax that both languages have.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from tokdocs.base.errors import bad_input
from tokdocs.base.token_text import quoted

IGNORED_LABEL = -100
"""Stands in labels for a token that is not trained on."""

_LEXEMES = [
    # Logs quote tokens without escaping them, so only a quote before a separator ends a string.
    r"""(?<!\w)(['"])(?P<string>(?:[^\n]|\n(?! *\w))*?)"""
    r"(?:\1(?=:\d)|(?<![^\\]\\)\1(?![^\s,;:\])}>]|[^\w\s]{0,8}':\d)|(?=\n *\w)|$)(?P<key>:)?",
    r"(?P<name>[a-z_]\w*)(?:\[\d*\])? *[:=]",
    r"(?P<empty>\[\](?!\w))",
    r"(?P<opener>(?P<call>[a-z_][\w.]{0,40})\(|[\[({]|<(?=\w+\.\w))",
    r"(?P<closer>[\])}>])",
    r"(?P<gap>(?:\.\.\.|…)(?: \d+ more items?)?)",
    r"\x1b\[[\d;]*m",  # a terminal's colours
    r"(?P<number>-?\d+)(?:n|\.0*(?!\.))?(?![\w|]|[.:/-]\d)",
    r"(?P<word><?\w+(?:[./-]\w+|:\d+(?:,\d+)?)*)",  # also a date, a time or a fraction
    r"(?P<newline>\n)",
]
LOG_PATTERNS = {
    "lexeme": "|".join(_LEXEMES),
    "number": r"^-?\d{1,20}$",
    "range": r"^\s*(\d{1,6})(?:[-–]| [-–] |\.\.)(\d{1,6})\s*$",
    "token_name": r"token(?:_?id)?$",
    # What a tokenizer, a processor or a server prints beside the IDs.
    "other_name": r"(?:mask|type|position|stop|shape|size|length|offset|mapping|thw)s?"
    r"(?:_?token)?(?:_?ids)?$",
}
_PATTERNS = {name: re.compile(text, re.ASCII | re.I) for name, text in LOG_PATTERNS.items()}
_CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">"}
# Why a list may hold no IDs. A stray number is one among other text, as in `max_tokens=16`.
_SURE, _STRAY_TOKEN, _QUOTED, _OTHER_NAME, _STRAY, _QUOTED_STRAY, _UNREADABLE = range(7)
_Place = Literal["brackets", "mixed", "prose", ""]
"""Alone in square brackets, there among words, after a word, or anywhere else."""


@dataclass
class IdList:
    """A row of numbers, and where it stands."""

    name: str = ""
    """What the log calls it, such as `input_ids`, or nothing."""
    doubt: int = _SURE
    place: _Place = ""
    ids: list[int | None] = field(default_factory=list)
    """None stands where the log leaves some out."""
    strings: list[str] = field(default_factory=list)
    is_empty: bool = False
    """Whether it is written as `[]`."""


def read_ids(text: str) -> tuple[list[list[int]], list[str]]:
    """The sequences of IDs in the text, which must be whole, and the lists that are left out."""
    words = text.replace(",", " ").split()
    typos = [word for word in words if not re.fullmatch(r"-?\d+n?", word)]
    if typos and all(re.fullmatch(r"-?\d\w*", word) for word in words):  # typed, and no log
        raise bad_input("IDS", f"{quoted(typos[0], 60)} is not a whole number.")
    lists, left_out = parse_log(text)
    if any(None in found.ids for found in lists):
        advice = "Print it whole, as `.tolist()` does, and copy it with both its brackets."
        raise bad_input("IDS", f"the list is cut short. {advice}")
    if not lists and text.strip():
        raise bad_input(
            "IDS", f"no list of IDs in {quoted(text.strip(), 60)}. Write one as [9707, 1879]."
        )
    return [[n for n in found.ids if n is not None] for found in lists] or [[]], left_out


def parse_log(text: str) -> tuple[list[IdList], list[str]]:
    """The lists of IDs in the text, and the name, or else the start, of each other list."""
    if (ends := _PATTERNS["range"].match(text)) and int(ends[1]) <= int(ends[2]):
        return [IdList(ids=[*range(int(ends[1]), int(ends[2]) + 1)])], []
    rows = [row for row in map(_judged, _rows(text, IdList())) if row.ids or row.is_empty]
    with_ids = [row for row in rows if set(row.ids) - {None}]
    least = min((row.doubt for row in with_ids if row.doubt != _UNREADABLE), default=_SURE)
    others = (row for row in with_ids if row.doubt in {_QUOTED, _OTHER_NAME, _UNREADABLE} - {least})
    left_out = (row.name or f"[{next(n for n in row.ids if n is not None)}, …]" for row in others)
    return [row for row in rows if row.doubt == least], list(dict.fromkeys(left_out))


def _judged(row: IdList) -> IdList:
    """The row with its final doubt. Beside plain numbers, quoted ones are the text of tokens."""
    if row.strings and not row.ids and all(map(_PATTERNS["number"].match, row.strings)):
        row.ids, row.doubt = [*map(int, row.strings)], max(row.doubt, _QUOTED)
    count = len(row.ids) - row.ids.count(None)
    if row.place == "mixed":
        row.doubt = _UNREADABLE
    elif row.place == "prose" or (not row.place and count < 2):
        stray = _STRAY_TOKEN if _PATTERNS["token_name"].search(row.name) else _STRAY
        row.doubt = _QUOTED_STRAY if row.doubt else stray
        row.ids = row.ids if count else []
    return row


def _rows(text: str, outermost: IdList, *, is_quoted: bool = False) -> list[IdList]:
    """Each row in the text. A name applies to the value after it, with all nested in it."""
    rows: list[IdList] = []
    # For each open bracket: its closer, its first row, and the row outside a wrapper.
    opened: list[tuple[str, IdList, IdList | None]] = []

    def start(outer: IdList, name: str = "", place: _Place = "") -> IdList:
        is_other = _PATTERNS["other_name"].search(name)
        rows.append(IdList(name or outer.name, _OTHER_NAME if is_other else outer.doubt, place))
        return rows[-1]

    row = start(outermost)
    for part in _PATTERNS["lexeme"].finditer(text):
        closer, scope, caller = opened[-1] if opened else ("", outermost, None)
        in_brackets = row.place in ("brackets", "mixed")
        if part["number"]:
            # A longer number is no ID either, and Python refuses to read thousands of digits.
            row.ids.append(int(part["number"][:20]))
        elif part["gap"]:
            row.ids += [] if row.ids[-1:] == [None] else [None]
        elif part["name"] or (part["key"] and closer != "]"):
            row = start(scope, part["name"] or part["string"])
        elif (string := part["string"]) is not None:
            row.strings.append(string)
            if not is_quoted and not _PATTERNS["number"].match(string):
                outer = IdList(row.name, max(row.doubt, _QUOTED))
                rows += _rows(string.replace('\\"', '"'), outer, is_quoted=True)
        elif part["word"] and in_brackets:
            row.place = "mixed"
        elif part["word"]:
            row = start(scope, place="prose")
        elif part["newline"] and not in_brackets:
            row = start(scope) if row.place or (row.ids and row.name != scope.name) else row
        elif part["empty"]:
            start(row, place="brackets").is_empty = row.name == scope.name
            row = start(scope, place=scope.place)
        elif part["opener"]:
            name = part["call"] if _PATTERNS["other_name"].search(part["call"] or "") else ""
            first = start(row, name, "brackets" if part[0] == "[" else "")
            caller = row if part["call"] and not name else None  # as in `np.int64(9707)`
            opened.append((_CLOSERS[part[0][-1]], first, caller))
            row = caller or first
        elif part[0] == closer:
            opened.pop()
            scope = opened[-1][1] if opened else outermost
            row = caller if caller and caller.ids else start(scope, place=scope.place)
        elif part[0] == "]" and row.ids:
            row.ids.insert(0, None)
            row = start(scope)
    for closer, first, _ in opened:
        first.ids += [None] if closer == "]" and first.ids and first.ids[-1] is not None else []
    return rows

"""Text that stays text in Markdown, and a model's tokens as the table for its model card."""

import json
import re
from collections.abc import Container, Iterable, Sequence

from tokdocs.base.token_text import QUOTED, is_invisible, printable
from tokdocs.base.wording import counted
from tokdocs.model import Meaning, Model
from tokdocs.model.categories import CATEGORIES
from tokdocs.model.rows import Row, all_groups
from tokdocs.reports.table import roles_of

CELL_CHARS = 2_000
_TICKED = re.compile(r'`[^`"]+`')
_WORD = re.compile(rf"(?:{QUOTED.pattern}|{_TICKED.pattern}|\[[0-9, ]+\]|\S)+")
_PLAIN = re.compile(r"[A-Za-z]+(?:-[a-z]+)*(?:'s)?|[+-]?[0-9][0-9,]*|[→…]|")
_ACTIVE = re.compile(r"[\\`*_\[\]<>&~$]")
# HTML cannot represent these, or they would reorder the rest of the row.
_UNWRITABLE = re.compile(
    "[\0-\b\v-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\u202a-\u202e\u2066-\u2069]"
)


def code_span(text: str) -> str:
    """The text in backticks. Inside those, nothing becomes HTML, a link or a mention."""
    padding = " " if text.strip(" ") and {text[0], text[-1]} & {"`", " "} else ""
    return f"{fence(text)}{padding}{text}{padding}{fence(text)}"


def fence(text: str, shortest: int = 1) -> str:
    """Enough backticks to enclose the text."""
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall(r"`+", text))])


def prose(sentence: str) -> str:
    """The sentence as safe Markdown, with all but plain words and numbers in code spans."""
    cut = sentence if len(sentence) <= CELL_CHARS else f"{sentence[:CELL_CHARS]} …"
    return _WORD.sub(lambda match: _word(match[0]), printable(cut))


def _word(word: str) -> str:
    from tokdocs.checks import CHECKS  # `show` needs no checks, which take long to import

    opened = word.lstrip("(")
    core = opened.rstrip(".,;:)")
    if _PLAIN.fullmatch(core) and core not in CHECKS:
        return word
    if QUOTED.fullmatch(core):
        code = unquoted(core)
    elif _TICKED.fullmatch(core):
        code = core[1:-1]
    else:  # a call keeps its closing brackets
        while core.count("(") > core.count(")") and ")" in opened[len(core) :]:
            core = opened[: opened.index(")", len(core)) + 1]
        code = core
    return word.removesuffix(opened) + as_code(code) + opened[len(core) :]


def as_code(text: str) -> str:
    """The text as a code span, with invisible characters as escapes."""
    return code_span(printable(text))


def table_row(cells: Iterable[str]) -> str:
    """A table is split into cells before code spans are read, and drops these backslashes."""
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def table_lines(titles: Sequence[str], rows: Iterable[Iterable[str]] = ()) -> list[str]:
    """A table's two lines of heading, and then its rows."""
    return list(map(table_row, (titles, ["---"] * len(titles), *rows)))


def model_markdown(model: Model, only: Container[str] | None = None) -> str:
    """One table of the model's tokens, in the order of its pages, with a series to a row."""
    rows = (_cells(model, row) for *_, rows in all_groups(model, only) for row in rows)
    return "".join(table_lines(["Token", "ID", "Category", "Role", "What it is for"], rows))


def _cells(model: Model, row: Row) -> list[str]:
    meaning = model.meanings[row.token.text]
    ends = [row.token.text, row.members[-1].text] if row.series else [row.token.text]
    shown = " to ".join(
        cell_code(text if _is_writable(text) else json.dumps(text)) for text in ends
    )
    about = _about(meaning)
    if not all(map(_is_writable, ends)):
        about.append("The token is shown as a JSON string.")
    elif meaning.category != "emoji" and any(map(_is_hard_to_see, ends)):
        about.append(f"As JSON: {' to '.join(cell_code(json.dumps(text)) for text in ends)}.")
    return [
        f"{shown} ({counted(len(row.members), 'token')})" if row.series else shown,
        row.id_text() or "unknown",
        CATEGORIES[meaning.category].title,
        "" if row.series else _escaped(", ".join(roles_of(model, row.token))),
        " ".join(about),
    ]


def _about(meaning: Meaning) -> list[str]:
    parts = []
    if meaning.description:
        text = printable(meaning.description.replace("\n", " "))
        # An author's quotation marks need not enclose tokens.
        pieces = enumerate([text] if meaning.basis == "author" else QUOTED.split(text))
        parts.append("".join(cell_code(unquoted(p)) if at % 2 else _escaped(p) for at, p in pieces))
    if meaning.status:
        parts.append(f"Status: {_escaped(meaning.status)}.")
    if meaning.inferred:
        parts.append("*(inferred)*")
    if meaning.source:
        parts.append(f"([source](<{meaning.source}>))")
    return parts


def unquoted(quotation: str) -> str:
    """A quoted token without its quotes, unless it is empty or has outer spaces or escapes."""
    bare = quotation[1:-1]
    return bare if bare and bare == bare.strip() and "\\" not in bare else quotation


def _is_writable(text: str) -> bool:
    is_noncharacter = any(ord(char) & 0xFFFE == 0xFFFE for char in text)
    return bool(text) and not is_noncharacter and not _UNWRITABLE.search(text)


def _is_hard_to_see(text: str) -> bool:
    return text != text.strip() or "  " in text or any(map(is_invisible, text))


def cell_code(text: str) -> str:
    """Code for a table's cell. Parsers disagree on a backslash before a pipe, and on edges."""
    if _is_hard_to_see(text) or "\\|" in text or text.endswith("\\"):
        written = (
            char if char.isalnum() and not is_invisible(char) else f"&#{ord(char)};"
            for char in text
        )
        return f"<code>{''.join(written)}</code>"
    return code_span(text)


def _escaped(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return f"&#{ord(match[0])};" if match[0] in "\\$" else f"\\{match[0]}"

    return _ACTIVE.sub(escape, printable(text))

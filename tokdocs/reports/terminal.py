"""Lays text out for a terminal: in colour and wrapped to the window, or plain for a pipe."""

import os
import re
import shutil
from collections.abc import Iterator
from typing import NamedTuple, Self, TextIO

import click

from tokdocs.base.token_text import QUOTED, printable

WORD = re.compile(rf"(?:{QUOTED.pattern}|\S)+")
"""A quoted token is one word, even if it contains spaces."""

_COLOURS = {
    "error": "red",
    "breaking": "red",
    "warning": "yellow",
    "unproven": "yellow",
    "note": "blue",
    "ok": "green",
}


def cell_width(text: str) -> int:
    """How many columns the text takes, without its styles."""
    text = click.unstyle(text)
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # its tables take long to load

    return max(wcswidth(text), 0)


class Terminal(NamedTuple):
    """Where a report goes. The default is a pipe, in which each statement stays on one line."""

    width: int | None = None
    colour: bool = False

    @classmethod
    def of(cls, stream: TextIO | None) -> Self:
        """What this stream is, and what `NO_COLOR` and `FORCE_COLOR` ask for."""
        is_tty = bool(stream and stream.isatty())
        is_forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
        colour = is_forced or (is_tty and os.environ.get("TERM") != "dumb")
        colour = colour and not os.environ.get("NO_COLOR")
        return cls(_columns(stream) if stream and is_tty else None, colour)

    def style(
        self, text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False
    ) -> str:
        """The text made printable, and styled if there is colour."""
        text = printable(text)
        if not (self.colour and text and (colour or bold or dim)):
            return text
        return click.style(text, fg=colour, bold=bold or None, dim=dim or None)

    def level(self, level: str, label: str | None = None) -> str:
        """A finding's or a change's level, or a label for it, in the level's colour."""
        return self.style(label or level, _COLOURS[level], bold=True)

    def paragraph(self, text: str, lead: str = "", hang: int | None = None, **styles: bool) -> str:
        """Lines of `text` after the styled `lead`, with quoted tokens in colour.

        Later lines are indented by `hang`, or else as far as the lead. `styles` go to `style`.
        """
        text, indent = printable(text), cell_width(lead) if hang is None else hang
        if self.width is None and not self.colour:
            return f"{lead}{text}\n"
        rows, used, is_uniform = [""], cell_width(lead), any(styles.values())
        for gap, word, is_token in self._words(text, indent):
            size = cell_width(word)
            if self.width and used + len(gap) + size > self.width and (rows[-1] or used > indent):
                rows.append("")
                used, gap = indent, ""
            rows[-1] += gap + (word if is_uniform else self._with_tokens_coloured(word, is_token))
            used += len(gap) + size
        first, *later = (self.style(row, None, **styles) if is_uniform else row for row in rows)
        lines = [lead + first if first else lead.rstrip(), *(" " * indent + row for row in later)]
        return "".join(f"{line}\n" for line in lines)

    def folded(self, text: str, indent: int) -> list[str]:
        """The text broken at the window's edge, with every space kept."""
        rows, used = [""], indent
        for char in text:
            if self.width and rows[-1] and used + cell_width(char) > self.width:
                rows.append("")
                used = indent
            rows[-1] += char
            used += cell_width(char)
        return rows

    def _words(self, text: str, indent: int) -> Iterator[tuple[str, str, bool]]:
        """Each word with the spaces before it, and whether it is a part of a long quotation."""
        end = 0
        for match in WORD.finditer(text):
            gap, end = text[end : match.start()], match.end()
            if self.width and cell_width(match[0]) > self.width - indent:
                # Break only at a single space, so that no run of spaces is lost.
                first, *rest = re.split(r"(?<! ) (?! )", match[0])
                yield gap, first, bool(rest)
                yield from ((" ", part, True) for part in rest)
            else:
                yield gap, match[0], False

    def _with_tokens_coloured(self, word: str, is_token: bool) -> str:
        if is_token:
            return self.style(word, "cyan")
        parts = enumerate(QUOTED.split(word))
        return "".join(self.style(part, "cyan" if at % 2 else None) for at, part in parts)


PIPE = Terminal()


def _columns(stream: TextIO) -> int:
    """Standard error may be a window where standard output, which shutil asks, is a pipe."""
    try:
        own = os.get_terminal_size(stream.fileno()).columns
    except (OSError, ValueError):
        own = 0
    return shutil.get_terminal_size((own or 80, 24)).columns

"""Token text as HTML. The element's text is the exact token; CSS draws what is invisible."""

import json
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from tokdocs.base.token_text import QUOTED, is_invisible, printable
from tokdocs.meaning.characters import unicode_name
from tokdocs.model.categories import CATEGORY_OF_GROUP

SIGNS = {" ": "·", "\n": "↵", "\t": "⇥", "\r": "␍"}
"""What is drawn in place of common white space."""
LONGEST_DRAWN_RUN = 8
"""Nobody counts more signs than this by eye."""
LONG_TOKEN = 16

_BETWEEN_WORDS = re.compile(r"(?<=[^\W_][_▁])(?=[^\W_])")
_RUN = re.compile(r"(.)\1*+", re.DOTALL)
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_SPECIAL = re.compile("[&<>\"'{\x00-\x1f\x7f\ud800-\udfff]")
_PLAIN = re.compile(r"[!-~]+")
_NOT_IN_ANCHORS = re.compile(r"[^A-Za-z0-9_]+")
_JOINER, _BLACK_FLAG = "\u200d", "\U0001f3f4"


@lru_cache(maxsize=4096)
def exact(text: str) -> Markup:
    """Escaped text whose white space survives, for use inside `<pre>`."""
    return Markup(_SPECIAL.sub(_reference, text))


def _reference(match: re.Match[str]) -> str:
    """A character reference, which Markdown and minifiers leave alone.

    HTML has none for NUL or a lone surrogate, so those become U+FFFD.
    """
    char = match[0]
    return _NAMED.get(char) or (f"&#{ord(char)};" if "\0" < char < "\x80" else "\ufffd")


@lru_cache(maxsize=4096)
def token(text: str, *, wraps: bool = False) -> Markup:
    """A token as `<code>`. `data-exact` holds it as JSON if a browser might alter the text.

    With `wraps`, a long one may be broken between its words, to fit a narrow column.
    """
    if wraps and len(text) > LONG_TOKEN and "data-exact" not in (code := token(text)):
        return Markup(_BETWEEN_WORDS.sub("<wbr>", str(code)))
    if _PLAIN.fullmatch(text):
        plain = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return Markup(f'<code class="td-t">{plain.replace("{", "&#123;")}</code>')
    pieces = list(_signed(text))
    if text and not any(sign for _, sign in pieces):
        return Markup(f'<code class="td-t">{exact(text)}</code>')
    drawn = "".join(
        f'<span class="td-ws" data-sign="{sign}">{exact(piece)}</span>' if sign else exact(piece)
        for piece, sign in pieces
    )
    drawn = drawn or '<span class="td-ws" data-sign="empty"></span>'
    literal = json.dumps(text).replace("&", "\\u0026")  # minifiers unescape an attribute twice
    return Markup(f'<code class="td-t" data-exact="{exact(literal)}">{drawn}</code>')


def _signed(text: str) -> Iterator[tuple[str, str | None]]:
    """Each character with its sign. A long run is one piece, whose sign gives its length."""
    for run in _RUN.finditer(text):
        start, end = run.span()
        if end - start > LONGEST_DRAWN_RUN and (sign := sign_for(text, start + 1)):
            yield run[0], f"{sign}×{end - start}"
        else:
            yield from ((text[at], sign_for(text, at)) for at in range(start, end))


def sign_for(text: str, at: int) -> str | None:
    """What to draw for this character, or None if it is visible or a part of an emoji."""
    char = text[at]
    if char in SIGNS:
        return SIGNS[char]
    after_symbol = at > 0 and text[at - 1] > "\u2000"
    if "\ufe00" <= char <= "\ufe0f":
        hidden = at == 0 or (text[at - 1].isascii() and text[at + 1 : at + 2] != "\u20e3")
    elif (char == _JOINER and after_symbol and at + 1 < len(text)) or text[0] == _BLACK_FLAG:
        hidden = char < "\U000e0000" and char != _JOINER and is_invisible(char)
    else:  # an emoji newer than Python's Unicode data is unassigned, yet visible
        hidden = is_invisible(char) and not "\U0001f000" <= char <= "\U0001faff"
    return code_point(char) if hidden else None


def code_point(char: str) -> str:
    """The character's number as Unicode writes it, such as `U+200B`."""
    return f"U+{ord(char):04X}"


def code_points(text: str, category: str) -> str:
    """The token's first characters with their Unicode names. Repeats matter only in an emoji."""
    chars = text[:16] if category == "emoji" else list(dict.fromkeys(text))[:8]
    return ", ".join(f"{code_point(char)} {unicode_name(char)}" for char in chars)


@lru_cache(maxsize=4096)
def prose(sentence: str) -> Markup:
    """A message, with the tokens that it quotes set as code."""
    parts = (
        f"<code>{exact(part[1:-1] if part[1:-1].strip() == part[1:-1] != '' else part)}</code>"
        if position % 2
        else exact(part)
        for position, part in enumerate(QUOTED.split(printable(sentence)))
    )
    return Markup("".join(parts))


def safe_title(title: str) -> str:
    """The title escaped for themes, which print it as it is, and for the macros plugin."""
    return str(exact(printable(title)))


def ticks(sentence: str) -> Markup:
    """One of tokdocs' own sentences as HTML, with the parts in backticks set as code."""
    escaped = str(exact(sentence))  # as Markup, it would escape the tags that go into it
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escaped))


def message(sentence: str) -> Markup:
    """A sentence that may quote tokens and have parts in backticks, with both set as code."""
    parts = QUOTED.split(printable(sentence))
    return Markup("").join(prose(p) if at % 2 else ticks(p) for at, p in enumerate(parts))


def slug(name: str) -> str:
    """A heading as an anchor or a folder."""
    return re.sub(r"\W+", "-", name.lower()).strip("-") or "x"


def group_anchor(group: str) -> str:
    """A group heading's anchor. A series' has a checksum, since `<xN>` and `[xN]` slug alike."""
    return slug(group) if group in CATEGORY_OF_GROUP else f"group-{anchor(group)}"


def anchor(text: str) -> str:
    """A token's anchor, which depends on its text alone. The checksum tells `</x>` from `<x>`."""
    name = _NOT_IN_ANCHORS.sub("-", text[:60]).strip("-") or "token"
    return f"{name}-{zlib.crc32(text.encode(errors='surrogatepass')):08x}"

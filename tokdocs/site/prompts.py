"""Prompts as the pages show them: cut at tokens and at the model's parts, white space drawn."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from tokdocs.base.token_text import Matcher, is_invisible
from tokdocs.model import Model, TemplateFailure
from tokdocs.model.categories import CHARACTER_CATEGORIES
from tokdocs.run.chat.differences import Span
from tokdocs.run.engine import Encoding
from tokdocs.site.markup import SIGNS, exact, sign_for

# Spaces other than one between two words, a region's flag, or any character but printable ASCII.
_UNSEEN = re.compile(r"(?<!\S) +| +(?!\S)|  +|\U0001f3f4[\U000e0020-\U000e007f]{3,8}|[^ -~]")


class Piece(NamedTuple):
    """A token, or the text between two."""

    text: str
    is_token: bool

    @property
    def html(self) -> Markup:
        """The text with its white space drawn."""
        return drawn(self.text)


@dataclass(frozen=True)
class Prompt:
    """One text, with all that is known of it."""

    text: str
    inputs: Mapping[str, Any]
    """The arguments of `apply_chat_template`. A plain text has none."""
    spans: Sequence[Span] | None
    """The parts to shade, usually those that the model writes. None if they are not known."""
    encoding: Encoding | None
    """None if the tokenizer cannot be run on it."""
    markers: Matcher
    failure: TemplateFailure | None = None
    """Why one of the author's conversations gives no text."""

    @property
    def stretches(self) -> list[tuple[bool, list[Piece]]]:
        """The pieces in runs, each run with whether it is shaded."""
        runs = groupby(self._pieces(), key=lambda item: item[0])
        return [(is_shaded, [piece for _, piece in run]) for is_shaded, run in runs]

    def _pieces(self) -> Iterator[tuple[bool, Piece]]:
        spans, at = self.spans or (), 0
        edges = sorted({edge for span in spans for edge in span})
        # A text that spells a token does not become it in every tokenizer.
        written = set(self.encoding.entries) if self.encoding else None
        for text, is_marker in self.markers.split(self.text):
            end = at + len(text)
            is_token = is_marker and (written is None or text in written)
            inner = () if is_token else (edge for edge in edges if at < edge < end)
            for start, stop in pairwise([at, *inner, end]):
                is_shaded = any(span.start <= start < span.end for span in spans)
                yield is_shaded, Piece(self.text[start:stop], is_token)
            at = end

    @property
    def arguments(self) -> Markup:
        """The arguments as JSON."""
        written = json.dumps(self.inputs, indent=2, ensure_ascii=False)
        seen = (json.dumps(c)[1:-1] if c != "\n" and is_invisible(c) else c for c in written)
        return exact(written if written.isascii() else "".join(seen))

    def data(self, model: Model) -> Markup:
        """For prompt.js, in single quotes: the text, and its markers' IDs or else all its IDs."""
        if self.encoding:
            found: list[object] = [[], self.encoding.ids, self.encoding.pieces]
        else:
            texts = dict.fromkeys(self.markers.found_in(self.text))
            tokens = map(model.tokenizer.by_text.__getitem__, texts)
            found = [[(token.text, token.id) for token in tokens if token.id is not None]]
        literal = json.dumps([self.text, *found], separators=(",", ":"))
        # Neither a minifier nor the macros plugin then finds anything to change.
        return Markup(re.sub(r"[&'<>{]|(?<= ) ", lambda c: f"\\u{ord(c[0]):04x}", literal))


def marker_matcher(model: Model) -> Matcher:
    """Finds the tokens that a prompt highlights."""
    return Matcher(
        token.text
        for category, tokens in model.by_category.items()
        for token in tokens
        if token.loaded and (token.special or category not in CHARACTER_CATEGORIES)
    )


@lru_cache(maxsize=4096)
def drawn(text: str) -> Markup:
    """Text for `<pre>`. It stays exact, and CSS draws the white space that a reader could miss."""
    escaped, done = [], 0
    for match in _UNSEEN.finditer(text):
        at, unseen = match.start(), match[0]
        if unseen[0] == " ":
            attributes = 'class="td-spaces"'
        elif sign := sign_for(text[max(0, at - 1) : at + 2], min(at, 1)):
            attributes = f'class="{"td-break" if unseen in SIGNS else "td-ws"}" data-sign="{sign}"'
        else:
            continue
        escaped.append(f"{exact(text[done:at])}<span {attributes}>{exact(unseen)}</span>")
        done = match.end()
    return Markup("".join([*escaped, exact(text[done:])]))

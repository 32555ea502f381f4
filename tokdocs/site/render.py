"""Renders the templates, and defines the functions and filters that they can use."""

import json
import re
import traceback
import zlib
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import jinja2
from jinja2.runtime import Macro
from markupsafe import escape

from tokdocs.base.errors import InputError, bad_input
from tokdocs.base.markers import HALF_MARKER, WHOLE_MARKER
from tokdocs.base.packing import digest
from tokdocs.base.text_files import decode_file
from tokdocs.base.token_text import BLANKS, LOOKALIKES, printable, quoted
from tokdocs.base.wording import counted, listed
from tokdocs.model.categories import CATEGORIES, CHARACTER_CATEGORIES
from tokdocs.model.rows import Row
from tokdocs.model.vocabulary import BYTE_ALPHABET
from tokdocs.run.chat.samples import TOOL
from tokdocs.run.logged_ids import LOG_PATTERNS
from tokdocs.site import markup, row_notes
from tokdocs.site.chat_format import SAMPLE_HEADINGS
from tokdocs.site.comparison import MOST_COLUMNS, SUPPORT_WORDS
from tokdocs.site.details import details
from tokdocs.site.menu import LOOK_UP
from tokdocs.site.view import categories_in

ASSETS = "assets/tokdocs"
STYLESHEET = f"{ASSETS}/tokdocs.css"
SCRIPT = f"{ASSETS}/tokdocs.js"

_LINK_MACROS = "partials/links.html"
_INDENTATION = re.compile(rb"^ +", re.MULTILINE)

_url_quote = lru_cache(maxsize=4096)(quote)


def built_in_templates() -> Path:
    """The folder `site_templates/`: in the package once installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    inside = package / "site_templates"
    return inside if inside.is_dir() else package.parent / "site_templates"


class Page(NamedTuple):
    """The body of a page, for a theme to wrap."""

    path: str
    """Its address below the prefix: empty, or ending with a slash."""
    title: str
    summary: str
    """Plain text for the theme's search."""
    packed: bytes
    """Its HTML, compressed: as text, one emoji makes every character of a page take four bytes."""

    @property
    def html(self) -> str:
        """The body."""
        return _unpacked(self.packed)

    def has_anchor(self, anchor: str) -> bool:
        """Whether a link to this anchor leads somewhere."""
        attribute, html = f'id="{escape(unquote(anchor))}"', self.html
        return f" {attribute}" in html or f"\n{attribute}" in html


@lru_cache(maxsize=8)  # for the many links to one page
def _unpacked(packed: bytes) -> str:
    return zlib.decompress(packed).decode(errors="surrogatepass")


class Renderer:
    """Renders pages. It reads the templates and assets once, when it is made."""

    def __init__(
        self, overrides: Path | None, *, directory_urls: bool, author_advice: bool = True
    ) -> None:
        # Our templates' indentation would only enlarge the pages. An author's may be in a `<pre>`.
        ours = {
            name: (path, _INDENTATION.sub(b"", data) if name.endswith(".html") else data)
            for name, (path, data) in _read_tree(built_in_templates())
        }
        files = ours | (dict(_read_tree(overrides)) if overrides else {})
        self.suffix = "" if directory_urls else "index.html"
        self._author_advice = author_advice
        styles = b"\n".join(data for name, (_, data) in files.items() if name.startswith("styles/"))
        self.assets = {f"{ASSETS}/constants.js": _constants_module(), STYLESHEET: styles} | {
            f"{ASSETS}/{name.removeprefix('assets/')}": data
            for name, (_, data) in files.items()
            if name.startswith("assets/")
        }
        # `base/NAME` is always ours, for an override to extend.
        self._sources = files | {f"base/{name}": source for name, source in ours.items()}
        hashes = [(n, path, sha256(data).digest()) for n, (path, data) in self._sources.items()]
        self.digest = digest((self.suffix, author_advice, hashes))
        """Equal for renderers that give equal pages."""

    @cached_property
    def _environment(self) -> jinja2.Environment:
        """Made on first use, so that `fragment` reports a mistake in the link macros too."""
        environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._source),
            undefined=jinja2.StrictUndefined,
            autoescape=True,
            optimized=False,  # folding constants takes longer than it ever saves
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.globals.update(
            categories=CATEGORIES,
            character_categories=CHARACTER_CATEGORIES,
            support_words=SUPPORT_WORDS,
            look_up=LOOK_UP,
            sample_headings=SAMPLE_HEADINGS,
            author_advice=self._author_advice,
            address=self.address,
            categories_in=categories_in,
            usual=row_notes.usual,
            closers=row_notes.closers,
            grid_parts=row_notes.grid_parts,
            basis_words=row_notes.BASIS_WORDS,
        )
        environment.filters.update(
            token=markup.token,
            exact=markup.exact,
            prose=markup.prose,
            message=markup.message,
            details=details,
            ticks=markup.ticks,
            slug=markup.slug,
            group_anchor=markup.group_anchor,
            anchor=markup.anchor,
            counted=counted,
            listed=listed,
            printable=printable,
            json=partial(json.dumps, indent=2),
            number="{:,}".format,
            code_point=markup.code_point,
            code_points=markup.code_points,
            quoted=quoted,
            id_text=Row.id_text,
        )
        # Ours come first, so that an override need only define the macros that it changes.
        templates = {self._sources[name]: name for name in (f"base/{_LINK_MACROS}", _LINK_MACROS)}
        for template in templates.values():
            exported = vars(environment.get_template(template).module)
            environment.globals.update(
                {name: value for name, value in exported.items() if isinstance(value, Macro)}
            )
        return environment

    def _source(self, name: str) -> tuple[str, str, None]:
        if name not in self._sources:
            raise jinja2.TemplateNotFound(name, f"there is no template named {name}")
        path, data = self._sources[name]
        return decode_file(data, path), str(path), None

    def address(self, path: str) -> str:
        """A page's address from the root of tokdocs' pages."""
        return _url_quote(path) + self.suffix

    def page(
        self,
        template: str,
        path: str,
        title: str,
        summary: str = "",
        **context: object,
    ) -> Page:
        """Render a page. Its template gets `title`, `summary` and `root` besides the context."""
        title = printable(title)
        html = self.fragment(
            template, "../" * path.count("/"), title=title, summary=summary, **context
        )
        return Page(path, title, summary, zlib.compress(html.encode(errors="surrogatepass"), 1))

    def fragment(self, template: str, root: str, **context: object) -> str:
        """A template's output. A mistake in one is reported with its file and line."""
        try:
            html = self._environment.get_template(template).render(root=root, **context)
        except jinja2.TemplateSyntaxError as error:
            raise bad_input(
                Path(error.filename or template), f"{error.message}", error.lineno
            ) from error
        except InputError:
            raise
        except Exception as error:  # an override can cause any of them
            paths = {str(path) for path, _ in self._sources.values()}
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in paths]
            if not frames:
                raise
            hint = f' To build on tokdocs\' own, extend "base/{template}".'
            cause = f"{error}.{hint if isinstance(error, RecursionError) else ''}"
            raise bad_input(Path(frames[-1].filename), cause, frames[-1].lineno) from error
        return html


def _read_tree(folder: Path) -> Iterator[tuple[str, tuple[Path, bytes]]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and "/." not in f"/{name}":
            yield name, (path, path.read_bytes())


def _constants_module() -> bytes:
    """constants.js, which exports what the scripts share with Python under the same names."""
    constants = {
        "BASIS_WORDS": row_notes.BASIS_WORDS,
        "BLANKS": "".join(sorted(BLANKS)),
        "BYTE_ALPHABET": BYTE_ALPHABET,
        "HALF_MARKER": _for_javascript(HALF_MARKER),
        "LOG_PATTERNS": LOG_PATTERNS,
        "LOOKALIKES": LOOKALIKES,
        "SAMPLE_TOOL": TOOL,
        "SIGNS": markup.SIGNS,
        "SUPPORT_WORDS": SUPPORT_WORDS,
        "MOST_COLUMNS": MOST_COLUMNS,
        "WHOLE_MARKER": _for_javascript(WHOLE_MARKER),
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return "".join(lines).encode()


def _for_javascript(pattern: str) -> str:
    r"""The pattern with `\w` spelt out, since in JavaScript it matches only ASCII."""
    return pattern.replace(r"\w", r"\p{L}\p{N}_")

"""Checks that a built site is complete before it goes online."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from tokdocs.base.errors import bad_input
from tokdocs.base.text_files import unreadable
from tokdocs.base.wording import listed
from tokdocs.site.inventory import INVENTORY, lacking
from tokdocs.sources.files import CONFIG_NAMES

_CANONICAL = re.compile(r"""<link rel="?canonical"? href="?([^"\s>]+)""")
_LOC_TAG = re.compile(r"<loc>([^<]+)</loc>")


def site_files(site: Path) -> dict[str, Path]:
    """Every file of the site, by its path within it. Only a finished build is accepted."""
    if not site.is_dir():
        raise bad_input(site, "no such folder. Run `mkdocs build` first.")
    files = {file.relative_to(site).as_posix(): file for file in _walk(site)}
    if files.keys() & CONFIG_NAMES or not any(name.endswith(".html") for name in files):
        raise bad_input(site, "not a built site. Name the folder that `mkdocs build` wrote.")
    again = "Build it again, with the tokdocs plugin or after `tokdocs export`."
    inventories = [name for name in files if f"/{name}".endswith(f"/{INVENTORY}")]
    if not inventories:
        raise bad_input(site, f"not a finished build of a tokdocs site. {again}")
    for name in inventories:
        root = site / name.removesuffix(INVENTORY)
        if names := lacking(root, _sitemap_pages(site)):
            raise bad_input(site, f"its build has {listed(names, 3)} missing or cut off. {again}")
    return files


def _sitemap_pages(site: Path) -> list[Path]:
    """The pages in the sitemap, which MkDocs writes before any of them."""
    home, sitemap = built_for(site), site / "sitemap.xml"
    if not home or not sitemap.is_file():
        return []
    addresses = map(html.unescape, _LOC_TAG.findall(sitemap.read_text("utf-8", errors="replace")))
    pages = (site / unquote(a.removeprefix(home)) for a in addresses if a.startswith(home))
    return [page if page.suffix == ".html" else page / "index.html" for page in pages]


def _walk(folder: Path) -> Iterator[Path]:
    try:
        inside = sorted(folder.iterdir())
    except OSError as error:
        raise bad_input(folder, unreadable(folder, error)) from error
    for path in inside:
        if path.name.lower() == ".git":
            raise bad_input(folder, "a repository, not a built site. Name the site's own folder.")
        if {"\n", "\r"} & set(path.name):
            raise bad_input(path, "a name with a line break cannot be published.")
        # A link could lead to any file of this machine.
        if path.is_symlink() or not (path.is_dir() or path.is_file()):
            raise bad_input(path, "only plain files are published, and no links. Put a copy here.")
        yield from _walk(path) if path.is_dir() else [path]


def built_for(site: Path) -> str | None:
    """The `site_url` that the home page was built with, if the page gives it."""
    try:
        match = _CANONICAL.search((site / "index.html").read_text("utf-8", errors="replace"))
    except OSError:
        return None
    return match[1].removesuffix("index.html") if match else None

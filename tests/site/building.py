"""Real builds of small sites, and their HTML."""

import json
import os
import subprocess
import sys
from functools import lru_cache
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import yaml
from bs4 import BeautifulSoup
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config

from tests.support import write_files
from tokdocs.families import family_names, read_document

SOURCES = {url for name in family_names() for url in read_document(name)["sources"].values()}
MATERIAL = {"name": "material", "font": False}
ENVIRONMENT = os.environ | {"NO_MKDOCS_2_WARNING": "1", "DISABLE_MKDOCS_2_WARNING": "true"}


def project(folder, files, options=None, **config):
    """Write a project with a home page and these files, and return its folder.

    The built-in families are off unless asked for, since they double the time of a small build.
    """
    settings = {"site_name": "Test", "theme": MATERIAL, "validation": {"anchors": "warn"}}
    settings["plugins"] = ["search", {"tokdocs": {"families": False} | (options or {})}]
    text = yaml.safe_dump(settings | config, sort_keys=False)
    return write_files(folder, {"docs/index.md": "# Home\n", "mkdocs.yml": text, **files})


def build(folder):
    """Build strictly in this process, and return the site's folder."""
    config = load_config(str(folder / "mkdocs.yml"), strict=True)
    mkdocs_build(config)
    return folder / "site"


def command(folder, *arguments):
    """Run `python -m ARGUMENTS` in the folder."""
    line = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(line, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)


def page(site, path):
    """A page as a browser parses it, without the places where a long token may wrap.

    Tests share the result, so they must not change it.
    """
    return _parsed((site / path / "index.html").read_bytes())


@lru_cache(maxsize=16)
def _parsed(html):
    return BeautifulSoup(html.replace(b"<wbr>", b""), "html5lib", from_encoding="utf-8")


def token_text(code):
    """What the copy button would copy."""
    return json.loads(code["data-exact"]) if code.has_attr("data-exact") else code.get_text()


def cells(row):
    return [" ".join(cell.get_text(" ").split()) for cell in row.find_all(["th", "td"])]


def row_of(soup, first):
    """The cells of the first table row that starts with this text."""
    return next(found for found in map(cells, soup.select(".td tr")) if found[0] == first)


class _Links(HTMLParser):
    """A page's anchors, its scripts and stylesheets, and the links inside tokdocs' markup."""

    def __init__(self, file):
        super().__init__()
        self.ids, self.links, self._depth = set(), set(), 0
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.ids.add(given.get("id"))
        if self._depth or given.get("rel") == "stylesheet":
            self.links.update(given[name] for name in ("href", "action") if name in given)
        if tag == "script" and "src" in given:
            self.links.add(given["src"])
        if tag == "div" and (self._depth or "td" in (given.get("class") or "").split()):
            self._depth += 1

    def handle_endtag(self, tag):
        if tag == "div" and self._depth:
            self._depth -= 1


def broken_links(site):
    """Every link or asset in tokdocs' markup that leads nowhere, or out of the site.

    Only the makers' pages that the catalogue cites may lie outside.
    """
    pages = {file.relative_to(site).as_posix(): _Links(file) for file in site.rglob("index.html")}
    broken = []
    for name, found in pages.items():
        for link in sorted(found.links - SOURCES):
            address, anchor = urldefrag(urljoin(f"http://site/sub/{name}", link))
            target = unquote(urlsplit(address).path).removeprefix("/sub/")
            target += "index.html" if target.endswith("/") or not target else ""
            exists = address.startswith("http://site/sub/") and (site / target).is_file()
            is_state = "=" in anchor  # the playground keeps its own in the fragment
            if not exists or (anchor and not is_state and unquote(anchor) not in pages[target].ids):
                broken.append((name, link))
    return broken


def text_of(tag):
    return " ".join(tag.get_text(" ").split())


def under(folder, files):
    """The files with their names below the folder."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def about(soup, text):
    """What a token's row says of it. An opener and its closer may share that."""
    row = next(row for row in soup.select("tr[id]") if text in map(token_text, row.th("code")))
    said = [part for part in row.select(".td-about") if part.text.strip()]
    return said[0] if token_text(row.code) == text else said[-1]

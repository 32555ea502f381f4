"""Writes the site as Markdown pages and files, for builders that run no MkDocs plugins."""

import hashlib
import json
import logging
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

from filelock import FileLock

from tokdocs.base.errors import InputError, Problem, bad_input, shown_path
from tokdocs.base.paths import real_path
from tokdocs.base.text_files import PARTIAL, write_whole
from tokdocs.base.token_text import printable
from tokdocs.project.settings import Settings
from tokdocs.site import Site
from tokdocs.site.export_pages import ANSWERS, answers_file, page_markdown
from tokdocs.site.inventory import INVENTORY, inventory

log = logging.getLogger("tokdocs")

MANIFEST = ".tokdocs-export.json"

_PATH = re.compile(rb"(?<![\w-])[\w-]*+/[\w/-]*")


class _Manifest(NamedTuple):
    """What an export wrote. The first release recorded neither `project` nor `prefix`."""

    files: Mapping[str, list[str]]
    """The digests that each file may have: two while an export is replacing it."""
    project: str | None
    """The relative path from the manifest to the project's folder."""
    prefix: str | None


def export(site: Site, docs: Path, settings: Settings) -> int:
    """Bring the project's pages in the folder up to date, and return the number of its files."""
    lock = f"tokdocs-export-{_digest(os.fsencode(real_path(docs)))[:16]}.lock"
    try:
        with FileLock(Path(gettempdir(), lock)):  # a second export waits its turn
            folder = docs / settings.prefix
            earlier = _folders_of(docs, settings, site)
            wanted = _wanted(site, docs, settings)
            _refuse_overwriting(folder, wanted, site)
            for old in earlier:
                if old != folder:  # under an earlier `prefix`
                    _update(old, {}, settings)
                    _remove(docs, (old / MANIFEST).relative_to(docs).as_posix())
            _update(folder, wanted, settings)
    except OSError as error:
        cause = f"cannot be written: {error.strerror}."
        raise bad_input(Path(error.filename or docs), cause) from error
    return len(wanted)


def with_links(settings: Settings, docs: Path) -> Settings:
    """The settings with `linked` filled from the author's pages, templates and config files."""
    files = [*_authors_pages(docs), *settings.root.glob("*.y*ml"), *settings.root.glob("*.toml")]
    if settings.templates_dir:
        files += settings.templates_dir.rglob("*.html")
    names: set[bytes] = set()
    for file in files:
        with suppress(OSError):  # the site builder reports a page that it cannot read
            names.update(*(path.split(b"/") for path in _PATH.findall(file.read_bytes())))
    return settings._replace(linked=frozenset(name.decode() for name in names))


def _authors_pages(docs: Path) -> list[Path]:
    exports = (file.parent for file in docs.rglob(MANIFEST))
    written = {export / name for export in exports for name in _own_files(export)}
    return sorted(file for file in docs.rglob("*.md") if file not in written and file.is_file())


def _wanted(site: Site, docs: Path, settings: Settings) -> dict[str, bytes]:
    folder, theirs = docs / settings.prefix, _authors_pages(docs)
    fronts = {folder / "index.md", folder / "README.md", folder.parent / f"{folder.name}.md"}
    pages = [*site.pages, *([site.home()] if fronts.isdisjoint(theirs) else [])]
    sizes = {name: len(data) for name, data in site.files.items()}
    built = dict.fromkeys(f"{page.path}index.html" for page in pages)
    wanted = site.files | {
        f"{page.path}index.md": page_markdown(site, page, settings) for page in pages
    }
    if answers := answers_file(site, theirs, settings):
        wanted[ANSWERS] = answers
    return wanted | {INVENTORY: inventory(built | sizes)}


def exported_files(docs: Path, settings: Settings, site: Site) -> list[str]:
    """The files that this project exported to the folder, under any prefix."""
    folders = dict.fromkeys([docs / settings.prefix, *_folders_of(docs, settings, site)])
    files = (folder / name for folder in folders for name in _read_manifest(folder).files)
    # An edited front page is the author's own, which the plugin does not replace.
    edited = {f / "index.md" for f in folders if not _own_files(f, ["index.md"])}
    return [file.relative_to(docs).as_posix() for file in files if file not in edited]


def _folders_of(docs: Path, settings: Settings, site: Site) -> list[Path]:
    """Where this project has exported to. Another one may share the docs folder."""
    found = []
    for folder in sorted(file.parent for file in docs.rglob(MANIFEST)):
        files, project, prefix = _read_manifest(folder)
        if project is not None:
            is_ours = project == _project_from(folder, settings) and docs / (prefix or "") == folder
        else:
            is_ours = folder == docs / settings.prefix or _models(files) == _models(site.files)
            if not is_ours:
                cause = "it is an export of other models. If it is outdated, delete it."
                log.info("Keeping %s: %s", printable(shown_path(folder)), cause)
        if is_ours:
            found.append(folder)
    return found


def _models(files: Iterable[str]) -> set[str]:
    return {name for name in files if name.endswith("/tokens.json")}


def _own_files(folder: Path, among: Iterable[str] | None = None) -> dict[str, str]:
    """The digest of each file that an export wrote here, unless it was edited since."""
    listed = _read_manifest(folder).files
    names = listed.keys() & (among or listed)
    present = {n: _digest((folder / n).read_bytes()) for n in names if (folder / n).is_file()}
    return {name: digest for name, digest in present.items() if digest in listed[name]}


def _refuse_overwriting(folder: Path, wanted: Mapping[str, bytes], site: Site) -> None:
    ours = _own_files(folder)
    others = (name for name in wanted if name not in ours and (folder / name).is_file())
    foreign = sorted(name for name in others if (folder / name).read_bytes() != wanted[name])
    # `checks.md` has the address of `checks/index.md`.
    same_address = (f"{page.path.rstrip('/')}.md" for page in site.pages)
    foreign += (name for name in same_address if (folder / name).is_file())
    if foreign:
        cause = "tokdocs did not write this file, or it was edited since. Move it, or set `prefix`."
        raise InputError(*(Problem(folder / name, cause) for name in foreign))


def _update(folder: Path, wanted: Mapping[str, bytes], settings: Settings) -> None:
    ours, digests = _own_files(folder), {name: _digest(data) for name, data in wanted.items()}
    for inner in {Path(name).parent for name in (MANIFEST, *_read_manifest(folder).files)}:
        for partial in (folder / inner).glob(PARTIAL):  # left by a run that was killed
            partial.unlink()
    if wanted:  # both contents go on record first, so that the next run knows either
        both = {n: [d[n] for d in (digests, ours) if n in d] for n in {*digests, *ours}}
        _write_manifest(folder, both, settings)
    for name, data in wanted.items():
        if ours.get(name) != digests[name]:
            write_whole(folder / name, data)
    for name in ours.keys() - wanted.keys():
        _remove(folder, name)
    if wanted:
        _write_manifest(folder, {name: [digest] for name, digest in digests.items()}, settings)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _project_from(folder: Path, settings: Settings) -> str:
    return Path(os.path.relpath(real_path(settings.root), real_path(folder))).as_posix()


def _write_manifest(folder: Path, digests: Mapping[str, list[str]], settings: Settings) -> None:
    manifest = _Manifest(digests, _project_from(folder, settings), settings.prefix)
    content = {"schema_version": 1, **manifest._asdict()}
    write_whole(folder / MANIFEST, json.dumps(content, indent=1, sort_keys=True).encode())


def _read_manifest(folder: Path) -> _Manifest:
    """A damaged manifest owns nothing."""
    try:
        content, inside = json.loads((folder / MANIFEST).read_bytes()), folder.resolve()
        listed = content["files"].items()
        files = {n: list(d) for n, d in listed if (folder / n).resolve().is_relative_to(inside)}
        project, prefix = (content.get(key) for key in ("project", "prefix"))
        return _Manifest(files, project, None if prefix is None else str(prefix))
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError, AttributeError):
        return _Manifest({}, None, None)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # stops at the first folder that still holds something
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()

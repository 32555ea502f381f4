"""Fetches a Hub repository's tokenizer files, and never its weights."""

import json
import logging
import posixpath
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tokdocs.base.errors import bad_input
from tokdocs.base.paths import try_path_test
from tokdocs.base.text_files import write_whole
from tokdocs.base.token_text import printable
from tokdocs.base.wording import listed
from tokdocs.formats.file_names import holds_weights, is_tokenizer_file
from tokdocs.model.spec import Spec, Withheld
from tokdocs.sources.describe import EXPORT_FOLDERS
from tokdocs.sources.files import is_excluded, worth_opening
from tokdocs.sources.hub_client import HubError, ask, explained

log = logging.getLogger("tokdocs")

# A file whose name does not show its format must be fetched to be told from weights or data.
_UNNAMED_BYTES = 16 * 2**20
_UNNAMED_FILES = 20


class Snapshot(NamedTuple):
    """A tokenizer's files in the Hub's cache. Other tools may have left more in the folder."""

    folder: Path
    names: list[str]
    commit: str
    subfolder: str | None
    restriction: Withheld | None
    """None only if the Hub has said that anyone may read the repository."""


class _Listing(NamedTuple):
    """A revision's files with their sizes. It shows whether a cached snapshot is complete."""

    commit: str
    sizes: Mapping[str, int]
    is_private: bool | None = None
    is_gated: bool | None = None
    """Each is None if it is not known."""

    @property
    def restriction(self) -> Withheld | None:
        if self.is_private:
            return Withheld.PRIVATE
        if self.is_gated:
            return Withheld.GATED
        return Withheld.UNKNOWN if self.is_gated is None else None


def fetch(spec: Spec) -> Snapshot:
    """The model's files, from the Hub or else from its cache."""
    if re.fullmatch(r"[0-9a-f]{40}", spec.revision or ""):
        listing = _cached_listing(spec)
        # The files of a commit never change, but a closed repository may since have been released.
        is_final = listing and (not listing.restriction or spec.publish_tokenizer is not None)
        if listing and is_final and _is_complete(pinned := _snapshot(spec, listing)):
            return pinned
    try:
        return _download(spec)
    except HubError as error:
        own = _cached_listing(spec)
        listing = None if error.is_final else own or _listing_from_files(spec)
        if listing is None or not _is_complete(cached := _snapshot(spec, listing)):
            raise bad_input(spec.hub_name, str(error)) from error
        doubt = "" if own else " Another tool made it, and it may lack files."
        if error.is_denied:  # it may have been closed since it was cached
            cached = cached._replace(restriction=cached.restriction or Withheld.UNKNOWN)
        message = "Using the cached copy of %s, at commit %s, because %s.%s"
        log.info(message, printable(spec.hub_name), listing.commit[:12], error.cause, doubt)
        return cached


def _download(spec: Spec) -> Snapshot:
    import huggingface_hub as client  # slow to import

    repository = spec.hub or ""
    log.info("Fetching the tokenizer files of %s", printable(spec.hub_name))
    info = ask(partial(client.model_info, repository, revision=spec.revision))
    commit, listing = info.sha or "", _cached_listing(spec)
    if listing and listing.commit == commit:
        sizes = listing.sizes
    else:
        get_tree = partial(client.list_repo_tree, repository, recursive=True, revision=commit)
        url = f"{client.constants.ENDPOINT}/api/models/{repository}"
        tree = ask(lambda: list(get_tree()), url=url)
        sizes = {entry.path: entry.size for entry in tree if hasattr(entry, "size")}
    listing = _Listing(commit, sizes, bool(info.private), bool(info.gated))
    snapshot = _snapshot(spec, listing)
    for name in (posixpath.join(snapshot.subfolder or "", name) for name in snapshot.names):
        download = partial(client.hf_hub_download, repository, name, revision=commit)
        ask(download, sizes[name], client.hf_hub_url(repository, name, revision=commit))
    try:
        for file in {_listing_file(spec), _listing_file(spec._replace(revision=commit))}:
            write_whole(file, json.dumps(listing).encode())
    except OSError as error:
        raise explained(error) from error
    return snapshot


def _snapshot(spec: Spec, listing: _Listing) -> Snapshot:
    if listing.is_private and spec.within:
        cause = "a YAML inside a model may not name a private repository. List it under `sources`."
        raise bad_input(spec.hub_name, cause)
    sizes = {name: size for name, size in listing.sizes.items() if not holds_weights(name)}
    subfolder = (spec.subfolder or _tokenizer_folder(spec, sizes)).strip("/")
    start = f"{subfolder}/" if subfolder else ""
    inside = (name.removeprefix(start) for name in sorted(sizes) if name.startswith(start))
    named, others = worth_opening([name for name in inside if not is_excluded(name, spec.exclude)])
    named += [name for name in others if sizes[start + name] <= _UNNAMED_BYTES][:_UNNAMED_FILES]
    folder = _cached_repository(spec) / "snapshots" / listing.commit / subfolder
    return Snapshot(folder, named, listing.commit, subfolder or None, listing.restriction)


def _tokenizer_folder(spec: Spec, sizes: Mapping[str, int]) -> str:
    """The top of the repository if it has token files, or else the one folder that has."""
    places = (name.rpartition("/") for name in sizes if not is_excluded(name, spec.exclude))
    folders = sorted({folder for folder, _, name in places if is_tokenizer_file(name)})
    if not folders or "" in folders:
        return ""
    folders = [f for f in folders if f.rpartition("/")[2] not in EXPORT_FOLDERS] or folders
    if len(folders) > 1:
        how = "with `subfolder`" if spec.file else f"as in hf:{spec.hub}/{folders[0]}"
        cause = f"it has tokenizers in {listed(folders)}. Choose one, {how}."
        raise bad_input(spec.hub_name, cause)
    return folders[0]


def _is_complete(snapshot: Snapshot) -> bool:
    return all((snapshot.folder / name).is_file() for name in snapshot.names)


def _cached_repository(spec: Spec) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, "--".join(["models", *(spec.hub or "").split("/")]))


def _listing_file(spec: Spec) -> Path:
    """In the folder that the Hub's client sets aside for other libraries."""
    from huggingface_hub import constants

    name = quote(f"{spec.hub}@{spec.revision or 'main'}.json", safe="@")
    return Path(constants.HF_ASSETS_CACHE, "tokdocs", name)


def _cached_listing(spec: Spec) -> _Listing | None:
    try:
        return _Listing(*json.loads(_listing_file(spec).read_bytes()))
    except (OSError, TypeError, ValueError):
        return None


def _listing_from_files(spec: Spec) -> _Listing | None:
    """A listing of the files that another tool left in the cache."""
    repository, commit = _cached_repository(spec), spec.revision or "main"
    if spec.within:  # it may be private
        return None
    if try_path_test((ref := repository / "refs" / commit).is_file):
        commit = ref.read_text("ascii", errors="replace").strip()
    folder = repository / "snapshots" / commit
    if not re.fullmatch(r"[0-9a-f]{40}", commit) or not try_path_test(folder.is_dir):
        return None
    files = (file for file in folder.rglob("*") if file.is_file())
    sizes = {file.relative_to(folder).as_posix(): file.stat().st_size for file in files}
    has_tokens = any(is_tokenizer_file(posixpath.basename(name)) for name in sizes)
    return _Listing(commit, sizes) if has_tokens else None

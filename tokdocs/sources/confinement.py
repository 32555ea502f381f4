"""Keeps links and `path` values inside a model from pointing outside it.

People clone strangers' models, and such a link could otherwise publish one of their private files.
"""

import re
from pathlib import Path

from tokdocs.base.errors import bad_input
from tokdocs.base.paths import real_path, try_path_test
from tokdocs.sources.files import is_blob
from tokdocs.sources.ignored import GitIgnores

OUTSIDE_REMEDY = (
    "To document a model elsewhere, name it under `sources`, or from a YAML outside any model."
)
_HUB_ORIGIN = re.compile(rb'\[remote "origin"\]\s+url = \S*\b(huggingface|hf)\.co[/:]')


def is_download(folder: Path) -> bool:
    """Whether git or the Hub's client made the folder."""
    return any(try_path_test((folder / mark).exists) for mark in (".git", ".cache/huggingface"))


def is_model_repository(folder: Path) -> bool:
    """Whether the folder is from the Hub, or is a diffusers pipeline. Either is one model."""
    marks = (folder / "model_index.json", folder / ".cache" / "huggingface")
    config = folder / ".git" / "config"
    return any(try_path_test(mark.exists) for mark in marks) or (
        try_path_test(config.is_file) and bool(_HUB_ORIGIN.search(config.read_bytes()))
    )


def stays_inside(path: Path, model: Path) -> bool:
    """Whether the path, with its links followed, is in the model and not hidden, as `.git` is."""
    real, top = real_path(path), real_path(model)
    if real.is_relative_to(top):
        return not any(part.startswith(".") for part in real.relative_to(top).parts)
    return is_blob(real, top)


def require_inside(file: Path, model: Path) -> None:
    """Refuse a link that leaves the model. The message omits the target, which may be private."""
    leads_out = not stays_inside(file, model) or reveals_ignored(file, model)
    if leads_out and try_path_test(file.exists):
        cause = (
            "this link leads out of the model or to a hidden or git-ignored file, "
            "so it is not read. Copy the real file here, or list it under `exclude`."
        )
        raise bad_input(file, cause)


def reveals_ignored(path: Path, model: Path) -> bool:
    """Whether git would keep the path, but a link leads it to something that git ignores."""
    links = [p for p in (path, path.parent) if p != model and try_path_test(p.is_symlink)]
    if not links or not real_path(path).is_relative_to(real_path(model)):
        return False
    ignored = GitIgnores().under(real_path(model)) - {real_path(model)}
    is_link_ignored, is_target_ignored = (
        not ignored.isdisjoint((place, *place.parents))
        for place in (real_path(links[-1].parent) / links[-1].name, real_path(path))
    )
    return is_target_ignored and not is_link_ignored

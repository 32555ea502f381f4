"""What a folder already holds, which decides the files that `tokdocs init` writes."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from tokdocs.settings import CONFIG_NAMES, find_settings
from tokdocs.sources.files import (
    SPEC_NAMES,
    entries,
    has_standard_name,
    is_model_file,
    is_tokenizer_file,
    lone_stem,
    starts_like_tokens,
)
from tokdocs.sources.git import git, repository_root


@dataclass(frozen=True)
class Survey:
    """The facts about a folder, which need not exist yet."""

    config: Path | None
    specs_dir: Path
    has_specs: bool
    neighbours: dict[str, Path]
    """Models in the folder that lie outside `specs_dir`, by name."""
    repository: Path | None
    main_branch: str


def survey(folder: Path) -> Survey:
    """Look at an absolute, resolved folder."""
    inside = entries(folder) if folder.is_dir() else []
    config = next((folder / name for name in CONFIG_NAMES if (folder / name).is_file()), None)
    specs_dir = find_settings(config).specs_dir if config else folder / "specs"
    has_specs = specs_dir.is_dir() and bool(entries(specs_dir))
    if specs_dir == folder / "specs" and _is_model(folder) and not (config and has_specs):
        specs_dir, has_specs = folder, True

    existing = next(path for path in (folder, *folder.parents) if path.is_dir())
    repository = repository_root(existing) if shutil.which("git") else None
    neighbours: dict[str, Path] = {}
    for path in [] if has_specs else inside:
        name = _model_name(path)
        # What git ignores, such as a training run's checkpoints, would be missing in CI.
        if name and not (repository and _git(repository, "check-ignore", str(path))):
            neighbours.setdefault(name, path)
    branch = _main_branch(repository) if repository else "main"
    return Survey(config, specs_dir, has_specs, neighbours, repository, branch)


def _is_model(folder: Path) -> bool:
    if not (folder.is_dir() and os.access(folder, os.R_OK | os.X_OK)):
        return False
    names = (path.name for path in entries(folder) if not path.is_dir())
    return any(name in SPEC_NAMES or has_standard_name(name) for name in names)


def _model_name(path: Path) -> str | None:
    if path.is_dir():
        return path.name if path.name not in ("docs", "site") and _is_model(path) else None
    stem = lone_stem(path.name)
    if stem and is_tokenizer_file(path.name):
        return stem
    return stem if stem and not is_model_file(path.name) and starts_like_tokens(path) else None


def _main_branch(repository: Path) -> str:
    if default := _git(repository, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
        return default.removeprefix("refs/remotes/origin/")
    for name in ("main", "master"):
        if _git(repository, "rev-parse", "--verify", "--quiet", f"refs/heads/{name}"):
            return name
    return _git(repository, "branch", "--show-current") or "main"


def _git(repository: Path, *arguments: str) -> str:
    return os.fsdecode(git(repository, *arguments).stdout).strip()

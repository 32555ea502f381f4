"""Finds the models in the files, folders and Hub names that a user lists as sources."""

import os
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from tokdocs.base.errors import InputError, bad_input, shown_path
from tokdocs.base.paths import real_path, try_path_test
from tokdocs.base.wording import listed
from tokdocs.formats.file_names import has_standard_name, is_model_file, lone_stem
from tokdocs.model.spec import Spec
from tokdocs.sources import describe
from tokdocs.sources.discover import (
    Discovery,
    contains_project,
    discover,
    is_model_folder,
    named_without_ignored,
    without_ignored,
)
from tokdocs.sources.files import SPEC_NAMES, YAML_SUFFIXES, entries, model_files
from tokdocs.sources.ignored import GitIgnores

Source = str | os.PathLike[str]


def is_hub_name(source: Source) -> bool:
    """Whether the source is written `hf:OWNER/NAME`."""
    return isinstance(source, str) and source.startswith("hf:")


def source_spec(source: Source, ignored: Collection[Path] = ()) -> Spec:
    """The one model that a file, a folder or `hf:OWNER/NAME[/FOLDER][@REVISION]` stands for."""
    if is_hub_name(source):
        place, _, revision = str(source).removeprefix("hf:").partition("@")
        parts = place.strip("/").split("/")
        name, subfolder = "-".join(parts[1:] or parts), "/".join(parts[2:])
        return Spec(name, None, "/".join(parts[:2]), revision or None, subfolder or None)
    path = source if isinstance(source, Path) else Path(source)
    if not (try_path_test(path.exists) or try_path_test(path.is_symlink)):
        like_hub = len(path.parts) == 2 or "huggingface.co" in path.parts
        hint = "For a Hub model write hf:OWNER/NAME." if like_hub else "Check the path."
        raise bad_input(path, f"no such file or folder. {hint}")
    if path.is_dir():
        return _folder(path, ignored)
    if path.name in SPEC_NAMES:
        return describe.folder_spec(path.parent)
    if path.suffix.lower() not in YAML_SUFFIXES:
        return describe.lone_spec(path, None, ignored)
    inside = entries(path.parent)
    in_model = any(has_standard_name(file.name) for file in inside)
    return describe.yaml_spec(path, inside, path.parent if in_model else None)


def _folder(path: Path, ignored: Collection[Path]) -> Spec:
    spec = describe.folder_spec(path, None, ignored)
    if spec.file is None and not is_model_folder(path, entries(path)):
        names = (file.name for file in model_files(path))
        if len(lone := [n for n in names if lone_stem(n) and not is_model_file(n)]) > 1:
            raise bad_input(path, f"several models are here: {listed(lone)}. Point at one of them.")
    return spec


def source_specs(
    sources: Iterable[Source],
    skip: Collection[Path] = (),
    project: Path | None = None,
    ignores: GitIgnores | None = None,
) -> Discovery:
    """Like `source_spec`, but a folder that is not a model stands for all the models under it.

    `project` is the project's folder, if the sources are its own rather than a command's. A
    command also gets the models inside a model.
    """
    found = Discovery()
    for source in dict.fromkeys(sources):
        try:
            path, under = source if isinstance(source, Path) else Path(source), Discovery()
            if try_path_test(path.is_dir):
                ignored = ignores.under(path) if ignores else set()
                kept = [entry for entry in entries(path) if entry not in ignored]
                if not is_model_folder(path, kept):
                    under = discover(path, skip, project, ignores)
            if not (under.specs or under.problems):
                if project and ignores and try_path_test(path.exists):
                    under.specs = [_published_spec(path, project, ignores)]
                else:
                    under.specs = [source_spec(source)]
                if project is None and try_path_test(path.is_dir):
                    _add_subfolders(under, path, skip)
            found.add(under)
        except InputError as error:
            found.problems += error.problems
    found.specs = list({_identity(spec): spec for spec in found.specs}.values())
    # A source cannot be renamed, so models with the same name are named after their paths.
    counts = Counter(spec.name.casefold() for spec in found.specs)
    for position, spec in enumerate(found.specs):
        if counts[spec.name.casefold()] > 1:
            name = _long_name(spec, project)
            found.specs[position] = spec._replace(name=name)
            if spec.name in found.guessed:
                found.guessed.add(name)
    return found


def _add_subfolders(found: Discovery, model: Path, skip: Collection[Path]) -> None:
    """Add the models inside a model, such as its checkpoints."""
    if any(entry.is_dir() for entry in entries(model)):
        inner = discover(model, skip)
        found.specs += (s for s in inner.specs if s.path and s.path != model and s.path.is_dir())
        found.problems += inner.problems


def _published_spec(path: Path, project: Path, ignores: GitIgnores) -> Spec:
    """Like `source_spec`, without the ignored files and YAML that the user did not name."""
    beside = ignores.under(path.parent) if ignores.top(path.parent) else set()
    inside = ignores.under(path)
    is_ignored = path in inside if path.is_dir() else path in beside or path.parent in beside
    spec = source_spec(path, () if is_ignored else beside | inside)
    is_model = path.is_dir() and is_model_folder(path, entries(path), is_root=True)
    if is_ignored or spec.path != path or (is_model and not contains_project(path, project)):
        return named_without_ignored(spec, ignores)
    return without_ignored(spec, inside)


def _identity(spec: Spec) -> tuple[object, ...]:
    """Equal for a model that is named twice, as by `m` and `./m/`."""
    places = (path and real_path(path) for path in (spec.path, spec.file))
    return spec.name, spec.hub_name, *places


def _long_name(spec: Spec, project: Path | None) -> str:
    if (path := spec.path) is None:
        return spec.hub_name.removeprefix("hf:")
    is_own = project and path.is_relative_to(project)
    place = path.relative_to(project) if project and is_own else Path(shown_path(path))
    return "/".join(place.parts[-3:]).lstrip("/")

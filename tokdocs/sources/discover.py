"""Finds the models under a specs folder."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from tokdocs.base.errors import InputError, Problem, bad_input, shown_path
from tokdocs.base.paths import real_path
from tokdocs.base.text_files import unreadable
from tokdocs.base.token_text import printable
from tokdocs.base.yaml_files import schema, top_keys
from tokdocs.formats.chat_template import TEMPLATES_FOLDER
from tokdocs.formats.content import usual_name
from tokdocs.formats.file_names import (
    has_common_name,
    has_standard_name,
    has_telling_name,
    is_model_file,
    is_tokenizer_file,
    lone_stem,
    starts_like_tokens,
)
from tokdocs.model.claims import Format
from tokdocs.model.spec import Spec
from tokdocs.sources import describe
from tokdocs.sources.confinement import (
    OUTSIDE_REMEDY,
    is_download,
    is_model_repository,
    reveals_ignored,
    stays_inside,
)
from tokdocs.sources.files import (
    CONFIG_NAMES,
    SPEC_NAMES,
    YAML_SUFFIXES,
    current_snapshot,
    entries,
    is_cached_repository,
    is_excluded,
    is_file,
    model_files,
)
from tokdocs.sources.ignored import GitIgnores

log = logging.getLogger("tokdocs")

TOOL_FOLDERS = ("node_modules", "__pycache__")
_IGNORED = "git ignores it. To publish it, name it with `path` in a YAML or under `sources`"


@dataclass
class Discovery:
    """The models found, and the problems that kept others from being found."""

    specs: list[Spec] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    guessed: set[str] = field(default_factory=set)
    """Models that are one JSON file. If that is not a token file, it is skipped without error."""
    ignored: set[Path] = field(default_factory=set)
    """The files and folders that were left out because git ignores them."""
    links: set[Path] = field(default_factory=set)
    """The links to folders that were searched."""

    def add(self, other: Self) -> None:
        """Add the results of another search."""
        self.specs += other.specs
        self.problems += other.problems
        self.guessed |= other.guessed
        self.ignored |= other.ignored
        self.links |= other.links


def discover(
    root: Path,
    skip: Collection[Path] = (),
    project: Path | None = None,
    ignores: GitIgnores | None = None,
) -> Discovery:
    """Every model under the folder, by name.

    `skip` lists paths that are not specs. `project` is the folder of the site, if there is one.
    With `ignores`, what git ignores is left out.
    """
    if not root.is_dir():
        cause = "the specs folder does not exist. Create it, or set `specs_dir` in mkdocs.yml."
        return Discovery(problems=[Problem(root, cause)])
    search = _Search(root, set(map(real_path, skip)), project, ignores)
    search.visit(root, _Context(in_repository=bool(project and contains_project(root, project))))
    found = search.found
    # A file or folder that a YAML's `path` leads to is that model, not a second one.
    pointed = {real_path(s.path) for s in found.specs if s.path and ("path",) in s.lines}
    found.specs = sorted(
        (s for s in found.specs if s.file or not s.path or real_path(s.path) not in pointed),
        key=lambda spec: spec.name.casefold(),
    )
    if ignores:
        found.specs = [
            named_without_ignored(s, ignores) if ("path",) in s.lines else s for s in found.specs
        ]
    for path, why in search.skipped:
        if pointed.isdisjoint((real_path(path), *real_path(path).parents)):
            _log_skipped(path, why)
    return found


def contains_project(folder: Path, project: Path) -> bool:
    """Whether the folder is the project's own, or lies above it."""
    return real_path(project).is_relative_to(real_path(folder))


def without_ignored(spec: Spec, ignored: Collection[Path]) -> Spec:
    """The model without those of its files that git ignores."""
    if not (ignored and spec.path and spec.path.is_dir()):
        return spec
    folder = current_snapshot(spec.path) if is_cached_repository(spec.path) else spec.path
    files = model_files(folder, spec.exclude)
    inside = [*entries(folder), *(file.path for file in files)]
    spec = spec._replace(ignored=frozenset(path for path in inside if path in ignored))
    for file in sorted({*files} - {*model_files(folder, spec.exclude, spec.ignored)}):
        _log_skipped(file.path, _IGNORED)
    return spec


def named_without_ignored(spec: Spec, ignores: GitIgnores) -> Spec:
    """The same for a model that the user named, unless git ignores the model itself."""
    if not (spec.path and spec.path.is_dir()):
        return spec
    ignored = ignores.under(spec.path)
    kept = model_files(spec.path, spec.exclude, ignored)
    if spec.path in ignored or not any(is_tokenizer_file(file.name) for file in kept):
        return spec
    return without_ignored(spec, ignored)


def _log_skipped(path: Path, why: str) -> None:
    log.info("Passed over %s: %s", printable(shown_path(path)), why)


class _Context(NamedTuple):
    """The models and repositories that contain a path."""

    in_repository: bool
    """Whether it is in a model or a repository, whose other files may be anything, or private."""
    models: tuple[tuple[Path, Spec], ...] = ()
    within: Path | None = None
    """The outermost model or clone."""

    def excludes(self, path: Path) -> bool:
        """Whether the YAML of a model above it lists the path under `exclude`."""
        return any(
            is_excluded(path.relative_to(folder).as_posix(), spec.exclude)
            for folder, spec in self.models
        )


@dataclass
class _Search:
    root: Path
    seen: set[Path]
    """The real paths to stay out of: those to skip, and the folders that are being visited."""
    project: Path | None
    ignores: GitIgnores | None
    found: Discovery = field(default_factory=Discovery)
    skipped: list[tuple[Path, str]] = field(default_factory=list)

    def visit(self, folder: Path, context: _Context) -> None:
        above = {real_path(folder)} - self.seen
        self.seen |= above  # only during this visit, since two links to one folder are two models
        try:
            self._visit(folder, context)
        except InputError as error:
            self.found.problems += error.problems
        except OSError as error:
            self.found.problems.append(Problem(folder, unreadable(folder, error)))
        self.seen -= above

    def _visit(self, folder: Path, context: _Context) -> None:
        inside = [path for path in entries(folder) if not context.excludes(path)]
        if any(path.name == "pyvenv.cfg" for path in inside):
            return
        is_root, ignored = folder == self.root, self.found.ignored
        # git's listing follows no link, and does not enter another repository.
        if self.ignores and (is_root or folder.is_symlink() or (folder / ".git").exists()):
            ignored.update(self.ignores.under(folder) - {folder})
        if folder.is_symlink():
            self.found.links.add(folder)
        is_clone = is_download(folder) and not contains_project(folder, self.project or Path.cwd())
        if is_clone or is_model_repository(folder):
            context = context._replace(within=context.within or folder)
        own: set[Path] = set()
        if spec := self._model(folder, [path for path in inside if path not in ignored], context):
            is_export = folder.name in describe.EXPORT_FOLDERS and not is_root
            if is_export and context.models and spec.file is None:
                why = "a copy for another runtime. To document it, give it a tokdocs.yml"
                self.skipped.append((folder, why))
                return
            own = {file.path for file in model_files(folder, spec.exclude)}
            self.found.specs.append(
                spec if ("path",) in spec.lines else without_ignored(spec, ignored)
            )
            if is_cached_repository(folder):
                return
            context = _Context(True, (*context.models, (folder, spec)), context.within or folder)
        elif not (inside or is_root or context.in_repository):
            self.skipped.append((folder, "an empty folder"))
        inside = [path for path in inside if path not in own and not context.excludes(path)]
        for path in inside:
            try:
                self._child(path, inside, context)
            except InputError as error:
                self.found.problems += error.problems

    def _model(self, folder: Path, inside: Sequence[Path], context: _Context) -> Spec | None:
        """The folder's own model, if it is one."""
        is_root, ignored = folder == self.root, self.found.ignored
        strict = not is_root and not context.in_repository
        has_yaml = not is_root and describe.sidecar(folder, ignored, strict=strict)
        if strict or is_root:
            is_model = is_model_folder(folder, inside, is_root)
        else:
            is_model = is_plainly_a_model(folder, inside)
        if not (has_yaml or is_model):
            return None
        # A download of `original/` alone is named after its repository.
        is_export = folder.name in describe.EXPORT_FOLDERS and not has_yaml
        by_parent = is_export and not (is_root or context.models) and folder.parent != self.root
        name = folder.parent.name if by_parent else None
        return describe.folder_spec(folder, context.within, ignored, strict=strict, name=name)

    def _child(self, path: Path, inside: Sequence[Path], context: _Context) -> None:
        """Look at a file or folder that is not one of its folder's own token files."""
        if path.name in (*TOOL_FOLDERS, TEMPLATES_FOLDER, *SPEC_NAMES, *CONFIG_NAMES):
            return
        is_yaml, is_lone = path.suffix.lower() in YAML_SUFFIXES, lone_stem(path.name)
        is_new = real_path(path) not in self.seen
        if path in self.found.ignored:
            if is_new and (path.is_dir() or is_yaml or (is_lone and not context.in_repository)):
                self.skipped.append((path, _IGNORED))
        elif context.within and path.is_symlink() and self._leads_out(path, context.within):
            if path.is_dir() or is_yaml or is_lone:
                self.skipped.append((path, f"a link that leads out of its model. {OUTSIDE_REMEDY}"))
        elif is_new and path.is_dir():
            self.visit(path, context)
        elif is_new and is_file(path) and is_yaml:
            self._yaml(path, inside, context)
        elif is_new and is_file(path):
            self._file(path, context)

    def _leads_out(self, link: Path, model: Path) -> bool:
        return not stays_inside(link, model) or bool(self.ignores and reveals_ignored(link, model))

    def _file(self, path: Path, context: _Context) -> None:
        strict, ignored = not context.in_repository, self.found.ignored
        if not lone_stem(path.name) or _is_companion(path.name):
            if strict and not path.exists():
                raise bad_input(path, unreadable(path, FileNotFoundError()))
            if strict and path.suffix.lower() != ".md":
                self.skipped.append((path, "not a token file"))
        elif describe.sidecar(path, ignored, strict=strict):
            spec = describe.lone_spec(path, context.within, ignored, strict=strict)
            self.found.specs.append(spec)
        elif not strict and not has_telling_name(path.name):
            if has_common_name(path.name) or starts_like_tokens(path):
                how = f"To document it, put a {lone_stem(path.name)}.yml beside it"
                self.skipped.append((path, f"it may not be a token file. {how}"))
        elif path.suffix.lower() != ".txt" or starts_like_tokens(path):
            self.found.specs.append(spec := describe.lone_spec(path, context.within, ignored))
            if path.suffix.lower() == ".json" and not is_model_file(path.name):
                self.found.guessed.add(spec.name)
        else:
            self.skipped.append((path, "not a token file"))

    def _yaml(self, file: Path, inside: Sequence[Path], context: _Context) -> None:
        if context.in_repository and describe.is_for_another_tool(file):
            return
        has_place, neighbour = describe.has_path_or_hub(file), describe.same_named(file, inside)
        if not has_place and neighbour and not _is_companion(neighbour.name):
            if describe.sidecar(neighbour, self.found.ignored, strict=True) != file:
                raise bad_input(file, "another YAML of this name describes the model. Keep one.")
        elif has_place or not context.in_repository:
            self.found.specs.append(describe.yaml_spec(file, inside, context.within))
        elif schema("spec")["properties"].keys() & top_keys(file):
            why = f"to describe the model in this folder, name it {SPEC_NAMES[0]}"
            self.skipped.append((file, why))


def is_model_folder(folder: Path, inside: Sequence[Path], is_root: bool = False) -> bool:
    """Whether the folder's files are one model.

    A file such as `a.gguf` is a model by itself in the specs folder, or with an `a.yml` beside it.
    """
    return is_cached_repository(folder) or any(
        path.name in SPEC_NAMES
        or has_standard_name(path.name)
        or (not is_root and is_tokenizer_file(path.name) and not describe.sidecar(path))
        for path in inside
        if not path.is_dir()
    )


def is_plainly_a_model(folder: Path, inside: Sequence[Path]) -> bool:
    """Like `is_model_folder`, but a vocabulary file is not enough, since data sets have one too."""
    if not any(usual_name(path.name) == Format.MERGES for path in inside):
        inside = [p for p in inside if p.name in SPEC_NAMES or has_telling_name(p.name)]
    return is_model_folder(folder, inside)


def _is_companion(name: str) -> bool:
    return is_model_file(name) and not is_tokenizer_file(name)

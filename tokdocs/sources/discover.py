"""Finds the models under a specs folder, or behind a command line's SOURCE."""

import logging
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from tokdocs import limits
from tokdocs.decoding import decode, read_bytes
from tokdocs.errors import InputError, Problem, bad_input, shown_path
from tokdocs.sources.files import (
    SPEC_NAMES,
    TEMPLATES_FOLDER,
    YAML_SUFFIXES,
    entries,
    has_standard_name,
    is_excluded,
    is_file,
    is_model_file,
    is_tokenizer_file,
    lone_stem,
    starts_like_tokens,
)
from tokdocs.spec import Spec, read_spec
from tokdocs.text import printable

log = logging.getLogger("tokdocs")

_SITE_CONFIGS = ("mkdocs", "properdocs")
_TOOL_FOLDERS = ("node_modules", "__pycache__", TEMPLATES_FOLDER)
_NAMES_A_SOURCE = re.compile(r"""(^|[{,]) *["']?(path|hub)["']? *:""", re.MULTILINE)


@dataclass
class Discovery:
    """The models found, and the problems that kept others from being found."""

    specs: list[Spec] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    guessed: set[str] = field(default_factory=set)
    """Names of lone files that may turn out to be no token files, which is then no error."""


def source_spec(source: str | os.PathLike[str]) -> Spec:
    """The one model that a file, a folder or `hf:OWNER/NAME[@REVISION]` stands for."""
    if isinstance(source, str) and source.startswith("hf:"):
        repo, _, revision = source.removeprefix("hf:").partition("@")
        return Spec(repo.rpartition("/")[2], hub=repo, revision=revision or None)
    path = Path(source)
    if path.is_dir():
        return _folder_spec(path)
    if not path.exists() and not path.is_symlink():
        hint = " For a Hub model write hf:OWNER/NAME." if len(path.parts) == 2 else ""
        raise bad_input(path, f"no such file or folder.{hint}")
    if path.name in SPEC_NAMES:
        return _folder_spec(path.parent)
    if path.suffix.lower() in YAML_SUFFIXES:
        return _yaml_spec(path, entries(path.parent))
    return _lone_spec(path)


def source_specs(sources: Iterable[str]) -> Discovery:
    """Like `source_spec`, but a folder that is no model stands for all the models under it."""
    found = Discovery()
    for source in dict.fromkeys(sources):
        try:
            path, under = Path(source), Discovery()
            if path.is_dir() and not _is_model_folder(entries(path)):
                under = discover(path)
            found.specs += under.specs if under.specs or under.problems else [source_spec(source)]
            found.problems += under.problems
            found.guessed |= under.guessed
        except InputError as error:
            found.problems += error.problems
    # Sources cannot be renamed as specs can, so namesakes go by where they are.
    counts = Counter(spec.name.casefold() for spec in found.specs)
    found.specs = [
        replace(spec, name=_long_name(spec)) if counts[spec.name.casefold()] > 1 else spec
        for spec in found.specs
    ]
    return found


def _long_name(spec: Spec) -> str:
    if spec.path is None:
        return f"{spec.hub}{f'@{spec.revision}' if spec.revision else ''}"
    return "/".join(Path(shown_path(spec.path)).parts[-3:]).lstrip("/")


def discover(root: Path, skip: Collection[Path] = ()) -> Discovery:
    """Every model under the folder, by name. `skip` holds paths that are no specs."""
    if not root.is_dir():
        cause = "the specs folder does not exist. Create it, or set `specs_dir` in mkdocs.yml."
        return Discovery(problems=[Problem(root, cause)])
    search = _Search(root, {path.resolve() for path in skip})
    search.visit(root, ())
    found = search.found
    # A file or folder that a YAML's `path` leads to is that model, not a second one.
    pointed = {s.path.resolve() for s in found.specs if s.path and ("path",) in s.lines}
    found.specs = sorted(
        (s for s in found.specs if s.file or not s.path or s.path.resolve() not in pointed),
        key=lambda spec: spec.name.casefold(),
    )
    return found


@dataclass
class _Search:
    root: Path
    seen: set[Path]
    found: Discovery = field(default_factory=Discovery)
    repository: bool = False
    """Whether the root is itself a model, and so may hold any unrelated file."""

    def visit(self, folder: Path, exclude: tuple[str, ...], in_model: bool = False) -> None:
        if folder != self.root and folder.resolve() in self.seen:
            return
        above = {folder.resolve()} - self.seen
        self.seen |= above  # only while below it: two links to one folder are two models
        try:
            self._visit(folder, exclude, in_model)
        except InputError as error:
            self.found.problems += error.problems
        self.seen -= above

    def _visit(self, folder: Path, exclude: tuple[str, ...], in_model: bool) -> None:
        inside = entries(folder)
        if any(path.name == "pyvenv.cfg" for path in inside):
            return
        described = folder != self.root and _sidecar(folder) is not None
        if is_model := described or _is_model_folder(inside, is_root=folder == self.root):
            spec = _folder_spec(folder)
            self.found.specs.append(spec)
            exclude += tuple(f"{folder.as_posix()}/{pattern}" for pattern in spec.exclude)
            self.repository |= folder == self.root
            in_model |= folder != self.root
        inside = [path for path in inside if not is_excluded(path.as_posix(), exclude)]
        if not in_model:
            for path in self._lone_files(inside, is_model):
                self._add(path, inside)
        for path in inside:
            if path.is_dir() and path.name not in _TOOL_FOLDERS:
                self.visit(path, exclude, in_model)

    def _lone_files(self, inside: list[Path], is_model: bool) -> Iterator[Path]:
        for path in inside:
            if not is_file(path) or path.name in SPEC_NAMES or path.resolve() in self.seen:
                continue
            if path.suffix.lower() in YAML_SUFFIXES:
                if path.stem in _SITE_CONFIGS:
                    continue
                if _points(path) or not (self.repository or _beside(path, inside)):
                    yield path
            elif lone_stem(path.name) and not (
                is_model_file(path.name) and (is_model or not is_tokenizer_file(path.name))
            ):
                doubtful = self.repository or path.suffix.lower() == ".txt"
                if not doubtful or starts_like_tokens(path):
                    yield path
                elif not self.repository:
                    log.info("Passed over %s: no token file", printable(shown_path(path)))

    def _add(self, path: Path, inside: list[Path]) -> None:
        try:
            is_yaml = path.suffix.lower() in YAML_SUFFIXES
            spec = _yaml_spec(path, inside) if is_yaml else _lone_spec(path)
        except InputError as error:
            self.found.problems += error.problems
            return
        self.found.specs.append(spec)
        if spec.file is None and path.suffix.lower() == ".json" and not is_model_file(path.name):
            self.found.guessed.add(spec.name)


def _is_model_folder(inside: list[Path], is_root: bool = False) -> bool:
    """In the specs folder itself, `a.gguf` and `b.tiktoken` are lone files: a model each."""
    names = [path.name for path in inside if not path.is_dir()]
    makes_model = has_standard_name if is_root else is_tokenizer_file
    return any(name in SPEC_NAMES or makes_model(name) for name in names)


def _sidecar(path: Path) -> Path | None:
    """The NAME.yml that describes the file or folder next to it."""
    stem = path.name if path.is_dir() else lone_stem(path.name) or path.stem
    candidates = (path.parent / f"{stem}{suffix}" for suffix in YAML_SUFFIXES)
    return next((file for file in candidates if file.is_file() and not _points(file)), None)


def _points(file: Path) -> bool:
    """Whether the YAML has `path` or `hub`, and so describes no neighbour."""
    text = decode(read_bytes(file, limits.YAML_BYTES), errors="replace")
    return bool(_NAMES_A_SOURCE.search(text))


def _beside(file: Path, inside: list[Path]) -> Path | None:
    named = (p for p in inside if (p.name if p.is_dir() else lone_stem(p.name)) == file.stem)
    return next(named, None)


def _yaml_spec(file: Path, inside: list[Path]) -> Spec:
    return read_spec(file, file.stem, _beside(file, inside))


def _lone_spec(path: Path) -> Spec:
    name = lone_stem(path.name) or path.stem
    sidecar = _sidecar(path)
    return read_spec(sidecar, name, path) if sidecar else Spec(name, path)


def _folder_spec(folder: Path) -> Spec:
    absolute = Path(os.path.abspath(folder))  # noqa: PTH100 (a link keeps its own name)
    name = absolute.name or "model"
    if absolute.parent.name == "snapshots" and absolute.parent.parent.name.startswith("models--"):
        name = absolute.parent.parent.name.rpartition("--")[2]
    files = [folder / own for own in SPEC_NAMES if (folder / own).is_file()]
    if sidecar := _sidecar(absolute):
        files.append(sidecar)
    if len(files) > 1:
        raise bad_input(files[0], f"{shown_path(files[1])} describes this model too. Keep one.")
    return read_spec(files[0], name, folder) if files else Spec(name, folder)

"""Loads and checks many models, and reports every unusable one at once."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tokdocs.base import limits
from tokdocs.base.errors import InputError, NotATokenFileError, Problem, shown_path, suggestion
from tokdocs.base.logs import with_progress as with_progress
from tokdocs.base.repeats import many_models
from tokdocs.base.token_text import printable, quoted
from tokdocs.formats.shipped import read_shipped
from tokdocs.meaning.lexicon import Lexicon, load_lexicon
from tokdocs.model import Model
from tokdocs.model.spec import Spec
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.project.jobs import Job, Loaded, load, load_all
from tokdocs.project.loading import read_parent
from tokdocs.sources.discover import Discovery, discover
from tokdocs.sources.ignored import GitIgnores
from tokdocs.sources.locate import Located, locate
from tokdocs.sources.named import source_specs

if TYPE_CHECKING:  # loading one model needs neither the checks nor MkDocs
    from tokdocs.checks import Report
    from tokdocs.project.settings import Settings

log = logging.getLogger("tokdocs")


@dataclass(frozen=True)
class Project:
    """Models by name, each with its findings."""

    loaded: Mapping[str, Loaded]
    unreadable: frozenset[str] = frozenset()
    """Models that were left out, where the caller allowed that."""
    merge_base: str | None = None
    """The git commit that was read, if it is earlier than the revision that was asked for."""

    @cached_property
    def models(self) -> Mapping[str, Model]:
        """Each model, by name."""
        return {name: one.model for name, one in self.loaded.items()}

    @cached_property
    def reports(self) -> Mapping[str, Report]:
        """Each model's findings, by its name."""
        return {name: one.report for name, one in self.loaded.items()}


class ModelCache:
    """Loaded models by the content of their files, for as long as one process lives."""

    def __init__(self) -> None:
        self._current: dict[str | None, Loaded] = {}
        self._previous: dict[str | None, Loaded] = {}

    def age(self) -> None:
        """Start a new build, and forget what the last one did not use."""
        if self._current:
            self._previous, self._current = self._current, {}

    def get(self, key: str | None) -> Loaded | None:
        """The model stored under this key, in this build or the last."""
        loaded = self._current.get(key) or self._previous.get(key)
        return loaded and self.put(key, loaded)

    def put(self, key: str | None, loaded: Loaded) -> Loaded:
        """Keep the model through the next build, if it has a key."""
        if key:
            self._current[key] = loaded
        return loaded


def load_project(settings: Settings, cache: ModelCache | None = None) -> Project:
    """Every model of the project."""
    return load_models(find_models(settings), load_lexicon(settings.lexicon), cache)


def find_models(settings: Settings) -> Discovery:
    """The specs under the project's specs folder, or in its list of sources."""
    sources, specs_dir = settings.sources, settings.specs_dir
    ignores = None if settings.local_only else GitIgnores(settings.root)
    if sources:
        found = source_specs(sources, settings.skip, settings.root, ignores)
        if specs_dir.is_dir() and not any(Path(s).is_relative_to(specs_dir) for s in sources):
            log.info("Passed over %s: it is not among `sources`", printable(shown_path(specs_dir)))
    elif ignores and not settings.names_specs_dir and specs_dir in ignores.under(specs_dir):
        cause = "git ignores this folder. To publish it anyway, set `specs_dir: specs`."
        found = Discovery(problems=[Problem(specs_dir, cause)])
    else:
        found = discover(specs_dir, settings.skip, settings.root, ignores)
    orphans = _missing_parents(found.specs, [spec.name for spec in found.specs])
    if sources:  # a model may well be shown without its parent
        for orphan in orphans:
            log.info("%s", orphan)
    elif not found.problems:  # else the parent may be a model whose YAML is broken
        found.problems += orphans
    if settings.local_only:
        found.specs = [spec._replace(local_only=True) for spec in found.specs]
    return found


@many_models()
def load_models(
    found: Discovery,
    lexicon: Lexicon,
    cache: ModelCache | None = None,
    run: Callable[[Model], object] | None = None,
    *,
    is_revision: bool = False,
    on_load: Callable[[Loaded], None] = lambda _: None,
) -> Project:
    """The models that were found. An unusable one is an error, except at an earlier revision.

    `run` is called in the process that loads a model. `on_load` is called here, while others load.
    """
    problems = list(found.problems)
    loaded: dict[str, Loaded] = {}
    unreadable = set()
    by_address: dict[str, Spec] = {}
    by_name = {s.name: s for spec in found.specs for s in spec.ancestors}
    by_name |= {spec.name: spec for spec in found.specs}
    specs = [spec.with_ancestors(by_name.get) for spec in found.specs]
    results = _results(specs, lexicon, cache or ModelCache(), run, is_revision=is_revision)
    with closing(results):  # if `on_load` raises, that ends the other processes
        for spec, result in zip(with_progress(specs, "Read"), results, strict=True):
            if isinstance(result, InputError):
                if isinstance(result, NotATokenFileError) and spec.name in found.guessed:
                    log.info("Passed over %s: not a token file", _shown(spec))
                else:
                    problems += result.problems
                    unreadable.add(spec.name)
                continue
            if (first := by_address.setdefault(spec.slug.casefold(), spec)) is not spec:
                problems.append(_clash(spec, first))
            loaded[spec.name] = result
            for warning in () if is_revision else result.model.warnings:
                log.warning("%s", warning._replace(where=spec.where))
            if not problems:
                on_load(result)
    if problems and not is_revision:
        raise InputError(*problems)
    return Project(loaded, frozenset(unreadable))


def _clash(spec: Spec, first: Spec) -> Problem:
    """The problem of a model whose address an earlier one has."""
    same = first.name.casefold() == spec.name.casefold()
    clash = (
        f"are both named {quoted(spec.name)}" if same else f"would both be at models/{spec.slug}/"
    )
    cause = f"this model and {_shown(first)} {clash}. Rename one, or use `exclude`."
    return Problem(spec.path or spec.where, cause)


def _results(
    specs: Sequence[Spec],
    lexicon: Lexicon,
    cache: ModelCache,
    run: Callable[[Model], object] | None,
    *,
    is_revision: bool,
) -> Generator[Loaded | InputError, None, None]:
    """What each spec gives, in order."""
    parents: dict[Path | str, Tokenizer] = {}

    def known_or_job(spec: Spec) -> Loaded | InputError | Job:
        try:
            located = locate(spec)
            parent = read_parent(located, parents)
            digest = _content_key(located, lexicon, parent)
        except InputError as error:
            return error
        return cache.get(digest) or Job(located, lexicon, parent, run, digest)

    items = list(map(known_or_job, specs))
    jobs = [item for item in items if isinstance(item, Job)]
    # A revision's files are in a scratch folder, and only this process can fetch them.
    with closing(results := (load(job) for job in jobs) if is_revision else load_all(jobs)):
        for item in items:
            if not isinstance(item, Job):
                yield item
            elif isinstance(result := next(results), Loaded):
                yield cache.put(item.digest, result)
            else:
                yield result


def _content_key(located: Located, lexicon: Lexicon, parent: Tokenizer | None) -> str | None:
    """A digest of the model's input. It has no paths, so a revision can equal the work tree."""
    spec, files, commit, beside, withheld, listing = located
    identity = spec.name, spec.hub_name, commit, withheld, lexicon.digest, parent and parent.digest
    digest = hashlib.sha256(repr(identity).encode())
    shipped = read_shipped([*files, *beside], listing)  # weights count by their header
    digest.update(ascii(shipped).encode())
    notes = [(f"{s.name}/{s.file.name}", s.file) for s in (spec, *spec.ancestors) if s.file]
    for name, path in [*files, *notes]:
        try:
            if path.stat().st_size > limits.FILE_BYTES:
                return None  # a GGUF with its weights: reading its metadata again is cheaper
            with path.open("rb") as stream:
                digest.update(ascii(name).encode() + hashlib.file_digest(stream, "sha256").digest())
        except OSError:
            return None
    return digest.hexdigest()


def _missing_parents(specs: Sequence[Spec], names: Sequence[str]) -> Iterator[Problem]:
    for spec in specs:
        others = [name for name in names if name != spec.name] if spec.parent else []
        if spec.parent and spec.parent not in others:
            hint = suggestion(spec.parent, others) or " Add it, for instance with a `hub:` spec."
            cause = f"the parent {quoted(spec.parent)} is not another model of this project.{hint}"
            yield spec.problem(cause, "parent")


def _shown(spec: Spec) -> str:
    where = spec.path or spec.where
    return printable(shown_path(where) if isinstance(where, Path) else where)

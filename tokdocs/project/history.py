"""A project's models as they were at a git revision."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from tokdocs.base.errors import InputError
from tokdocs.base.logs import unlogged
from tokdocs.base.paths import normal_path, real_path, try_path_test, work_tree_around
from tokdocs.meaning.lexicon import Lexicon, load_lexicon
from tokdocs.project import ModelCache, Project, load_models
from tokdocs.project.loading import with_nearby_parents
from tokdocs.project.settings import Settings
from tokdocs.sources.discover import Discovery, discover
from tokdocs.sources.files import SPEC_NAMES, model_files
from tokdocs.sources.git import Commit
from tokdocs.sources.ignored import GitIgnores
from tokdocs.sources.named import Source, is_hub_name, source_specs
from tokdocs.sources.revision import NotInCloneError, Revision


def load_base(
    settings: Settings, ref: str, cache: ModelCache | None = None, sources: Sequence[str] = ()
) -> Project:
    """The project's models, or these sources, where the branch left the revision.

    A model that was broken there is left out, so that the change that repairs it can pass.
    """
    project = None if sources else settings.root
    # Without `..`, since the working folder may not have existed at the revision.
    named = [s if is_hub_name(s) else normal_path(Path(s)) for s in sources or settings.sources]
    paths = [source for source in named if isinstance(source, Path)]
    first = next(iter(paths), settings.root) if named else settings.specs_dir
    tip = Commit.find(_repository_folder(settings.root, first), ref)
    commit = tip.merge_base() if settings.merge_base else tip
    with (
        TemporaryDirectory(prefix="tokdocs-") as scratch,
        closing(Revision(commit, Path(scratch))) as revision,
    ):
        try:
            with unlogged():  # messages about skipped files would seem to be about the work tree
                found = _models_at(revision, settings, named, project)
            # Skipping a file that was not fetched would hide its changes.
            files = (model_files(s.path, s.exclude, s.ignored) for s in found.specs if s.path)
            revision.require_content([file.path for file in chain.from_iterable(files)])
            base = load_models(found, _lexicon_at(revision, settings), cache, is_revision=True)
        except NotInCloneError as error:
            raise InputError(*error.problems) from error
    broken = {name for problem in found.problems for name in _names(Path(problem.where))}
    return replace(
        base,
        unreadable=base.unreadable | (broken - base.models.keys()),
        merge_base=None if commit.id == tip.id else commit.id,
    )


def _lexicon_at(revision: Revision, settings: Settings) -> Lexicon:
    """The lexicon as it was, so that an edit to it is a change. Today's, if it was broken."""
    try:
        return load_lexicon(path for path in map(revision.path, settings.lexicon) if path.exists())
    except InputError:
        return load_lexicon(settings.lexicon)


def _models_at(
    revision: Revision, settings: Settings, sources: Sequence[Source], project: Path | None
) -> Discovery:
    skip = list(map(revision.path, settings.skip))
    ignores = GitIgnores(project) if project else None
    if sources:
        then = (revision.path(s) if isinstance(s, Path) else s for s in sources)
        present = (s for s in then if not isinstance(s, Path) or try_path_test(s.exists))
        found = source_specs(present, skip, project, ignores)
        return found if project else with_nearby_parents(found)
    specs_dir = revision.path(settings.specs_dir)
    return discover(specs_dir, skip, project, ignores) if specs_dir.is_dir() else Discovery()


def _repository_folder(root: Path, specs: Path) -> Path:
    """A folder of the repository to read: the project's, unless the specs lie outside it."""
    real = real_path(specs)
    if real.is_relative_to(root.resolve()) and work_tree_around(root):
        return root
    return next(folder for folder in (real, *real.parents) if folder.is_dir())


def _names(where: Path) -> tuple[str, ...]:
    """The possible names of the model that this file or folder belongs to."""
    return (where.parent.name,) if where.name in SPEC_NAMES else (where.name, where.stem)

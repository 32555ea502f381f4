"""The project as it was at a git revision."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.project import ModelCache, Project, load_models
from tokdocs.settings import Settings
from tokdocs.sources.discover import Discovery, discover, source_specs
from tokdocs.sources.files import SPEC_NAMES
from tokdocs.sources.git import Revision
from tokdocs.spec import Spec


def load_base(
    settings: Settings, ref: str, cache: ModelCache | None = None, sources: Sequence[str] = ()
) -> Project:
    """The project's models, or these sources, at the revision.

    A model that was broken there is left out, since mending it must not fail.
    """
    with TemporaryDirectory(prefix="tokdocs-") as scratch:
        revision = Revision.find(settings.root, ref, Path(scratch).resolve())
        if sources:
            found = source_specs(
                source if source.startswith("hf:") else str(revision.copy(Path(source).absolute()))
                for source in sources
            )
        else:
            specs_dir = revision.copy(settings.specs_dir)
            skip = [revision.mirror(path) for path in settings.skip]
            found = discover(specs_dir, skip) if specs_dir.is_dir() else Discovery()
        found.specs = [_within(revision, spec) for spec in found.specs]
        project = load_models(found, load_lexicon(settings.lexicon), cache, lenient=True)
    broken = (Path(problem.where) for problem in found.problems)
    names = {file.parent.name if file.name in SPEC_NAMES else file.stem for file in broken}
    return replace(project, unreadable=project.unreadable | names)


def _within(revision: Revision, spec: Spec) -> Spec:
    """An absolute `path` leads into the work tree, where the new files are."""
    if spec.path and not spec.path.is_relative_to(revision.scratch):
        return replace(spec, path=revision.mirror(spec.path))
    return spec

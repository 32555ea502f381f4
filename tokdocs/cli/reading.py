"""The commands that read models and print a result: show, notes, check and diff."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from tokdocs.base.errors import InputError, bad_input
from tokdocs.base.logs import with_progress
from tokdocs.base.repeats import many_models
from tokdocs.base.token_text import printable
from tokdocs.base.wording import counted
from tokdocs.cli.common import (
    SOURCE,
    config_option,
    format_option,
    optional_settings,
    project_settings,
    write,
)
from tokdocs.reports.terminal import Terminal

if TYPE_CHECKING:
    from tokdocs.checks import Severity
    from tokdocs.model import Model
    from tokdocs.project.settings import Settings

log = logging.getLogger("tokdocs")

# Repeated here, so that the help need not import the model.
CATEGORIES = ("control", "task", "modality", "reserved", "punctuation", "emoji", "other")

_merge_base_option = click.option(
    "--merge-base/--no-merge-base",
    default=None,
    help="Compare with the last commit that this branch shares with --base (the default), or with "
    "the latest commit of --base.",
)


def _with_merge_base(settings: "Settings", choice: bool | None) -> "Settings":
    return settings if choice is None else settings._replace(merge_base=choice)


_category_option = click.option(
    "--category",
    "categories",
    type=click.Choice(CATEGORIES),
    multiple=True,
    help="Only the tokens of this category. Repeat it for several.",
)
_new_option = click.option(
    "--new", is_flag=True, help="Only the tokens that the model adds to its parent or its family."
)


def _selected(
    source: str, config_file: Path | None, categories: tuple[str, ...], new: bool
) -> tuple["Model", set[str] | None]:
    """The model, and the texts of the tokens that the options select, unless that is all."""
    from tokdocs import api
    from tokdocs.compare.lineage import new_tokens
    from tokdocs.project.loading import read_model
    from tokdocs.sources.locate import locate

    model = api.load(source, lexicon=optional_settings(config_file).lexicon)
    only = {t.text for name in categories or CATEGORIES for t in model.by_category.get(name, ())}
    if new:
        spec = model.spec
        if spec.parent and not spec.ancestors:
            raise InputError(spec.problem("--new needs this parent, which is not here.", "parent"))
        parent = read_model(locate(spec.ancestors[0]), model.lexicon) if spec.parent else None
        base, added, is_certain = new_tokens(model, parent)
        if not base:
            cause = "--new needs a parent or a known family. Set `parent` in the model's YAML."
            raise bad_input(spec.where, cause)
        doubt = "" if is_certain else ", of which tokdocs may not know every token"
        log.info("%s", printable(f"It adds {counted(len(added), 'token')} to {base}{doubt}."))
        only &= added
    return model, only if categories or new else None


@click.command()
@click.argument("source", type=SOURCE)
@_category_option
@_new_option
@format_option("table", "json", "csv", "markdown")
@config_option
def show(
    source: str, categories: tuple[str, ...], new: bool, output: str, config_file: Path | None
) -> None:
    """List one model's tokens, with their IDs and descriptions."""
    from tokdocs.reports import as_json
    from tokdocs.reports.markdown import model_markdown
    from tokdocs.reports.table import model_table
    from tokdocs.reports.tokens import model_csv, model_record

    model, only = _selected(source, config_file, categories, new)
    if output == "json":
        write(as_json(model_record(model, only)))
    elif output == "table":
        write(model_table(model, Terminal.of(sys.stdout), only))
    else:
        write(model_csv(model, only) if output == "csv" else model_markdown(model, only))


@click.command()
@click.argument("source", type=SOURCE)
@_category_option
@_new_option
@config_option
def notes(source: str, categories: tuple[str, ...], new: bool, config_file: Path | None) -> None:
    """Print tokdocs' inferred descriptions as YAML.

    It covers each token that neither you, the maker nor the files describe. Correct the entries,
    and copy them into the model's YAML.
    """
    from tokdocs.reports.notes import notes_yaml, undescribed

    model, only = _selected(source, config_file, categories, new)
    if rows := undescribed(model, only):
        write(notes_yaml(model, rows))
    else:
        which = "token" if only is None else "such token"
        log.info("Every %s of %s has a description.", which, printable(model.name))


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=SOURCE)
@click.option("--base", metavar="REF", help="Report only findings that this git revision lacks.")
@_merge_base_option
@click.option(
    "--data",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE.jsonl",
    help="Also check one model's training data: rows with `messages`, `conversations` or `text`.",
)
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "note", "never"]),
    default="error",
    show_default=True,
    help="Exit with 1 on a finding of this level or worse.",
)
@format_option("text", "json", "github", "sarif")
@config_option
def check(
    sources: tuple[str, ...],
    base: str | None,
    merge_base: bool | None,
    data: Path | None,
    fail_on: "Severity | Literal['never']",
    output: str,
    config_file: Path | None,
) -> None:
    """Look for faults in models' token files.

    Without a SOURCE, it checks every model of the project.
    """
    from tokdocs.meaning.lexicon import load_lexicon
    from tokdocs.project import ModelCache, load_models, load_project
    from tokdocs.project.loading import with_nearby_parents
    from tokdocs.reports.findings import all_findings, findings_github, findings_json, findings_text
    from tokdocs.reports.sarif import findings_sarif
    from tokdocs.sources.named import source_specs

    settings = optional_settings(config_file) if sources else project_settings(config_file)
    cache = ModelCache() if base else None
    if sources:
        specs = with_nearby_parents(source_specs(sources, settings.skip))
        project = load_models(specs, load_lexicon(settings.lexicon), cache)
    else:
        project = load_project(settings, cache)
    reports = dict(project.reports)
    if base:
        from tokdocs.changes.differ import new_findings
        from tokdocs.project.history import load_base

        earlier = load_base(_with_merge_base(settings, merge_base), base, cache, sources)
        reports = new_findings(earlier, project)
        if known := len(all_findings(project.reports)) - len(all_findings(reports)):
            note = f"Left out {counted(known, 'finding')} that {base} has too."
            log.info("%s", printable(note))
    if data:
        from tokdocs.checks.data import with_data
        from tokdocs.formats.datasets import file_rows

        if len(project.models) != 1:
            found = counted(len(project.models), "model")
            raise click.UsageError(f"--data needs one model, and there are {found}. Name one.")
        ((name, model),) = project.models.items()
        reports[name] = with_data(model, reports[name], file_rows(data), data)

    for_programs = {"json": findings_json, "github": findings_github, "sarif": findings_sarif}
    if output == "text":
        write(findings_text(reports, Terminal.of(sys.stdout)))
    else:
        write(for_programs[output](reports))
    if fail_on != "never" and any(found.reaches(fail_on) for found in all_findings(reports)):
        raise SystemExit(1)


@click.command()
@click.argument("old", required=False, type=SOURCE)
@click.argument("new", required=False, type=SOURCE)
@click.option("--base", metavar="REF", help="Compare the project's models with this git revision.")
@_merge_base_option
@click.option(
    "--fail-on",
    type=click.Choice(["breaking", "any", "never"]),
    default="never",
    show_default=True,
    help="Exit with 1 if there is a breaking change, or any change but to documentation.",
)
@format_option("text", "json", "markdown")
@config_option
@many_models()
def diff(
    old: str | None,
    new: str | None,
    base: str | None,
    merge_base: bool | None,
    fail_on: str,
    output: str,
    config_file: Path | None,
) -> None:
    """Say what changed, and whether it breaks checkpoints.

    Give two sources as OLD and NEW, or give --base to compare the project with a git revision.
    """
    from tokdocs import api
    from tokdocs.changes import Kind
    from tokdocs.changes.differ import diff_projects
    from tokdocs.project import ModelCache, load_project
    from tokdocs.project.history import load_base
    from tokdocs.reports.changes import diff_json, diff_markdown, diff_text

    if old and new and not base:
        lexicon = optional_settings(config_file).lexicon
        was, now = (api.load(name, lexicon=lexicon) for name in with_progress([old, new], "Read"))
        found = api.diff(was, now)
    elif base and not old:
        settings, cache = project_settings(config_file), ModelCache()
        project = load_project(settings, cache)
        earlier = load_base(_with_merge_base(settings, merge_base), base, cache)
        found = diff_projects(earlier, project)
    else:
        raise click.UsageError("Give either OLD and NEW, or --base REF.")
    if output == "text":
        write(diff_text(found, Terminal.of(sys.stdout)))
    else:
        write(diff_json(found) if output == "json" else diff_markdown(found))
    is_changed = any(change.kind is not Kind.DOCS for change in found.changes)
    if (fail_on == "breaking" and found.breaking) or (fail_on == "any" and is_changed):
        raise SystemExit(1)

"""Turns a project into pages and files. The plugin and `tokdocs export` both publish these."""

import logging
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, ParamSpec, TypeVar

from tokdocs.base.errors import bad_input, shown_path
from tokdocs.base.repeats import many_models
from tokdocs.base.token_text import printable
from tokdocs.base.wording import counted, listed
from tokdocs.changes import Change, Diff
from tokdocs.changes.differ import diff_projects
from tokdocs.checks import CHECKS, Report
from tokdocs.checks.ignores import FORMER_NAMES
from tokdocs.compare.lineage import lineages, new_tokens
from tokdocs.meaning.lexicon import Lexicon, load_lexicon
from tokdocs.model import Model
from tokdocs.project import ModelCache, Project, find_models, load_models, with_progress
from tokdocs.project.families import PREFIX, family_models
from tokdocs.project.history import load_base
from tokdocs.project.jobs import Loaded
from tokdocs.project.settings import Settings
from tokdocs.run import classes, engine
from tokdocs.run.store import stored
from tokdocs.site import compare_pages as comparing
from tokdocs.site import site_pages
from tokdocs.site.catalogue import catalogue_file, schema_files, vocabulary_files
from tokdocs.site.change_pages import changes_page, parent_page
from tokdocs.site.comparison import (
    DOCUMENTED,
    Comparison,
    by_any_name,
    companions,
    glance,
    named_sets,
)
from tokdocs.site.details import linked_names
from tokdocs.site.menu import models_file
from tokdocs.site.model_pages import Relations, model_files, model_pages, overview_page
from tokdocs.site.playground import playground_files
from tokdocs.site.render import ASSETS, Page, Renderer
from tokdocs.site.runs import TokenizerRun, run_model
from tokdocs.site.view import FamilyView, View, Views
from tokdocs.sources.discover import Discovery

log = logging.getLogger("tokdocs")

Arguments = ParamSpec("Arguments")
Part = TypeVar("Part")
_ModelParts = tuple[list[Page], dict[str, bytes]]


class Site(NamedTuple):
    """Everything to publish, with paths below the prefix."""

    pages: list[Page]
    files: dict[str, bytes]
    views: Views
    renderer: Renderer
    families: Views
    """The built-in families, unless they are turned off."""
    glance: Comparison | None
    """A short comparison for a front page."""
    ties: Mapping[str, Relations]
    diff: Diff | None
    """The changes since `base_ref`."""

    @property
    def known(self) -> Views:
        """The models and the families, by each name that an author may call them."""
        return by_any_name(self.views, self.families)

    def home(self) -> Page:
        """The front page of a site that has none of its own."""
        if len(self.views) == 1:
            ((name, view),) = self.views.items()
            return overview_page(self.renderer, view, self.ties[name], "")
        return self.renderer.page("home.html", "", "Models", views=self.views, glance=self.glance)


class _Parts:
    """Results kept between builds. Models, views and renderers are equal only to themselves."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._wanted: set[Hashable] = set()

    def get(
        self,
        name: Hashable,
        make: Callable[Arguments, Part],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Part:
        """Call `make`, unless it was last called under this name with equal arguments."""
        key = make, name
        # The order of a mapping's items shows on the pages.
        given = [list(a.items()) if isinstance(a, dict) else a for a in (*args, kwargs)]
        if key not in self._kept or self._kept[key][0] != given:
            self._kept[key] = given, make(*args, **kwargs)
        self._wanted.add(key)
        part: Part = self._kept[key][1]
        return part

    def forget_unused(self) -> None:
        """Drop the parts that nothing has asked for since this was last called."""
        self._kept = {key: self._kept[key] for key in self._wanted}
        self._wanted = set()


class Builder:
    """Builds a site again and again, redoing only the parts whose input changed."""

    def __init__(self) -> None:
        self._models = ModelCache()
        self._renderer: Renderer | None = None
        self._lexicon: Lexicon | None = None
        self._parts = _Parts()

    @many_models()
    def build(self, settings: Settings, found: Discovery | None = None) -> Site:
        """The site for the project as it is now. A caller that has found its models passes them."""
        if settings.templates_dir and not settings.templates_dir.is_dir():
            raise bad_input(
                "`templates_dir`", f"{shown_path(settings.templates_dir)} is not a folder."
            )
        self._models.age()
        lexicon = load_lexicon(settings.lexicon)
        renderer = Renderer(
            settings.templates_dir,
            directory_urls=settings.directory_urls,
            author_advice=settings.author_advice,
        )
        if self._renderer is None or self._renderer.digest != renderer.digest:
            self._renderer = renderer
        if self._lexicon is None or self._lexicon.digest != lexicon.digest:
            self._lexicon = lexicon
        renderer, shown = self._renderer, self._lexicon if settings.families else None

        def start_early(one: Loaded) -> None:
            """While other processes load the rest, make the parts that need no other model."""
            if shown:
                family_models(shown)
            if not (settings.base_ref or one.model.spec.parent):
                self._own_parts(renderer, one, Relations(new=new_tokens(one.model, None)))

        found = found or find_models(settings)
        project = load_models(found, lexicon, self._models, run_model, on_load=start_early)
        names = listed(map(printable, project.models), len(project.models))
        log.info("Publishing %s%s.", counted(len(project.models), "model"), names and f": {names}")
        base = load_base(settings, settings.base_ref, self._models) if settings.base_ref else None
        site = self._site(renderer, settings, project, base, shown)
        self._parts.forget_unused()
        return site

    def _site(
        self,
        renderer: Renderer,
        settings: Settings,
        project: Project,
        base: Project | None,
        lexicon: Lexicon | None,
    ) -> Site:
        part = self._parts.get
        in_details = (linked_names(model.spec) for model in project.models.values())
        settings = settings._replace(linked=settings.linked.union(*in_details))
        diff = diff_projects(base, project) if base else None
        views = {name: self._view(renderer, one) for name, one in project.loaded.items()}
        _free_tokenizers()
        families = self._families(renderer, settings, views, lexicon)
        related = {
            comparing.lineage_path(models): {model.name: views[model.name] for model in models}
            for models in lineages(list(project.models.values()))
        }
        pages = [
            renderer.page("index.html", "models/", "Models", "Every documented model.", views=views)
        ]
        files = dict([part(None, catalogue_file, views | families, renderer.suffix)])
        changes = diff.by_model if diff else {}
        all_ties = {}
        for view, ties, parent in _with_relations(views, families, related, changes):
            all_ties[view.name] = ties
            own_pages, own_files = self._own_parts(renderer, project.loaded[view.name], ties)
            pages += part(view.name, overview_page, renderer, view, ties, view.path), *own_pages
            files |= own_files
            if parent:
                pages.append(part(view.name, parent_page, renderer, view, ties, parent))

        pages += self._shared_pages(renderer, settings, views, families)
        pages += (
            part(path, comparing.lineage_page, renderer, found) for path, found in related.items()
        )
        if base and diff:
            ref = settings.base_ref or ""
            pages.append(changes_page(renderer, views, diff, ref, base.merge_base))
        files[f"{ASSETS}/models.json"] = models_file(views, {page.path for page in pages})
        files |= renderer.assets | vocabulary_files(views) | schema_files()
        files |= playground_files(views, renderer.assets)
        short = part(None, glance, views, families)
        return Site(pages, files, views, renderer, families, short, all_ties, diff)

    def _view(self, renderer: Renderer, one: Loaded) -> View:
        return self._parts.get(one.model.name, _view, renderer, one.model, one.report, one.run)

    def _own_parts(self, renderer: Renderer, one: Loaded, ties: Relations) -> _ModelParts:
        """A model's files, and the pages below its overview. Those link to no related model."""
        view, ties = self._view(renderer, one), ties._replace(lineage=None, family=None)
        return self._parts.get(view.name, _model_parts, renderer, view, ties, one.key)

    def _families(
        self, renderer: Renderer, settings: Settings, views: Views, lexicon: Lexicon | None
    ) -> dict[str, View]:
        """Every family. Those that the site shows or links to have a page."""
        models, part = family_models(lexicon) if lexicon else [], self._parts.get
        plain = {m.name: part(m.name, FamilyView, m, renderer.address, False) for m in models}
        shown = {name for category in DOCUMENTED for name in companions(views, plain, category)}
        shown.update(
            PREFIX + v.model.kinship.family.name for v in views.values() if v.model.kinship
        )
        shown.update(PREFIX + name for name in settings.linked)
        for found in named_sets(settings.compare, by_any_name(views, plain)):
            shown.update(found.members)
        return {
            name: part((name, "with page"), FamilyView, view.model, renderer.address, True)
            if settings.all_pages or name in shown
            else view
            for name, view in plain.items()
        }

    def _shared_pages(
        self, renderer: Renderer, settings: Settings, views: Views, families: Views
    ) -> Iterator[Page]:
        part = self._parts.get
        sets = named_sets(settings.compare, by_any_name(views, families))
        paths = {title: path for title, path, _ in sets}
        yield from part(
            None,
            comparing.compare_pages,
            renderer,
            views,
            families,
            "compare/",
            "Compare",
            paths,
        )
        for title, path, members in sets:
            yield from part(path, comparing.compare_pages, renderer, members, {}, path, title, {})
        shown = {name: view for name, view in families.items() if view.has_page}
        yield part(None, comparing.glossary_page, renderer, views, shown)
        if families:
            yield part(None, site_pages.families_page, renderer, families)
        yield from (part(n, site_pages.family_page, renderer, view) for n, view in shown.items())
        reports = (view.report for view in views.values())
        wanted = settings.linked | {f.rule for r in reports for f in (*r.findings, *r.ignored)}
        wanted |= {old for old, (name, _) in FORMER_NAMES.items() if name in wanted}
        checks = [name for name in (*CHECKS, *FORMER_NAMES) if settings.all_pages or name in wanted]
        yield part(None, site_pages.findings_page, renderer, views, checks)
        yield from (part(name, site_pages.check_page, renderer, name) for name in checks)
        yield from part(None, site_pages.tool_pages, renderer)


def _free_tokenizers() -> None:
    """End the sandboxes, which hold the last ones in memory."""
    engine.sandbox.close()
    classes.sandbox.close()


def _view(renderer: Renderer, model: Model, report: Report, run: TokenizerRun | None) -> View:
    run = run or run_model(model)  # it was first loaded as the base revision's
    if run.error:
        log.info("Cannot run the tokenizer of %s: %s", printable(model.name), run.error)
    return View(model, report, run, renderer.address)


def _with_relations(
    views: Views,
    families: Views,
    related: Mapping[str, Views],
    changes: Mapping[str, Sequence[Change]],
) -> Iterator[tuple[View, Relations, View | None]]:
    """Each model, with what its pages show of others, and with its parent."""
    lineage = {name: path for path, members in related.items() for name in members}
    for view in with_progress(list(views.values()), "Rendered"):
        parent = views.get(view.model.spec.parent or "")
        link = (parent.title, parent.url) if parent else None
        own = tuple(changes.get(view.name, ()))
        kinship = view.model.kinship
        family = families.get(PREFIX + kinship.family.name) if kinship else None
        new = new_tokens(view.model, parent.model if parent else None)
        ties = Relations(link, lineage.get(view.name), own, family.url if family else None, new)
        yield view, ties, parent


def _model_parts(renderer: Renderer, view: View, ties: Relations, model_key: object) -> _ModelParts:
    """The cache folder keeps them, unless they show the model's changes."""
    new = ties.new.base, sorted(ties.new.texts), ties.new.is_certain
    key = model_key, renderer.digest, ties.parent, new
    return stored(
        key if model_key and not ties.changes else None,
        lambda: (list(model_pages(renderer, view, ties)), model_files(view)),
    )

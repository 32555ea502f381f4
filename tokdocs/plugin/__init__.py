"""The MkDocs plugin: thin hooks around `tokdocs.site`.

MkDocs sees each generated page as an empty stub. Its HTML goes in at the last moment, so that
neither Markdown, the macros plugin nor the search index ever handles token text.
"""

import posixpath
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils.templates import TemplateContext

from tokdocs.base.errors import InputError
from tokdocs.base.logs import remarks_to
from tokdocs.base.text_files import write_whole
from tokdocs.base.token_text import printable
from tokdocs.plugin.pages import Stub, add_to_nav, nav_titles, with_checked_links
from tokdocs.plugin.serving import Serving
from tokdocs.project import find_models
from tokdocs.project.options import TokdocsConfig, settings_from
from tokdocs.project.settings import Settings
from tokdocs.site import Builder, Site, embeds, references
from tokdocs.site.export import exported_files, with_links
from tokdocs.site.inventory import INVENTORY, inventory
from tokdocs.site.render import SCRIPT, STYLESHEET

log = get_plugin_logger("tokdocs")


class TokdocsPlugin(BasePlugin[TokdocsConfig]):  # type: ignore[no-untyped-call]
    """Publishes a reference of the models under `specs_dir`."""

    def __init__(self) -> None:
        self._builder = Builder()
        self._serving = Serving()
        self._inventory: Path | None = None
        self._pages: list[str] = []
        self._settings: Settings
        self._site: Site
        self._files: Files

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        """Defining this hook keeps the instance, and so its caches, between rebuilds."""
        self._serving.dirty = dirty

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Read the models and render their pages."""
        root = Path(config.config_file_path or "mkdocs.yml").parent
        self._settings = settings = settings_from(root, self.config, config)
        self._inventory = Path(config.site_dir, settings.prefix, INVENTORY)
        self._pages = []
        self._inventory.unlink(missing_ok=True)  # until this build is finished
        with _as_plugin_error(), remarks_to(log.info, warn=log.warning):
            found = find_models(settings)
            self._serving.watch(settings, found)
            self._site = self._builder.build(with_links(settings, Path(config.docs_dir)), found)
        if (stylesheet := self._settings.prefix + STYLESHEET) not in config.extra_css:
            script = ExtraScriptValue(self._settings.prefix + SCRIPT)
            script.type = "module"
            config.extra_css.insert(0, stylesheet)  # first, so that the user's own rules win
            config.extra_javascript.append(script)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        """Add the stubs and data files, unless one would replace a file of the user's."""
        prefix, pages = self._settings.prefix, list(self._site.pages)
        for name in exported_files(Path(config.docs_dir), self._settings, self._site):
            if exported := files.get_file_from_path(name):
                files.remove(exported)
        taken = {
            file.dest_uri: file for file in files if file.inclusion is not InclusionLevel.EXCLUDED
        }
        if f"{prefix}index.html" not in taken:
            pages.append(self._site.home())
        generated = {f"{prefix}{page.path}index.md": page for page in pages}
        contents: dict[str, str | bytes] = dict.fromkeys(generated, "")
        contents.update((prefix + name, data) for name, data in self._site.files.items())
        clashes, titles = [], dict(nav_titles(config.nav))
        for name, content in contents.items():
            file = File.generated(
                config, name, content=content, inclusion=InclusionLevel.NOT_IN_NAV
            )
            if file.dest_uri in taken:
                clashes.append(
                    f"{taken[file.dest_uri].src_uri} and tokdocs both make {file.dest_uri}."
                )
                continue
            files.append(file)
            if name in generated:
                file.page = Stub(generated[name], titles.get(name), file, config)
        if clashes:
            advice = "Rename your file, or move tokdocs' pages with its `prefix` option."
            raise PluginError("\n".join([*clashes, advice]))
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        """Append tokdocs' links."""
        self._files = files
        stubs = (file.page for file in files if isinstance(file.page, Stub))
        add_to_nav(nav, {stub.generated.path: stub for stub in stubs})
        return nav

    @event_priority(-100)
    def on_page_context(
        self,
        context: TemplateContext,
        /,
        *,
        page: MkDocsPage,
        config: MkDocsConfig,
        nav: Navigation,
    ) -> TemplateContext:
        """After search indexing, put the real content in, or resolve an author's references."""
        self._pages.append(page.file.dest_uri)
        site, prefix = self._site, self._settings.prefix
        root = "../" * page.file.dest_uri.count("/") + quote(prefix)

        def warn(cause: str) -> None:
            log.warning(printable(f"{page.file.src_uri}: {cause}"))

        with _as_plugin_error():
            if isinstance(page, Stub):
                content = page.generated.html
            else:
                answer = partial(embeds.answer, site, root)
                content = references.resolve(page.content or "", answer, warn)
            content = embeds.with_token_links(site, root, content, warn)
            page.content = embeds.preview_banner(site, root, self._settings) + content
        page.content = with_checked_links(page, prefix, self._files, config)
        return context

    @event_priority(-1000)
    def on_post_page(self, output: str, /, *, page: MkDocsPage, config: MkDocsConfig) -> str:
        """Free a written page's content, which MkDocs would keep until the end."""
        if isinstance(page, Stub):
            page.content = ""
        return output

    @event_priority(-1000)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """After every other plugin, record that the build is finished."""
        site, prefix = Path(config.site_dir), self._settings.prefix
        names = [*self._pages, *(prefix + name for name in self._site.files)]
        sizes = {
            posixpath.relpath(f"/{name}", f"/{prefix}"): (site / name).stat().st_size
            for name in names
            if (site / name).is_file()  # MkDocs writes no page that comes out empty
        }
        write_whole(site / prefix / INVENTORY, inventory(sizes))

    def on_build_error(self, *, error: Exception) -> None:
        """A strict build can still fail after `on_post_build`."""
        if self._inventory:
            with suppress(OSError):
                self._inventory.unlink()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., object]
    ) -> LiveReloadServer:
        """Rebuild on a change to specs, templates or the lexicon, and show any failure."""
        self._serving.attach(server, config, self._banner)
        return server

    def on_shutdown(self) -> None:
        """Stop watching, and free the models: as Python ends, it would search them for garbage."""
        self._serving.close()
        self._builder = Builder()
        with suppress(AttributeError):  # the first build may have failed
            del self._site

    def _banner(self, failure: str) -> str:
        render = self._site.renderer.fragment
        try:
            return render("failure.html", "", failure=failure)
        except InputError:  # the user's own template may be the mistake
            return render("base/failure.html", "", failure=failure)


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs prints a `PluginError` without a traceback."""
    try:
        yield
    except InputError as error:
        raise PluginError(f"tokdocs cannot build the reference:\n{error}") from error

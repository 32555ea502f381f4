"""What the plugin adds to `mkdocs serve`: a watch on files, and a banner for a failed rebuild."""

import logging
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, BuildError, MkDocsException
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import get_plugin_logger
from mkdocs.utils import clean_directory

from tokdocs.base.paths import normal_path, try_path_test
from tokdocs.plugin.watcher import Watcher
from tokdocs.project.settings import Settings
from tokdocs.site.render import built_in_templates
from tokdocs.sources.discover import Discovery
from tokdocs.sources.git import git_output
from tokdocs.sources.named import is_hub_name

log = get_plugin_logger("tokdocs")

_GIT_REFS = ("HEAD", "refs", "packed-refs", "reftable")


class Serving:
    """One run of `mkdocs serve`."""

    def __init__(self) -> None:
        self.dirty = False
        self._watcher = Watcher()
        self._cleanup = ExitStack()
        self._site_paths: list[Path] = []
        """The docs folder and the config file, which MkDocs stops watching if they are removed."""
        self._input: tuple[Settings, Discovery]

    def watch(self, settings: Settings, found: Discovery) -> None:
        """Watch every path that the coming build will read, including those that are missing."""
        self._input = settings, found
        if not self._site_paths:
            return  # nothing is served
        roots = [Path(source) for source in settings.sources if not is_hub_name(source)]
        roots = roots if settings.sources else [settings.specs_dir]
        paths = [place for spec in found.specs for place in (spec.path, spec.file)]
        paths += found.links
        for problem in found.problems:
            paths += (problem.awaited, problem.where if isinstance(problem.where, Path) else None)
        others = [*filter(None, [settings.templates_dir]), built_in_templates(), *settings.lexicon]
        others += self._site_paths
        if settings.base_ref:  # a commit or a fetch can move the base
            asked = (part for name in _GIT_REFS for part in ("--git-path", name))
            refs = git_output(settings.root, "rev-parse", *asked).splitlines()
            others += (settings.root / path for path in refs)
        models = [*roots, *_unreached(roots, filter(None, paths), found.ignored)]
        self._watcher.watch(models, others, {*settings.skip, *found.ignored})

    def attach(
        self, server: LiveReloadServer, config: MkDocsConfig, banner: Callable[[str], str]
    ) -> None:
        """Have the server rebuild on a change, and survive a rebuild that fails."""
        scratch = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="tokdocs-")))
        (signal := scratch / "changes").touch()
        server.watch(str(signal))
        for path in filter(None, (config.docs_dir, config.config_file_path)):
            server.unwatch(path)  # or each change would be built twice
            self._site_paths.append(Path(path))
        self.watch(*self._input)
        self._watcher.start(signal)
        self._cleanup.callback(self._watcher.stop)
        site = _LastGoodSite(server, scratch / "site", banner, dirty=self.dirty)

        def rebuild() -> None:
            if not site.rebuild():
                self._watcher.watch_for_fix(self._input[0].root)

        server.builder = rebuild
        server.set_app(site.respond)

    def close(self) -> None:
        """Stop watching, and remove the backup copy of the site."""
        self._cleanup.close()


def _unreached(roots: list[Path], paths: Iterable[Path], ignored: set[Path]) -> list[Path]:
    """The paths that a walk of the roots would not reach, since it follows no link."""

    def is_reached(path: Path) -> bool:
        for step in (path, *path.parents):
            if step in roots:
                return True
            if step in ignored or step.name.startswith(".") or try_path_test(step.is_symlink):
                return False
        return False

    return [path for path in paths if ".." in path.parts or not is_reached(normal_path(path))]


class _LastGoodSite:
    """Wraps a server's builder and its application: a failure is a banner over the last pages.

    MkDocs empties the site before it builds, and after a failure lets every request wait.
    """

    def __init__(
        self, server: LiveReloadServer, backup: Path, banner: Callable[[str], str], *, dirty: bool
    ) -> None:
        """The last site waits in `backup` during a rebuild, unless a dirty build adds to it."""
        self._site, self._backup, self._dirty = Path(server.root), backup, dirty
        self._build, self._application = server.builder, cast(WSGIApplication, server.get_app())
        self._server, self._render_banner = server, banner
        self._banner = b""

    def rebuild(self) -> bool:
        """Build the site, or else put the last one back. False in that case."""
        # Only the log says why a strict build or a config failed.
        logged, logger = BufferingHandler(sys.maxsize), logging.getLogger("mkdocs")
        logged.setLevel(logging.WARNING)
        if not self._dirty:
            _replace_contents(self._backup, self._site)
        logger.addHandler(logged)
        try:
            self._build()
        except Exception as error:  # any plugin's, a hook's, or the configuration's
            reason = _reason(error)
            text = "\n".join(dict.fromkeys([*(r.getMessage() for r in logged.buffer), reason]))
            log.error(f"keeping the last good pages until this is fixed: {reason}")
            if not self._dirty:
                _replace_contents(self._site, self._backup)
            self._banner = self._render_banner(text).encode(errors="xmlcharrefreplace")
        else:
            self._banner = b""
        finally:
            logger.removeHandler(logged)
        return not self._banner

    def respond(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """The server's response, with the banner at the end of a page."""
        responses: list[tuple[str, list[tuple[str, str]]]] = []

        def capture(status: str, headers: list[tuple[str, str]], _error: Any = None, /) -> Any:
            responses.append((status, headers))

        epoch = self._server._visible_epoch
        body = self._application(environ, capture)  # it waits for a rebuild that is under way
        (status, headers), banner = responses[-1], self._banner
        if status.startswith("404"):  # MkDocs would never reload it, though the page may return
            body = [self._server._inject_js_into_html(b"".join(body), epoch)]  # type: ignore[no-untyped-call]
        if banner and ("Content-Type", "text/html") in headers:
            headers = [header for header in headers if header[0] != "Content-Length"]
            body = [b"".join(body) + banner]
        start(status, headers)
        return body


def _reason(error: BaseException) -> str:
    # MkDocs replaces a BuildError with a bare Abort, and logs the same error only once.
    if isinstance(error.__context__, BuildError) and isinstance(error, Abort):
        error = error.__context__
    return str(error) if isinstance(error, MkDocsException) else repr(error)


def _replace_contents(target: Path, source: Path) -> None:
    """Move a site to the target folder. Like MkDocs' own cleaning, this skips hidden files."""
    target.mkdir(exist_ok=True)
    clean_directory(str(target))
    for path in source.glob("[!.]*"):
        path.rename(target / path.name)

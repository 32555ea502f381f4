"""Watches tokdocs' input for `mkdocs serve`.

MkDocs' own watch ends for good when its folder is removed, and cannot begin on a path that is not
there yet. So this polls the paths itself, and has MkDocs watch one file that it then changes.
"""

import os
import stat
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from tokdocs.formats.file_names import is_model_file, is_shipped_file, lone_stem
from tokdocs.sources.discover import TOOL_FOLDERS
from tokdocs.sources.files import YAML_SUFFIXES

_PAUSE_SECONDS = 0.25

_State = frozenset[tuple[str, int, int]]
"""The path, time of change and size of each file."""
_Root = tuple[Path, Callable[[str], bool] | None]
"""A watched path, and a test of the names that count below it, unless all do."""


class Watcher:
    """Changes `signal` whenever a watched path changes, appears or goes."""

    def __init__(self) -> None:
        self._states: dict[_Root, _State] = {}
        self._skip: frozenset[str] = frozenset()
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def watch(self, models: Iterable[Path], others: Iterable[Path], skip: Collection[Path]) -> None:
        """From now on, watch these paths. Call it before reading them, so that no change is lost.

        Below `models`, only the files that could be a model's count, and nothing in `skip`.
        """
        with self._lock:
            self._skip = frozenset(map(str, skip))
            roots = [*((path, _may_be_read) for path in models), *((p, None) for p in others)]
            self._states = {root: self._states.get(root) or self._state(*root) for root in roots}

    def watch_for_fix(self, project: Path) -> None:
        """Until the next `watch`, also watch a failed project: it may lack a hook or a folder."""
        root = project, _may_be_config
        with self._lock:
            self._states[root] = self._states.get(root) or self._state(*root)

    def start(self, signal: Path) -> None:
        """Poll in the background until `stop`."""
        threading.Thread(target=self._poll, args=[signal], daemon=True).start()

    def stop(self) -> None:
        """End the polling."""
        with self._lock:
            self._stopped.set()

    def _poll(self, signal: Path) -> None:
        pause = _PAUSE_SECONDS
        while not self._stopped.wait(pause):
            started = time.monotonic()
            with self._lock:
                states = {root: self._state(*root) for root in self._states}
                if states != self._states and not self._stopped.is_set():
                    self._states = states
                    with signal.open("ab") as stream:
                        stream.write(b".")
            # A large tree is looked at less often, so that it never takes much of a core.
            pause = max(_PAUSE_SECONDS, 10 * (time.monotonic() - started))

    def _state(self, root: Path, is_read: Callable[[str], bool] | None) -> _State:
        files = self._files(root, is_read) if is_read else _all_files(root)
        return frozenset(map(_file_state, (str(root), *files)))

    def _files(self, root: Path, is_read: Callable[[str], bool]) -> Iterator[str]:
        for folder, folders, files in os.walk(root):
            if "pyvenv.cfg" in files:
                folders.clear()
                continue
            folders[:] = [name for name in folders if self._is_watched(folder, name)]
            is_refs = folder.endswith("refs")  # they name a Hub cache's current snapshot
            read = (n for n in files if (is_refs or is_read(n)) and self._is_watched(folder, n))
            yield from (f"{folder}{os.sep}{name}" for name in (*folders, *read, ".gitignore"))

    def _is_watched(self, folder: str, name: str) -> bool:
        is_tool_folder = name.startswith(".") or name in TOOL_FOLDERS
        return not is_tool_folder and f"{folder}{os.sep}{name}" not in self._skip


def _file_state(file: str) -> tuple[str, int, int]:
    try:
        found = os.stat(file)  # noqa: PTH116 (by the thousand)
    except (OSError, ValueError):
        return file, -1, -1
    if stat.S_ISDIR(found.st_mode):
        return file, 0, 0
    return file, max(found.st_ctime_ns, found.st_mtime_ns), found.st_size


def _all_files(root: Path) -> Iterator[str]:
    for folder, _, files in os.walk(root, followlinks=True):
        yield from (f"{folder}{os.sep}{name}" for name in files)


def _may_be_config(name: str) -> bool:
    # Not every file, since the server's own log may be among them.
    return name.endswith((*YAML_SUFFIXES, ".py", ".html", ".md"))


def _may_be_read(name: str) -> bool:
    # A name with no suffix may be a broken link to a model's folder.
    by_suffix = name.lower().endswith((*YAML_SUFFIXES, ".jinja")) or "." not in name
    return by_suffix or is_model_file(name) or is_shipped_file(name) or bool(lone_stem(name))

"""A process in which a stranger's template or pattern runs, bounded in time and memory."""

import atexit
import gc
import json
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tokdocs.base import limits

_TICK_SECONDS = 0.25
_WORKERS = Path(__file__).with_name("workers")
_ENVIRONMENT = {
    # So that builds repeat.
    "PYTHONHASHSEED": "0",
    "TZ": "UTC",
    # Each thread would reserve memory that counts towards the limit.
    "TOKENIZERS_PARALLELISM": "false",
    "RAYON_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "RUST_BACKTRACE": "0",
}


def cpu_limit(characters: int) -> int:
    """The CPU seconds that one run on an input of this size may take."""
    return limits.CPU_SECONDS * (1 + characters // limits.CHARS_PER_CPU_LIMIT)


def collect_rarely() -> None:
    """Look for garbage less often. Only for tokdocs' own processes, never for MkDocs or the API.

    A vocabulary is several hundred thousand objects, which each full search would visit again.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # else Python searches several times as it ends


def _watch(worker: subprocess.Popen[bytes], cpu_seconds: float, done: threading.Event) -> None:
    """End a worker that hangs without using the CPU.

    Ticks are counted and the clock is not read, so that time spent suspended does not count.
    """
    ticks = range(round(cpu_seconds * limits.WALL_FACTOR / _TICK_SECONDS))
    if not any(done.wait(_TICK_SECONDS) for _ in ticks):
        worker.kill()


class Sandbox:
    """One worker serves all jobs. It is replaced if a limit ends it."""

    has_failed = False
    """Whether any worker of this process has ended without an answer."""

    def __init__(self, script: str, memory_bytes: int) -> None:
        self._arguments = [str(_WORKERS / "main.py"), str(_WORKERS / script), str(memory_bytes)]
        self._worker: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self.close)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._forget)

    def ask(self, job: Mapping[str, object], cpu_seconds: float, data: bytes = b"") -> Any:
        """The worker's answer, or None if it reached a limit or crashed.

        `data` is too large to be escaped into the job, so it follows the job as it is.
        """
        line = json.dumps({**job, "seconds": cpu_seconds, "bytes": len(data)}).encode() + b"\n"
        with self._lock:
            if self._worker and self._worker.poll() is not None:  # Ctrl-C reaches it too
                self.close()
            worker = self._worker = self._worker or self._start()
            assert worker.stdin and worker.stdout
            done = threading.Event()
            threading.Thread(target=_watch, args=(worker, cpu_seconds, done)).start()
            answer = b""
            try:
                with suppress(OSError):
                    worker.stdin.writelines((line, data))
                    worker.stdin.flush()
                    answer = worker.stdout.readline()
            finally:
                done.set()
                if not answer.endswith(b"\n"):
                    Sandbox.has_failed = True
                    self.close()
        return json.loads(answer) if answer.endswith(b"\n") else None

    def start(self) -> None:
        """Start the worker now, so that it is ready sooner. Else the first job does."""
        with self._lock:
            self._worker = self._worker or self._start()

    def close(self) -> None:
        """End the worker."""
        if worker := self._worker:
            self._worker = None
            with suppress(OSError), worker:
                worker.kill()

    def _forget(self) -> None:
        """Start afresh. A forked process must not share its parent's worker."""
        self._worker, self._lock = None, threading.Lock()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", *self._arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **_ENVIRONMENT},
        )

"""Reads, checks and runs models: from the cache folder if it has them, or else on all cores."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tokdocs.base import limits
from tokdocs.base.errors import InputError
from tokdocs.base.repeats import many_models
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.model import Model
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.project.loading import read_model
from tokdocs.run import store
from tokdocs.run.comparison import expect_comparison
from tokdocs.run.sandbox import Sandbox, collect_rarely
from tokdocs.sources.locate import Located

if TYPE_CHECKING:
    from tokdocs.checks import Report

# A model takes about as long as half a megabyte of files does, and starting processes as ten.
_MODEL_BYTES, _LARGEST_FILE_BYTES, _WORTH_PROCESSES_BYTES = 500_000, 10_000_000, 25_000_000
_for_life = ExitStack()


class Loaded(NamedTuple):
    """A model, its findings, and what its job's `run` gave."""

    model: Model
    report: "Report"
    run: Any = None
    key: object = None
    """Stands for the three in the key of anything made from them. None if that may not be kept."""


class Job(NamedTuple):
    """One model to load."""

    located: Located
    lexicon: Lexicon
    parent: Tokenizer | None
    run: Callable[[Model], object] | None
    """More to do while the model's tokenizer is loaded."""
    digest: str | None
    """Of all its input, if that is not too large to hash."""

    @property
    def key(self) -> object:
        """Its key in the cache folder. A private model has none: others can read a workflow's."""
        spec, located = self.located.spec, self.located
        # Nothing is withheld from a site that stays on this machine, or for a parent.
        may_be_private = (spec.hub and spec.local_only) or (
            self.parent and not spec.ancestors[0].path
        )
        if self.digest is None or located.withheld or may_be_private:
            return None
        paths = [spec.file, spec.path, *(file.path for file in (*located.files, *located.shipped))]
        return self.digest, paths, self.run and self.run.__qualname__

    @property
    def shared(self) -> store.Shared:
        """What a result refers to, and the job has anyway."""
        return {"lexicon": self.lexicon, "spec": self.located.spec}


def load(job: Job) -> Loaded | InputError:
    """Do the job here and now."""
    expect_comparison([file.name for file in job.located.files])
    from tokdocs.checks import run_checks

    try:
        model = read_model(job.located, job.lexicon, job.parent)
        report = run_checks(model)
    except InputError as error:
        return error
    run = job.run(model) if job.run else None
    key = None if Sandbox.has_failed else job.key
    return Loaded(replace(model, tokenizer=model.tokenizer.slimmed()), report, run, key)


def load_all(jobs: Sequence[Job]) -> Generator[Loaded | InputError, None, None]:
    """Each job's result, in order."""
    kept = [store.fetch(job.key) for job in jobs]
    shared: store.Shared = {}
    with closing(_fresh([job for job, data in zip(jobs, kept, strict=True) if not data])) as fresh:
        for job in jobs:
            shared |= job.shared
            yield store.from_bytes(kept.pop(0) or next(fresh), shared)


def _as_bytes(job: Job) -> bytes:
    result = load(job)
    data = store.to_bytes(result, job.shared)
    if isinstance(result, Loaded):
        store.keep(result.key, data)
    return data


def _fresh(jobs: Sequence[Job]) -> Generator[bytes, None, None]:
    done = 0
    if (count := _process_count(jobs)) > 1:
        import loky

        pool = loky.ProcessPoolExecutor(count, initializer=_start_process)
        try:
            with suppress(loky.BrokenProcessPool):  # memory ran out, so go on alone
                # Not `map`: if that is left early it cancels the rest, on which loky fails.
                futures = deque(pool.submit(_as_bytes, job) for job in jobs)
                while futures:
                    data = futures.popleft().result()
                    done += 1
                    yield data
        finally:
            pool.shutdown(kill_workers=done < len(jobs))
    yield from map(_as_bytes, jobs[done:])


def _start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # its parent ends it
    collect_rarely()
    _for_life.enter_context(many_models())


def _process_count(jobs: Sequence[Job]) -> int:
    """As many as the cores and the memory allow, unless the jobs are too small to gain by it."""
    sizes = (file.path.stat().st_size for job in jobs for file in job.located.files)
    with suppress(OSError):  # reading the file says what is wrong
        work = len(jobs) * _MODEL_BYTES + sum(min(size, _LARGEST_FILE_BYTES) for size in sizes)
        if work > _WORTH_PROCESSES_BYTES:
            import loky

            return int(min(len(jobs), loky.cpu_count(), _memory() // limits.PROCESS_MEMORY_BYTES))
    return 1


def _memory() -> int:
    """The bytes that the machine has, or its container may use."""
    import psutil

    total: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total

"""Bounds a worker, and has it answer each line of JSON on standard input with one of its own.

The arguments are the worker's script, which defines `answer(job)`, and its memory in bytes.
"""

import gc
import json
import signal
import sys
from contextlib import suppress
from runpy import run_path


def _serve(script: str, memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(100_000)  # as `collect_rarely` does
    answer = run_path(script)["answer"]
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS does not enforce it
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for line in sys.stdin.buffer:
        job = json.loads(line)
        job["data"] = sys.stdin.buffer.read(job["bytes"])
        if sys.platform != "win32":
            # Left unhandled, this signal ends the process even inside one long C call.
            signal.setitimer(signal.ITIMER_PROF, job["seconds"])
        print(json.dumps(answer(job)), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))

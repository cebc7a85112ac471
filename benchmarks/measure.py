"""What the benchmarks share: timing from a cold start, and printing a table."""

import gc
import importlib
import os
import pkgutil
import resource
import subprocess
import sys
import time
import tracemalloc
from typing import NamedTuple

import deckodds
from deckodds.exact import planner


def import_everything():
    """Import all of the library, so that no timing includes an import."""
    for module in pkgutil.walk_packages(deckodds.__path__, "deckodds."):
        if module.name.split(".")[1] not in ("__main__", "cli", "site", "web"):
            importlib.import_module(module.name)


def empty_caches():
    planner.forget()
    for name, module in list(sys.modules.items()):
        if name.startswith("deckodds"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def timed(job, *, repeats=5, before=empty_caches):
    """The job's result, and its least CPU time in seconds."""
    best = float("inf")
    for _ in range(repeats):
        before()
        gc.collect()
        started = time.process_time()
        result = job()
        best = min(best, time.process_time() - started)
    return result, best


class Finished(NamedTuple):
    cpu: float
    clock: float
    printed: str


def process(*arguments, **options):
    """Run Python with these arguments. Times are in seconds."""
    # Without compiled bytecode, the process would first compile its own source.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, *map(str, arguments)]
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        command, capture_output=True, text=True, check=True, env=environment, **options
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Finished(cpu, time.perf_counter() - started, done.stdout)


def peak_megabytes(job):
    """The most that Python's allocator held during the job, above what it held before."""
    empty_caches()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def milliseconds(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def print_table(headers, rows):
    print(f"| {' | '.join(headers)} |")
    print(f"|---|{'---:|' * (len(headers) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()

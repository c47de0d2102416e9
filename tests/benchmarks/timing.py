"""What the benchmarks share. Each `bench_*.py` has a `measure()` that yields `Result`s."""

import os
import time
from typing import NamedTuple

# On a busy machine, CLOCK=cpu times drags and stalls by the processor time of all our threads.
clock = time.process_time if os.environ.get("CLOCK") == "cpu" else time.perf_counter


class Result(NamedTuple):
    job: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    note: str = ""

    def __str__(self):
        ratio = ""
        if self.peer_seconds is not None:
            ratio = (
                f"{self.peer_seconds / self.seconds:,.{1 + (self.peer_seconds < self.seconds)}f}x"
            )
        return (
            f"| {self.job} | {self.seconds * 1e3:,.1f} ms | {self.peer} | {ratio} | {self.note} |"
        )


def best_time(call, repeats=5, budget=2.0):
    """The shortest of a few runs, which is the one least disturbed by other programs."""
    times = []
    while len(times) < repeats and sum(times) < budget:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)

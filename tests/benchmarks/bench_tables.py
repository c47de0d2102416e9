"""Reading a CSV file, beside `numpy.loadtxt`, which reads clean files only."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from core.tables import read_table
from tests.benchmarks.timing import Result, best_time

# A new process, so that the peak is that of reading alone.
PEAK = """
import pathlib, sys, core.tables
core.tables.read_table(sys.argv[1])
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def peak_memory(path):
    if sys.platform != "linux":
        return ""
    kilobytes = subprocess.check_output([sys.executable, "-c", PEAK, path])
    return f"file {path.stat().st_size / 1e6:,.0f} MB, peak {int(kilobytes) * 1024 / 1e6:,.0f} MB"


def measure():
    with tempfile.TemporaryDirectory() as folder:
        clean, german = Path(folder, "clean.csv"), Path(folder, "german.csv")
        for rows, columns, digits, in_german in [
            (1_599, 12, "%.4f", False),
            (25_000, 50, "%.4f", False),
            (50_000, 50, "%.4f", False),
            (100_000, 50, "%.4f", False),
            (100_000, 50, "%.18e", False),
            (100_000, 50, "%.4f", True),
            (1_000_000, 3, "%.4f", False),
            (100, 20_000, "%.4f", False),
        ]:
            X = 100 * np.random.RandomState(0).randn(rows, columns)
            header = ",".join(f"x{j}" for j in range(columns))
            np.savetxt(clean, X, digits, ",", header=header, comments="")
            path = german if in_german else clean
            if in_german:
                path.write_bytes(clean.read_bytes().translate(bytes.maketrans(b",.", b";,")))
            job = f"Read {rows:,} x {columns:,}, {digits}" + ", decimal commas" * in_german
            peer = best_time(partial(np.loadtxt, clean, delimiter=",", skiprows=1), 3)
            ours = best_time(partial(read_table, path), 3)
            yield Result(job, ours, "numpy.loadtxt (clean file)", peer, peak_memory(path))

"""Run the benchmarks: `python -m tests.benchmarks [NAME ...]`. Prints Markdown tables."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

files = sorted(Path(__file__).parent.glob("bench_*.py"))
names = sys.argv[1:] or [file.stem.removeprefix("bench_") for file in files]
if len(names) > 1:  # a process each, so that none inherits another's memory
    for name in names:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", name], check=True)
else:
    print(f"\n## {names[0]}\n\n| Job | Time | Peer | Peer / ours | Note |\n|---|--:|---|--:|---|")
    for result in importlib.import_module(f"tests.benchmarks.bench_{names[0]}").measure():
        print(result, flush=True)

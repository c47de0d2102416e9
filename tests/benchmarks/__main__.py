"""Run the benchmarks: `python -m tests.benchmarks [NAME ...]`. Prints Markdown tables."""

import importlib
import os
import sys
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

names = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
for name in sys.argv[1:] or names:
    print(f"\n## {name}\n\n| Job | Time | Peer | Peer / ours | Note |\n|---|--:|---|--:|---|")
    for result in importlib.import_module(f"tests.benchmarks.bench_{name}").measure():
        print(result, flush=True)

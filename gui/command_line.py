"""The `lassolab` command. It loads Qt only once the arguments are known to be good."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parsers = {"export": _export_parser, "worksheets": _worksheets_parser, "mark": _mark_parser}
    command = arguments[0] if arguments and arguments[0] in parsers else ""
    options = parsers.get(command, _parser)().parse_args(arguments[bool(command) :])
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):  # the second is macOS's
        os.environ.setdefault(variable, "1")  # spinning helper threads cost frames
    if command:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's code page lacks letters such as ₁
            sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        from gui import launch
    except ImportError as error:
        print(f"Lasso Lab cannot start, because a library is missing: {error}", file=sys.stderr)
        print("On Debian and Ubuntu, ./setup.sh installs what it needs.", file=sys.stderr)
        return 1
    return launch.without_window(command, options) if command else launch.open_window(options.file)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lassolab",
        description="Teach feature selection, ridge, the lasso and gradient methods.",
        epilog="These need no display, and each has its own --help: lassolab export, "
        "lassolab worksheets and lassolab mark.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or a lesson")
    return parser


def _lesson_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"lassolab {command}", description=description)
    add = parser.add_argument
    add("lesson", nargs="?", type=Path, metavar="LESSON", help="by default, the built-in course")
    add("--lang", choices=["en", "ja"], help="by default, the system's language")
    return parser


def _worksheets_parser() -> argparse.ArgumentParser:
    parser = _lesson_parser("worksheets", "Write a PDF for each student, and key.csv.")
    add = parser.add_argument
    numbers = "a table with the student numbers in its first column"
    add("--class", dest="class_list", required=True, type=Path, metavar="FILE", help=numbers)
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write into")
    return parser


def _mark_parser() -> argparse.ArgumentParser:
    parser = _lesson_parser("mark", "Mark the files that students handed in.")
    add = parser.add_argument
    add("--answers", required=True, type=Path, metavar="DIR", help="the folder that holds them")
    add("--out", required=True, type=Path, metavar="FILE", help="the CSV file of marks to write")
    return parser


def _export_parser() -> argparse.ArgumentParser:
    parser = _lesson_parser("export", "Write every plot of every scene, a file each.")
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write into")
    add("--format", choices=["png", "svg", "pdf", "csv", "py"], default="png")
    add("--scene", type=int, action="append", metavar="N", help="only this scene; may be repeated")
    add("--window", action="store_true", help="a PNG of the whole window for each scene")
    add("--row-labels", action="store_true", help="show the lesson's row labels, not row numbers")
    return parser

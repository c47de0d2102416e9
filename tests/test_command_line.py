import csv
import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from gui.lessons.lesson_file import course
from tests.gui.templates import ROOT

# Python's audit hook sees every socket that is made, by us or by a library.
# On Windows, `platform.machine` asks the system for its own name, which needs no socket.
NO_SOCKETS = """
import os, sys, main
def refuse(event, _):
    if event.startswith("socket.") and event != "socket.gethostname":
        os._exit(77)
sys.addaudithook(refuse)
status = main.main(sys.argv[1:])
assert "PySide6.QtNetwork" not in sys.modules
sys.exit(status)
"""


def lassolab(*arguments, program=("main.py",), **variables):
    command = [sys.executable, *program, *map(str, arguments)]
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    variables = {"PYTHONIOENCODING": "utf-8"} | variables
    return subprocess.run(
        command, cwd=ROOT, env=kept | variables, capture_output=True, encoding="utf-8"
    )


def test_every_view_runs_with_sockets_blocked(tmp_path):
    numbers = {it.scene and it.scene.view: n for n, it in enumerate(course().pages, 1)}.values()
    scenes = [f"--scene={number}" for number in numbers]
    result = lassolab("export", "--window", *scenes, "--out", tmp_path, program=("-c", NO_SOCKETS))
    assert (result.returncode, result.stderr) == (0, "")
    files = sorted(tmp_path.iterdir())
    assert len(files) == len(numbers) > 20
    assert {Image.open(file).size for file in files} == {(1280, 720)}


def test_the_wine_weights_come_out_at_full_precision(tmp_path, reference):
    data = {"source": {"name": "wine"}, "test_share": 0}
    page = {"title": {"en": "Wine"}, "view": "dataset.least-squares", "data": data}
    lesson = tmp_path / "wine.lesson"
    lesson.write_text(json.dumps({"format": 2, "pages": [page]}))
    result = lassolab("export", lesson, "--format", "csv", "--lang", "en", "--out", tmp_path)
    assert result.returncode == 0
    with (tmp_path / "01_wine_1-weights.csv").open(encoding="utf-8-sig") as file:
        weights = {row[0]: row[1] for row in csv.reader(file)}
    found = [float(weights[name]) for name in reference["wine"]["features"]]
    assert found == pytest.approx(reference["wine"]["ols"], rel=1e-10)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes its language from variables")
def test_a_japanese_system_gets_japanese(tmp_path):
    result = lassolab(
        "export",
        tmp_path / "none.lesson",
        "--out",
        tmp_path,
        LC_ALL="ja_JP.UTF-8",
        LANGUAGE="",
        PYTHONUTF8="1",
    )
    assert result.returncode == 1
    assert "というファイルやフォルダーはありません" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gets_a_plain_message():
    result = lassolab()
    assert result.returncode == 1
    assert result.stderr.startswith("Lasso Lab cannot open its window: there is no display.")


def test_a_missing_library_gets_a_plain_message():
    program = "import sys, main; sys.modules['PySide6.QtGui'] = None; sys.exit(main.main([]))"
    result = lassolab(program=("-c", program))
    assert result.returncode == 1
    assert "a library is missing" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("code_page", ["cp932", "cp1252"])
def test_piped_names_come_out_whole_under_any_code_page(tmp_path, code_page):
    folder = tmp_path / "w₁"
    options = "--scene", 1, "--format", "csv", "--out", folder
    result = lassolab("export", *options, PYTHONIOENCODING=code_page)
    assert result.returncode == 0, result.stderr
    assert set(result.stdout.splitlines()) == set(map(str, folder.iterdir()))

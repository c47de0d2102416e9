"""Finds the English templates in the source. `python -m tests.gui.templates PATH ...` prints those
without a Japanese translation, ready to paste into assets/translations/ja."""

import ast
import json
import sys
from pathlib import Path

from gui.language import catalog

ROOT = Path(__file__).parents[2]


def templates(*paths):
    found = {}
    for file in (
        it for path in paths for it in ([path] if path.is_file() else sorted(path.rglob("*.py")))
    ):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            texts = call.args[:1] if name in ("tr", "Message", "InputError") else []
            if isinstance(call, ast.ClassDef) and "InputError" in map(ast.unparse, call.bases):
                calls = [it for it in ast.walk(call) if isinstance(it, ast.Call)]
                texts = [it.args[0] for it in calls if ast.unparse(it.func) == "super().__init__"]
            if name == "Meta":
                texts = [it.value for it in call.keywords if it.arg in ("title", "description")]
            for text in texts:
                assert not isinstance(text, ast.JoinedStr | ast.IfExp), f"{file}:{text.lineno}"
                if isinstance(text, ast.Constant):
                    found[text.value] = file
    return found


if __name__ == "__main__":
    missing = [it for it in templates(*map(Path, sys.argv[1:])) if it not in catalog("ja")]
    print(json.dumps(dict.fromkeys(missing, ""), ensure_ascii=False, indent=2))

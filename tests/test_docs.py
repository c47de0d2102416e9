"""The examples in the manual give what it says they give."""

import doctest
from pathlib import Path

import numpy as np

import core

PAGE = Path(__file__).parents[1] / "docs" / "core.md"


def test_the_notebook_examples_run():
    with np.printoptions():  # the page changes them
        failed, _ = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert not failed


def test_each_public_function_has_an_example():
    examples = doctest.DocTestParser().get_examples(PAGE.read_text("utf-8"))
    source = "".join(example.source for example in examples)
    assert [name for name in core.__all__ if f"core.{name}" not in source] == []

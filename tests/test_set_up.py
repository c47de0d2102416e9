"""Setting up installs what is missing, once, and remembers only what succeeded."""

import subprocess

import pytest

from scripts import tasks

PYPROJECT = """
[project]
dependencies = ["numpy>=2"]
[project.optional-dependencies]
test = ["pytest>=9"]
"""


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The packages of each `pip install`, in a project whose commands are recorded and not run."""
    (tmp_path / "pyproject.toml").write_text(PYPROJECT)
    monkeypatch.setattr(tasks, "PROJECT", tmp_path)
    monkeypatch.setattr(tasks, "VENV", tmp_path)
    monkeypatch.setattr(tasks, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(tasks, "missing_system_packages", list)
    installed = []

    def run(command, check):
        if "install" in command:
            installed.append([word for word in command[1:] if ">=" in word])

    monkeypatch.setattr(subprocess, "run", run)
    return installed


def test_a_second_start_installs_nothing(installs):
    tasks.set_up(["test"])
    tasks.set_up(["test"])
    tasks.set_up()
    assert installs == [["numpy>=2", "pytest>=9"]]


def test_a_new_extra_or_a_changed_bound_is_installed(installs, tmp_path):
    tasks.set_up()
    tasks.set_up(["test"])
    (tmp_path / "pyproject.toml").write_text(PYPROJECT.replace("numpy>=2", "numpy>=3"))
    tasks.set_up()
    assert installs == [["numpy>=2"], ["numpy>=2", "pytest>=9"], ["numpy>=3"]]


def test_a_failed_install_is_tried_again(installs, monkeypatch):
    def without_network(command, check):
        if "install" in command:
            raise subprocess.CalledProcessError(1, command)

    with monkeypatch.context() as patch, pytest.raises(subprocess.CalledProcessError):
        patch.setattr(subprocess, "run", without_network)
        tasks.set_up()
    tasks.set_up()
    assert installs == [["numpy>=2"]]


def test_a_misspelt_extra_is_named(installs):
    with pytest.raises(SystemExit, match="no extra tests"):
        tasks.set_up(["tests"])
    assert installs == []

"""Whatever the app parses opens or is refused clearly: `python -m tests.gui.fuzz TRIALS [SEED]`."""

import json
import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import structs

from assets import ROOT
from core.data.generated import Line
from core.data.two_classes import TwoClasses
from core.messages import InputError
from core.work import finish
from gui.application import application
from gui.export.printed_page import PrintChoices
from gui.export.python import python_file
from gui.export.subjects import lesson_subjects
from gui.homework.marking import marking
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import course, lesson_text, opening, parsing
from gui.lessons.stored_page import page_fields, read_page
from gui.plots.markup_layout import lay_out
from gui.spec.markup import Words, plain, problems
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import solve
from tests.gui.lab import Lab, scene_of, wait_until
from tests.gui.mutations import mutated, random_rule, random_text

HERE = Path(__file__).parent
SECONDS = 1  # of processor time, after which work is cancelled
LONGEST_STEP = 5  # seconds in which it cannot be


def for_a_while(work):
    """Its result, or None if it was cancelled. It must yield often enough for that."""
    last, start = None, time.process_time()
    before = start
    for last in work:  # noqa: B007
        now = time.process_time()
        assert now - before < LONGEST_STEP, "it cannot be cancelled"
        if (before := now) - start > SECONDS:
            return work.close()
    return last


def stored(path):
    return json.loads(path.read_bytes())


class Fuzzer:
    def __init__(self, lab, folder):
        self.lab, self.folder, self.jobs = lab, folder, Jobs()
        self.input = None  # the latest, to show with a fault
        self.opened = 0  # how many were not refused
        self.pages = [it for it in course().pages if it.scene]
        self.old = stored(HERE / "scenes" / "format-1.lesson")
        self.new = [stored(it) for it in sorted((ROOT / "course").glob("*.lesson"))]
        self.new += [stored(HERE / "scenes" / "format-2.lesson")] * 3
        sample = finish(opening(HERE / "scenes" / "format-2.lesson"))
        self.sample = structs.replace(sample, students_copy=False)
        self.handed_in = stored(HERE / "homework" / "format-1.answers")
        self.handed_in["lesson"] = self.sample.identity

    def text(self, dice):
        """It is laid out and printed, and the editor names each formula that shows in red."""
        self.input = text = random_text(dice)
        lines = lay_out([Words(text)], dice.choice([40, 600]), 16)
        is_red = any(box.color == "vermilion" for line in lines for _, box in line.boxes)
        assert problems(text) or not is_red
        plain(text).encode()
        words = Bilingual(text)
        self._use(Lesson(words, (Page(None, words, words, notes=words),)), dice)

    def rule(self, dice):
        """Each view runs it or says why not, and so does its script."""
        self.input = rule = random_rule(dice)
        view = dice.choice(["race.step", "race.step-size"])
        source, step = dice.choice([Line(), TwoClasses()]), dice.choice([0, 1, 9])
        settings = {"step": step} if view == "race.step" else {}
        scene = scene_of(view, source, method="typed", rule=rule, **settings)
        self._use(Lesson(pages=(Page(scene, Bilingual("Rule")),)), dice)
        self._script(scene)

    def format_1(self, dice):
        self._lesson(dice, self.old)

    def format_2(self, dice):
        self._lesson(dice, dice.choice(self.new))

    def settings(self, dice):
        """Any scene that a file can hold is solved, read and scripted, or says why not."""
        stored = msgspec.json.decode(msgspec.json.encode(page_fields(dice.choice(self.pages))))
        scene = {name: stored[name] for name in ("view", "data", "settings")}
        for _ in range(8):
            part = dice.choice(["data", "settings", "settings"])
            with suppress(ValueError, RecursionError):  # the reader's refusals
                changed = scene | {part: json.loads(mutated(dice, scene[part]))}
                read_page(changed | {"title": {}}, {})
                scene = changed
        self.input = scene
        page = read_page(scene | {"title": {}}, {})
        self.opened += 1
        if screen := for_a_while(solve(page.scene, self.jobs, stored["answer"])):
            assert not screen.failure, screen.failure
        self._script(page.scene)

    def _script(self, scene):
        if VIEWS[scene.view].script:
            with suppress(InputError):
                compile(for_a_while(python_file(scene, self.jobs)) or "", "script", "exec")

    def _lesson(self, dice, document):
        page = dice.choice(document["pages"])
        tables = {k: it for k, it in document.get("tables", {}).items() if k in json.dumps(page)}
        self.input = mutated(dice, document | {"pages": [page], "tables": tables})
        (path := self.folder / "any.lesson").write_bytes(self.input)
        try:
            lesson = finish(opening(path))
        except InputError:
            return
        self._use(lesson, dice)

    def _use(self, lesson, dice):
        """A lesson that opens also saves, shows and prints."""
        self.opened += 1
        assert finish(parsing(b"".join(finish(lesson_text(lesson))), {})) == lesson
        self.lab.session.load(lesson)
        for index, page in enumerate(lesson.pages[:1]):
            self.lab.session.turn_to(index, dice.randint(0, page.clicks))
            self._look()
            subject = dice.choice(lesson_subjects(lesson, "Any", labelled=False))
            if page.clicks < 20:
                for_a_while(subject.encode(PrintChoices([index]), "pdf", self.jobs))

    def _look(self):
        window, start = self.lab.window, time.process_time()
        parts = window.controller, window.answering
        wait_until(lambda: all(it.settled for it in parts) or time.process_time() > start + SECONDS)
        window.controller.cancel()
        wait_until(lambda: window.controller.settled)
        assert not self.lab.screen.failure, self.lab.screen.failure
        window.grab()

    def answers(self, dice):
        """A handed-in file is marked, or named in the report."""
        self.input = mutated(dice, self.handed_in)
        (folder := self.folder / "handed-in").mkdir(exist_ok=True)
        (folder / "any.answers").write_bytes(self.input)
        if report := for_a_while(marking(self.sample, folder, self.folder / "marks.csv")):
            assert report.files or report.notes
            self.opened += bool(report.files)

    def progress(self, dice):
        """A student goes on from any saved progress."""
        window, pages = self.lab.window, self.sample.pages
        progress = window.answering.progress
        self.lab.session.load(structs.replace(self.sample, students_copy=dice.random() < 0.5))
        window.bookmarks.keep_in(self.folder / "progress")
        progress.clear()
        progress.set_student("B27-0042")
        window.bookmarks.record()
        (path,) = progress.folder.glob("*.answers")
        self.input = mutated(dice, self.handed_in)
        path.write_bytes(self.input)
        progress.reload()
        window.bookmarks.reopen()
        for index in (n for n, page in enumerate(pages) if page.question):
            self.lab.session.turn_to(index, dice.randint(0, pages[index].clicks))
            self._look()
            window.answering.commit()
        self.opened += not path.with_suffix(".unreadable").exists()
        progress.folder = None


KINDS = ["text", "rule", "format_1", "format_2", "settings", "answers", "progress"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LASSOLAB_HOME"] = home  # the user's own preferences are left alone
        application()
        fuzzer = Fuzzer(Lab(course()), Path(home))
        dice = random.Random(int(sys.argv[2]) if sys.argv[2:] else 0)
        faults = []
        sys.excepthook = lambda *error: (faults.append(error), sys.__excepthook__(*error))
        try:
            for kind in KINDS * int(sys.argv[1]):
                getattr(fuzzer, kind)(dice)
                assert not faults
        except Exception:
            print(f"The input was {fuzzer.input!r}")
            raise
        finally:
            fuzzer.lab.close()
        print(f"{sys.argv[1]} inputs of each kind, no fault")

"""Marks for a folder of handed-in files. Every right answer is worked out afresh."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from core.messages import InputError
from core.work import Progress, Work, relay
from gui.errors import explain
from gui.files import readable
from gui.homework.class_list import MOST_STUDENTS
from gui.homework.keys import Report, question_pages, right_cell, saving_table
from gui.language import tr
from gui.lessons.asking import LETTERS, solving_key
from gui.lessons.lesson import Lesson, Page
from gui.lessons.own_data import own_page, student_number
from gui.lessons.question import ChoiceQuestion, GoalQuestion, NumberQuestion, Question
from gui.numbers import number
from gui.questions.answers import SUFFIX, Answer, Answers, Response, read_answers
from gui.questions.checking import changed_scene, is_right, meets, swaps_data, typed_number
from gui.worker.jobs import Jobs
from gui.worker.screen import solve

MOST_FILES = 5 * MOST_STUDENTS


class HandedIn(NamedTuple):
    name: str  # of its file, within the folder
    answers: Answers


class Mark(NamedTuple):
    points: int | None  # None where the teacher has to judge
    given: float | str
    right: float | str


def marking(lesson: Lesson, folder: Path, out: Path) -> Work[Report]:
    """With nothing to mark, nothing is written."""
    pages, jobs, rows = question_pages(lesson), Jobs(), []
    handed_in, notes = yield from relay(_collecting(lesson, folder, out), 0, 0.05)
    for done, (name, answers) in enumerate(handed_in):
        student, marks = student_number(answers.student) if lesson.homework else "", []
        progress = 0.05 + 0.95 * done / len(handed_in)
        for page in pages:
            assert page.question
            answer = answers.answers.get(page.question.id, Answer())
            work = _marking(own_page(page, student), answer, jobs, is_own=bool(student))
            marks.append((yield from relay(work, progress, progress)))
        points = [it.points for it in marks if it.points is not None]
        cells = (cell for mark in marks for cell in mark)
        rows.append([answers.student, name, sum(points), len(points), *cells])
    files = [(yield from relay(saving_table(out, _header(len(pages)), rows), 1, 1))] if rows else []
    yield Report(len(rows), files, notes)


def _header(questions: int) -> list[str]:
    header = [tr("student"), tr("file"), tr("marks"), tr("out of")]
    for n in range(1, questions + 1):
        header += [tr("Q{n} mark", n=n), tr("Q{n} given", n=n), tr("Q{n} right answer", n=n)]
    return header


def _collecting(lesson: Lesson, folder: Path, out: Path) -> Work[tuple[list[HandedIn], list[str]]]:
    """Each student's latest file, in the order of their numbers, and a note on every other file."""
    latest: dict[str, HandedIn] = {}
    found, notes = [], []
    for path in _files_in(folder):
        name = readable(path.relative_to(folder).as_posix())
        try:
            if path.resolve() != out.resolve():
                found.append(HandedIn(name, _read(lesson, path)))
        except (InputError, OSError) as error:
            notes.append(f"{name}: {explain(error)}")
        yield Progress(0.0)
    found.sort(key=lambda it: (it.answers.handed_in, -len(it.name)), reverse=True)
    for it in found:
        if (kept := latest.setdefault(student_number(it.answers.student), it)) is not it:
            text = tr(
                "It repeats student {student}. “{name}” was marked.",
                student=it.answers.student,
                name=kept.name,
            )
            notes.append(f"{it.name}: {text}")
    yield [latest[it] for it in sorted(latest, key=lambda it: (len(it), it))], sorted(notes)


def _files_in(folder: Path) -> Sequence[Path]:
    """Also those in its folders, since a course's web site makes one for each student."""
    next(folder.iterdir(), None)  # unlike rglob, it says why a folder cannot be read
    paths = list(islice(folder.rglob("*"), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise InputError("A folder of answers may hold at most {most:,} files.", most=MOST_FILES)
    return sorted(it for it in paths if it.is_file() and not it.name.startswith("."))


def _read(lesson: Lesson, path: Path) -> Answers:
    try:
        answers = read_answers(path)
    except InputError as error:
        if path.suffix.lower() == SUFFIX:
            raise
        raise InputError("It is not an answers file.") from error
    # A lesson that was made from another keeps its identity, but not its questions.
    strangers = answers.answers and not answers.answers.keys() & {it.id for it in lesson.questions}
    if answers.lesson != lesson.identity or strangers:
        raise InputError("It answers another lesson, “{title}”.", title=answers.title[:80])
    if not student_number(answers.student):
        raise InputError("It has no student number.")
    return answers


def _marking(page: Page, answer: Answer, jobs: Jobs, *, is_own: bool) -> Work[Mark]:
    """The first response counts, since later ones were made after a verdict."""
    question, response = page.question, answer.given[0] if answer.given else answer.draft
    assert question
    key = yield from relay(solving_key(page, jobs))
    verdict = is_right(question, response, key)
    if isinstance(question, GoalQuestion):
        verdict, changes = False, response.changes
        if page.scene and changes is not None and not (is_own and swaps_data(page, changes)):
            try:
                work = solve(changed_scene(page, changes), jobs, readings=question.readings)
                verdict = meets(question, (yield from relay(work)))
            except msgspec.ValidationError:  # settings that the app could not have made
                pass
    points = None if verdict is None else int(verdict)
    yield Mark(points, _given_cell(question, response), right_cell(key))


def _given_cell(question: Question, response: Response) -> float | str:
    if isinstance(question, ChoiceQuestion) and response.option is not None:
        return LETTERS[response.option : response.option + 1]
    if isinstance(question, NumberQuestion) and (typed := typed_number(response.text)) is not None:
        return typed
    if response.place:
        return f"({number(response.place[0], 4)}, {number(response.place[1], 4)})"
    return response.text or "; ".join(
        f"{name} = {number(it, 4) if isinstance(it, float) else it}"
        for name, it in (response.changes or {}).items()
    )

"""Calling a view on a scene. Whatever happens, the outcome is something that can be shown."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import inspect

from core.data.dataset import Source
from core.data.shipped import Wine
from core.data.split import Split
from core.messages import InputError
from core.work import Progress, Work
from gui.errors import explain
from gui.language import tr
from gui.spec import fields
from gui.spec.cards import Board, Card, Notice
from gui.spec.context import Context, NeedsSquaredError, Pending
from gui.spec.controls import START, Button, Control, Field, Heading, More, Number
from gui.spec.picture import Picture
from gui.spec.picturing import pictured, with_keys
from gui.spec.premises import PremiseChanged
from gui.spec.readings import Value
from gui.spec.scene import Data, Edit, Scene
from gui.spec.script import Script
from gui.spec.view import Unsuitable, View
from gui.tabs import VIEWS
from gui.tabs.shared.data_controls import as_given, loss_control, source_controls, split_controls
from gui.typeset import typeset
from gui.worker.jobs import Jobs


@dataclass(frozen=True, eq=False)
class Request:
    scene: Scene
    started: bool = False  # by a Start button
    answer: str = ""  # the name of an answer to work out
    dragged: bool = False  # one move of a drag
    picture: Picture = field(default_factory=Picture)
    readings: Sequence[str] = ()  # the names of those to work out


@dataclass(frozen=True, eq=False)
class Screen:
    order: Request
    controls: Sequence[Control] | None = None  # None while they wait for a result
    board: Board | None = None  # likewise. It is as the request's picture has it.
    whole: Board | None = None  # as the view made it
    # Those that are ready. One that the view lacks, or that this scene has no value for, is None.
    readings: Mapping[str, Value] = field(default_factory=dict)
    answer: str | None = None
    way_back: Edit | None = None  # restores what the answer presumes, if that has been changed
    split: Split | None = None
    two_valued: bool = False  # whether the target could be taken as two classes
    uses_data: bool = True  # some pictures, such as a norm ball, do not
    working: bool = False  # it waits for a result
    cut_short: bool = False  # it is a draft that leaves something out
    progress: float | None = None
    stopped: bool = False
    failure: str = ""  # the traceback of a fault in the app

    @property
    def scene(self) -> Scene:
        return self.order.scene

    @property
    def running(self) -> bool:
        """Whether another screen of this request is to follow."""
        return self.working or self.cut_short

    @property
    def reading_texts(self) -> dict[str, str]:
        known = VIEWS[self.scene.view].readings
        return {
            name: known[name].text(value) if name in known else "–"
            for name, value in self.readings.items()
        }


def build(order: Request, jobs: Jobs, *, started: bool, draft: bool = False) -> Screen:
    """A `draft` may leave out what would hold up a drag."""
    scene, answer = order.scene, order.answer
    view = VIEWS[scene.view]
    context: Context[Any] = Context(
        scene, jobs, started=started, draft=order.picture if draft else None
    )
    screen = Screen(order)
    jobs.begin_scene(restart=started)
    try:
        screen = replace(screen, split=context.split)
        screen = replace(screen, two_valued=bool(context.classes))
        context.squared_only = view.squared_only
        screen = replace(screen, controls=_bound(screen, view.controls(context)))
        context.used_data = False
        whole = with_keys(view.board(context))
        board, wanted = pictured(whole, order.picture), order.picture.cards
        if context.cut_short and wanted and board.cards[0].key not in wanted:
            return build(order, jobs, started=started)  # the other cards are on show after all
        typeset(board.formula)  # now, on the worker, so that the window finds it cached
        screen = replace(screen, board=board, whole=whole, uses_data=context.used_data)
        screen = replace(screen, readings=dict(_readings(view, context, order.readings)))
        if answer:
            screen = replace(screen, answer=view.answers[answer](context))
    except Pending:
        pass
    except PremiseChanged as change:
        screen = replace(screen, answer=str(change), way_back=change.way_back)
    except NeedsSquaredError as refusal:
        screen = _refused(screen, tr(refusal.reason), [Wine()], _as_a_number())
    except Unsuitable as refusal:
        screen = _refused(screen, str(refusal), refusal.offers)
    except InputError as error:
        screen = _refused(screen, tr(error.message), [Wine()])
    except Exception as error:
        screen = replace(_refused(screen, explain(error), []), failure=traceback.format_exc())
    jobs.end_scene()

    if jobs.stopped and not jobs.running and screen.board is None:
        again = Button(tr("Run again"), tr("Start the cancelled work again."), START, primary=True)
        notice = Notice(tr("Cancelled before there was anything to show."), [again])
        screen = replace(screen, board=Board(Card(tr(view.title), "", notice)))
    known = [job.progress for job in jobs.running if job.progress is not None]
    return replace(
        screen,
        working=bool(jobs.running) or screen.board is None,
        cut_short=context.cut_short,
        progress=min(known, default=None),
        stopped=jobs.stopped,
    )


def solve(
    scene: Scene,
    jobs: Jobs,
    answer: str = "",
    *,
    started: bool = True,
    picture: Picture | None = None,
    readings: Sequence[str] = (),
) -> Work[Screen]:
    """The finished screen of a scene that is not on show."""
    order = Request(scene, answer=answer, picture=picture or Picture(), readings=readings)
    while (screen := build(order, jobs, started=started)).running:
        while jobs.running:
            jobs.advance(0.004)
            yield Progress(0.0)
    if screen.failure:
        raise RuntimeError(screen.failure)
    yield screen


def scripting(scene: Scene, jobs: Jobs) -> Work[Script]:
    """The script of a scene whose view has one."""
    view = VIEWS[scene.view]
    assert view.script
    while True:
        context: Context[Any] = Context(scene, jobs, started=True)
        context.squared_only = view.squared_only
        jobs.begin_scene(restart=True)
        try:
            yield view.script(context)
            return
        except Pending:
            jobs.advance(0.004)
            yield Progress(0.0)
        except NeedsSquaredError as refusal:
            raise InputError("No script: {cause}", cause=refusal.reason) from refusal
        except Unsuitable as refusal:
            raise InputError("No script: {cause}", cause=str(refusal)) from refusal
        except InputError as error:
            raise InputError("No script: {cause}", cause=error.message) from error


def _readings(
    view: View[Any], context: Context[Any], names: Sequence[str]
) -> Iterator[tuple[str, Value]]:
    for name in names:
        try:
            yield name, view.readings[name].value(context) if name in view.readings else None
        except Pending:
            continue
        except (PremiseChanged, NeedsSquaredError, Unsuitable, InputError):
            yield name, None


def _refused(screen: Screen, reason: str, offers: Sequence[Source], *first: Button) -> Screen:
    scene = screen.scene
    if screen.board:  # only the answer failed
        return replace(screen, answer=reason)
    buttons = [
        Button(
            tr("Use {data}", data=source.label),
            tr("Switch to a data set that suits this view."),
            {"data": Data.of(source)},
            primary=True,
        )
        for source in offers
        if Data.of(source) != scene.data
    ]
    card = Card(tr(VIEWS[scene.view].title), "", Notice(reason, [*first, *buttons]))
    controls, readings = screen.controls or _bound(screen, []), dict.fromkeys(screen.order.readings)
    return replace(screen, controls=controls, board=Board(card), readings=readings)


def _as_a_number() -> Button:
    tip = tr("Fit the target's two values as numbers, by the squared error.")
    return Button(tr("Use the squared error"), tip, {"data.classify": False}, primary=True)


def _bound(screen: Screen, controls: Sequence[Control]) -> list[Control]:
    """The controls with their values and ranges from the scene, and the data's own at the end."""
    scene = screen.scene
    listed = {control.key for control in controls if isinstance(control, Field)}
    loss = [loss_control()] if screen.two_valued else []
    everything = (*loss, *source_controls(scene.data), *split_controls(scene.data))
    if rest := [control for control in everything if control.key not in listed]:
        fold = [] if More() in controls else [More()]
        controls = [*controls, *fold, Heading(tr("Data")), *rest]
    controls = [as_given(scene.data, control) for control in controls]
    kept = {key: to for it in controls if isinstance(it, Field) for key, to in it.kept.items()}
    return [
        _with_value(scene, _keeping(it, kept)) if isinstance(it, Field) else it for it in controls
    ]


def _keeping(control: Field, kept: Edit) -> Field:
    """Standardising starts afresh whatever depends on the data's units, except what is `kept`."""
    if control.key != "data.standardise":
        return control
    return replace(control, change=lambda on: {**control.edit(on), **kept})


def _with_value(scene: Scene, control: Field) -> Field:
    if control.value is None:
        control = replace(control, value=scene.look_up(control.key)[0])
    if isinstance(control, Number) and not (control.limits and control.change):
        kind = scene.look_up(control.key)[1]
        assert isinstance(kind, fields.Numeric)
        whole = isinstance(kind, inspect.IntType)
        control = replace(control, limits=control.limits or fields.limits(kind), whole=whole)
    return control

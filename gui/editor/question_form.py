"""The form for a page's question, with a part of its own for each kind."""

from functools import partial
from typing import Any

from msgspec import structs

from gui.editor.context import EditorContext
from gui.editor.forms import Form, Input, Line, Number, Pick, Rows, Tick, Ticks
from gui.editor.page_forms import PageForm, part_names
from gui.editor.words import Markup
from gui.language import tr
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.question import (
    MOST_CONDITIONS,
    MOST_OPTIONS,
    ChoiceQuestion,
    Condition,
    GoalQuestion,
    NumberQuestion,
    Option,
    PlaceQuestion,
    Question,
    SentencesQuestion,
    new_id,
)
from gui.widgets.basics import fill, row

_COMMON = SentencesQuestion.__struct_fields__
_SIGNS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}


def _readings(context: EditorContext, *, places: bool = False) -> dict[str, str]:
    return {key: tr(it.title) for key, it in context.readings.items() if bool(it.card) == places}


def _first_reading(context: EditorContext, *, places: bool = False) -> str:
    return next(iter(_readings(context, places=places)), "")


def _fresh_condition(context: EditorContext) -> Condition:
    return Condition(_first_reading(context), "=", 0.0)


def _conditions(context: EditorContext, adding: str) -> Rows:
    form, fresh = partial(ConditionForm, context), partial(_fresh_condition, context)
    return Rows(context, form, fresh, adding, MOST_CONDITIONS)


class ConditionForm(Form):
    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        reading = Pick(context, "", tr("The reading to test."), partial(_readings, context))
        relation = Pick(
            context, "", tr("How they compare."), lambda: _SIGNS | {"is": tr("is named")}
        )
        tip = tr("What it is compared with.")
        self.other = Pick(context, "", tip, lambda: {None: tr("a number")} | _readings(context))
        self.number, self.text = Number(context, "", tip), Line(context, "", tip)
        tolerance = Number(context, "", tr("How far off still counts as right."), 0)
        self._within = row(sign := Input(context, "±"), self.bind("tolerance", tolerance))
        self._tolerance = sign, tolerance
        self.other.edited.connect(lambda it: self.change("other", it or 0.0))
        for part in (self.number, self.text):
            part.edited.connect(partial(self.change, "other"))
        for narrow, width in ((relation, 96), (self.number, 70), (tolerance, 56)):
            narrow.setFixedWidth(context.theme.px(width))
        line = row(
            self.bind("relation", relation), self.other, self.number, self.text, self._within
        )
        line.setStretch(1, 1)
        fill(self.column, self.bind("reading", reading), line)

    def change(self, field: str, value: object) -> None:
        condition = structs.replace(self.value, **{field: value})
        if (condition.relation == "is") != (self.value.relation == "is"):
            condition = structs.replace(condition, other="" if value == "is" else 0.0)
        self.edited.emit(condition)

    def show_value(self, condition: Condition) -> None:
        super().show_value(condition)
        is_name, is_number = condition.relation == "is", not isinstance(condition.other, str)
        self.other.show_value(None if is_number or is_name else condition.other)
        self.number.show_value(condition.other if is_number else None)
        self.text.show_value(condition.other if is_name else None)
        self.other.setVisible(not is_name)
        self.number.setVisible(is_number and not is_name)
        self.text.setVisible(is_name)
        for part in self._tolerance:
            part.setVisible(condition.relation in ("=", "!="))


class OptionForm(Form):
    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        tip = tr("Unless another option's conditions hold.")
        when = _conditions(context, tr("Right when…"))
        fill(
            self.column,
            self.bind("text", Markup(context, tr("Option"), tr("What the student can pick."), 1)),
            self.bind("reply", Markup(context, tr("Reply"), tr("To a student who picks it."), 1)),
            right := self.bind("right", Tick(context, tr("This is the right one"), tip)),
            self.bind("when", when),
        )
        self.column.removeWidget(right)
        when.buttons.insertWidget(0, right)
        when.heading.setText(tr("Right when…"))

    def show_value(self, option: Option) -> None:
        super().show_value(option)
        self.inputs["when"].heading.setVisible(bool(option.when))


class KindForm(Form):
    """The fields that only some kinds of question have."""

    def __init__(self, context: EditorContext, kind: type[Question]) -> None:
        super().__init__(context)
        tolerance = partial(Number, context, tip=tr("How far off still counts as right."), least=0)
        inputs: dict[str, Input] = {}
        if kind is ChoiceQuestion:
            form, fresh = partial(OptionForm, context), partial(Option, Bilingual())
            inputs["options"] = Rows(context, form, fresh, tr("Add an option"), MOST_OPTIONS)
        elif kind is GoalQuestion:
            inputs["conditions"] = _conditions(context, tr("Add a condition"))
        elif kind is PlaceQuestion:
            places = partial(_readings, context, places=True)
            inputs["reading"] = Pick(
                context, tr("Right answer"), tr("The point to predict."), places
            )
            inputs["tolerance"] = tolerance(tr("Tolerance, in % of the plot"))
        elif kind is NumberQuestion:
            tip = tr("A reading stays right when the data changes.")
            inputs["reading"] = Pick(context, tr("Right answer"), tip, self._numbers)
            inputs["value"] = Number(context, "", tr("Right answer"))
            inputs["tolerance"] = tolerance(tr("Tolerance"))
            tip = tr("How far off still counts as right.")
            inputs["relative"] = Tick(context, tr("In % of the right answer"), tip)
        fill(self.column, *(self.bind(*it) for it in inputs.items()))

    def _numbers(self) -> dict[str, str]:
        return {"": tr("A number that I type")} | _readings(self.context)

    def change(self, field: str, value: Any) -> None:
        question = self.value
        if field == "options" and sum(it.right for it in value) > 1:  # the latest tick counts
            pairs = zip(value, question.options, strict=False)
            unticked = [structs.replace(it, right=False) if old.right else it for it, old in pairs]
            value = tuple(unticked) if len(value) == len(question.options) else value
        elif field == "relative":  # the typed number stays
            tolerance = question.tolerance / 100 if value else question.tolerance * 100
            question = structs.replace(question, tolerance=min(tolerance, 1e300))
        self.edited.emit(structs.replace(question, **{field: value}))

    def show_value(self, question: Question) -> None:
        if isinstance(tolerance := self.inputs.get("tolerance"), Number):
            tolerance.percent = getattr(question, "relative", True)
        if isinstance(question, NumberQuestion):
            self.inputs["value"].setVisible(not question.reading)
        super().show_value(question)


class QuestionForm(PageForm):
    def build(self) -> None:
        context = self.context
        self._left: dict[tuple[str, type], Question] = {}  # as each kind was, to come back to
        self.kind = Pick(context, "", tr("The kind of question."), self._kinds)
        self.kind.edited.connect(self._set_kind)
        self.common = common = Form(context)
        self.kind_forms: dict[type, KindForm] = {}
        common.edited.connect(partial(self.change, "question"))
        inputs = {
            "prompt": Markup(context, tr("Question"), tr("What the student is asked.")),
            "hint": Markup(context, tr("Hint"), tr("For a student who asks for one.")),
            "explanation": Markup(context, tr("Explanation"), tr("It follows the answer."), 3),
            "after": Pick(
                context,
                tr("When it is asked"),
                tr("The later moves wait for the answer."),
                self._times,
            ),
            "read_after": Pick(
                context,
                tr("When its answer is read"),
                tr("Choose a later move to ask what that move will do."),
                lambda: {None: tr("When it is asked"), **self._times()},
            ),
            "hide": Ticks(
                context,
                tr("Also hidden until it is answered"),
                tr("Subtitles, and whatever shows the answer's reading, are hidden anyway."),
                partial(part_names, context),
            ),
        }
        fill(common.column, *(common.bind(*it) for it in inputs.items()))
        fill(self.column, self.kind, common)

    @property
    def moves_made(self) -> int:
        return int(self.value.question.after) if self.value.question else 0

    def show_value(self, page: Page) -> None:
        self.value, question = page, page.question
        self.kind.show_value(question and type(question))
        self.common.setVisible(question is not None)
        if not question:
            return
        self.common.show_value(question)
        self.common.inputs["after"].setVisible(bool(page.moves))
        self.common.inputs["read_after"].setVisible(bool(page.moves and page.scene))
        self.common.inputs["hide"].setVisible(page.scene is not None)
        if (kind := type(question)) not in self.kind_forms:
            self.kind_forms[kind] = form = KindForm(self.context, kind)
            form.edited.connect(partial(self.change, "question"))
            self.common.column.insertWidget(2, form)
        self.kind_forms[kind].show_value(question)
        for each, form in self.kind_forms.items():
            form.setVisible(each is kind)

    def _kinds(self) -> dict[type | None, str]:
        """Those that the page's readings allow, and the one that it has."""
        kinds: dict[type | None, str] = {
            None: tr("No question"),
            ChoiceQuestion: tr("A choice"),
            NumberQuestion: tr("A number"),
            PlaceQuestion: tr("A place on the plot"),
            GoalQuestion: tr("A goal to reach with the controls"),
            SentencesQuestion: tr("A few sentences"),
        }
        for kind, places in ((PlaceQuestion, True), (GoalQuestion, False)):
            if not _readings(self.context, places=places) and type(self.value.question) is not kind:
                del kinds[kind]
        return kinds

    def _times(self) -> dict[int | None, str]:
        moves = range(1, len(self.value.moves) + 1)
        return {
            0: tr("As the page opens"),
            **{n: tr("After move {number}", number=n) for n in moves},
        }

    def _set_kind(self, kind: type[Question] | None) -> None:
        common: dict[str, Any] = {"id": new_id(), "prompt": Bilingual()}
        if old := self.value.question:
            self._left[old.id, type(old)] = old
            common = {name: getattr(old, name) for name in _COMMON}
        if kind and (left := self._left.get((common["id"], kind))):
            self.change("question", structs.replace(left, **common))
        else:
            self.change("question", kind and kind(**common, **self._fresh_fields(kind)))

    def _fresh_fields(self, kind: type) -> dict[str, Any]:
        context = self.context
        fields: dict[type, dict[str, Any]] = {
            ChoiceQuestion: {"options": (Option(Bilingual(), right=True), Option(Bilingual()))},
            NumberQuestion: {
                "reading": _first_reading(context),
                "tolerance": 0.02,
                "relative": True,
            },
            PlaceQuestion: {"reading": _first_reading(context, places=True)},
            GoalQuestion: {"conditions": (_fresh_condition(context),)},
        }
        return fields.get(kind, {})

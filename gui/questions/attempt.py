"""A question as the student stands with it, and the words that say so."""

from dataclasses import dataclass

from gui.language import tr
from gui.lessons.asking import Key
from gui.lessons.question import (
    ChoiceQuestion,
    GoalQuestion,
    NumberQuestion,
    PlaceQuestion,
    Question,
    SentencesQuestion,
)
from gui.questions.answers import Answer, Response
from gui.questions.checking import is_right, typed_number
from gui.spec.markup import Words, escaped


@dataclass(frozen=True)
class Attempt:
    question: Question
    key: Key | None  # None while it is being worked out
    answer: Answer
    revealed: bool  # the right answer is on show
    sealed: bool = False  # a students' copy keeps each response, and gives no verdict
    for_room: bool = False  # it is being presented

    @property
    def last(self) -> Response | None:
        return self.answer.given[-1] if self.answer.given else None

    @property
    def response(self) -> Response:
        """What the inputs show."""
        return (self.last or Response()) if self.revealed else self.answer.draft

    @property
    def is_complete(self) -> bool:
        """Whether the draft is something that could be committed to."""
        draft = self.answer.draft
        match self.question:
            case ChoiceQuestion():
                return draft.option is not None
            case NumberQuestion():
                return typed_number(draft.text) is not None
            case PlaceQuestion():
                return draft.place is not None
        return bool(draft.text.strip())

    @property
    def verdict(self) -> bool | None:
        """On the last response."""
        if isinstance(self.question, GoalQuestion):
            return bool(self.last) or None
        if not (self.last and self.key) or self.sealed:
            return None
        return is_right(self.question, self.last, self.key)

    @property
    def option_verdicts(self) -> dict[int, str]:
        if self.sealed or not self.key or self.key.option is None:
            return {}
        wrong = {it.option: "wrong" for it in self.answer.given if it.option is not None}
        return wrong | {self.key.option: "right"} if self.revealed else wrong

    @property
    def instruction(self) -> str:
        if self.revealed or self.for_room:
            return ""
        if isinstance(self.question, PlaceQuestion):
            return tr("Click the plot to place your prediction.")
        if isinstance(self.question, GoalQuestion) and not self.last:
            return tr("Work the controls until the goal is met.")
        return ""

    @property
    def feedback(self) -> list[Words]:
        """The verdict, the picked option's reply, and the explanation or else the right one's."""
        question, last = self.question, self.last
        words = [self._headline]
        if isinstance(question, ChoiceQuestion) and not self.sealed:
            explains = self.revealed and not question.explanation
            picked = [last.option] if last else []
            picked += [self.key.option] if explains and self.key else []
            replies: dict[int | None, str] = dict(
                enumerate(str(it.reply) for it in question.options)
            )
            words += [Words(replies[it]) for it in dict.fromkeys(picked) if it in replies]
        if self.revealed:
            if self.key and self.key.text and isinstance(question, NumberQuestion | PlaceQuestion):
                words.append(Words(tr("The answer is {value}.", value=escaped(self.key.text))))
            words.append(Words(str(question.explanation)))
        return [it for it in words if it.text]

    @property
    def _headline(self) -> Words:
        question, verdict = self.question, self.verdict
        if isinstance(question, GoalQuestion):
            return Words("✓ " + tr("Goal met.") if verdict else "", "green", True)
        if self.last and (self.sealed or isinstance(question, SentencesQuestion)):
            return Words("" if self.for_room else "✓ " + tr("Your answer is kept."), "blue", True)
        if verdict is None:
            return Words("")
        if isinstance(question, PlaceQuestion):
            text = "✓ " + tr("Close enough.") if verdict else "✗ " + tr("It lies elsewhere.")
        else:
            text = "✓ " + tr("Right.") if verdict else "✗ " + tr("Not quite.")
        return Words(text, "green" if verdict else "vermilion", True)

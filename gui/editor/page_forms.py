"""The forms for a page's words and for its picture. The value of each is the page."""

from collections.abc import Callable
from functools import cache, partial

from gui.editor.context import EditorContext
from gui.editor.forms import Form, Pick, Ticks, button
from gui.editor.words import Markup, Name
from gui.language import tr
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.lesson_file import course
from gui.lessons.page_changes import OnShow, is_shown, stages, with_picture
from gui.lessons.stored_page import MOST_CONTROLS
from gui.spec.controls import Buttons, Field
from gui.spec.picture import SUBTITLE, TITLE
from gui.spec.picturing import mark_names
from gui.tabs import VIEWS
from gui.widgets.basics import fill, label, row
from gui.widgets.control_strip import BUTTONS

MOST_MARKS = 40  # of one card, in a list


class PageForm(Form):
    """`on_show` gives the picture in the window behind the editor, if there is one."""

    def __init__(self, context: EditorContext, on_show: Callable[[], OnShow | None]) -> None:
        super().__init__(context)
        self.on_show = on_show
        self.build()
        self.column.addStretch()

    def build(self) -> None:
        raise NotImplementedError

    @property
    def moves_made(self) -> int:
        """How far the preview has got."""
        return 0


class WordsForm(PageForm):
    def build(self) -> None:
        context = self.context
        chapter = tr("On a chapter's first page this renames it. Elsewhere it starts a new one.")
        fill(
            self.column,
            self.bind("title", Name(context, tr("Title"), tr("The page's name in the contents."))),
            *(self.bind(field, box) for field, box in word_boxes(context, notes=5).items()),
            self.bind("chapter", Name(context, tr("Chapter, from this page on"), chapter)),
        )


class PictureForm(PageForm):
    def build(self) -> None:
        context = self.context
        tip = tr("The window's data, settings, cards and zoom become this page's.")
        self.take = button(tr("Take the picture now on screen"), tip, self._take)
        self._how = label(role="note", wrap=True)
        tip = tr("Untick whatever the page's point does not need.")
        self.parts = Ticks(
            context, tr("On show as the page opens"), tip, partial(part_names, context)
        )
        self.parts.toggled.connect(self._show_part)
        context.solved.connect(self._tick_parts)
        name, tip = tr("Controls, up to three"), tr("They stay in reach while presenting.")
        controls = Ticks(context, name, tip, self._controls, MOST_CONTROLS)
        tip = tr("Makes this an exercise, with an answer worked out from the data.")
        answer = Pick(context, tr("Hidden answer"), tip, self._answers)
        for ticks in (self.parts, controls):
            ticks.list.setFixedHeight(context.theme.px(184))
        self.bind("controls", controls)
        self.bind("answer", answer)
        fill(self.column, row(self.take, None), self._how, self.parts, controls, answer)

    def show_value(self, page: Page) -> None:
        super().show_value(page)
        on_show = self.on_show()
        self.take.setEnabled(on_show not in (None, (page.scene, page.picture)))
        self._how.setText(
            tr("On screen: {view}", view=tr(VIEWS[on_show[0].view].title))
            if on_show and self.take.isEnabled()
            else tr("To change settings or zoom, close the editor, change them, and press F2.")
        )
        self._tick_parts()
        for part in (self.parts, self.inputs["controls"]):
            part.setVisible(page.scene is not None)
        self.inputs["answer"].setVisible(len(self._answers()) > 1)

    def _take(self) -> None:
        if on_show := self.on_show():
            self.edited.emit(with_picture(self.value, *on_show))

    def _tick_parts(self) -> None:
        names = part_names(self.context)
        self.parts.show_value([it for it in names if is_shown(self.value.picture, it)])

    def _show_part(self, part: str, is_wanted: bool) -> None:
        page = self.value
        picture = page.picture.revealing([part]) if is_wanted else page.picture.hiding([part])
        self.edited.emit(with_picture(page, page.scene, picture))

    def _controls(self) -> dict[str, str]:
        controls = (self.context.screen and self.context.screen.controls) or ()
        names = {it.key: it.label or it.tip for it in controls if isinstance(it, Field)}
        has_buttons = any(isinstance(it, Buttons) for it in controls)
        return names | ({BUTTONS: tr("This view's buttons")} if has_buttons else {})

    def _answers(self) -> dict[str, str]:
        keys = VIEWS[self.value.scene.view].answers if self.value.scene else ()
        return {"": tr("None")} | {it: str(_exercise_titles().get(it, it)) for it in keys}


@cache
def _exercise_titles() -> dict[str, Bilingual]:
    """A computed answer is known by the course's page that uses it."""
    return {it.answer: it.title for it in course().pages}


def word_boxes(context: EditorContext, notes: int) -> dict[str, Markup]:
    """Those that a page and a move both have. `notes` is the height of that box, in lines."""
    explanation = tr("They open beside the picture. On a page of text, they are the slide.")
    return {
        "caption": Markup(context, tr("Caption"), tr("A line or two under the picture.")),
        "task": Markup(context, tr("Something to try"), tr("It follows the caption, in blue."), 1),
        "notes": Markup(context, tr("Notes"), explanation, notes),
    }


def part_names(context: EditorContext) -> dict[str, str]:
    """The page's cards, and the parts of those that it ever shows."""
    page, screen, names = context.page, context.screen, {}
    if not (page and screen and screen.whole):
        return {}
    pictures = [it.picture for it in stages(page)]
    in_use = {part for it in pictures for part in it.hidden}
    for card in screen.whole.cards:
        names[card.key] = card.title or card.key
        if any(is_shown(it, card.key) for it in pictures):
            own = {TITLE: tr("Title")}
            own |= {SUBTITLE: tr("Subtitle")} if all(it.subtitles for it in pictures) else {}
            for place, (key, name) in enumerate((mark_names(card) | own).items()):
                if place < MOST_MARKS or key in own or f"{card.key}/{key}" in in_use:
                    names[f"{card.key}/{key}"] = f"      {name}"
    return names

"""The line under a figure that says how to make it again."""

from core.data.split import Split
from gui.language import tr
from gui.numbers import number
from gui.spec.controls import More, Number
from gui.spec.scene import Data
from gui.worker.screen import Screen


def footer_of(screen: Screen) -> str:
    parts = (
        _data_parts(screen.scene.data, screen.split) if screen.split and screen.uses_data else []
    )
    folded = False
    for control in screen.controls or ():
        folded |= isinstance(control, More)
        if isinstance(control, Number) and control.enabled:
            own = control.key.startswith("data.source.") or "seed" in control.key
            if (own or not folded) and control.key not in ("data.seed", "data.test_share"):
                parts.append(f"{control.label} = {number(control.value, 4)}")
    if screen.board and screen.board.timeline:
        step = min(screen.scene.step, screen.board.timeline.last)
        parts.append(tr("step {step:,} of {last:,}", step=step, last=screen.board.timeline.last))
    return " · ".join([*parts, tr("λ as in E = RSS + λ Σ|w|ᵖ")])


def _data_parts(data: Data, split: Split) -> list[str]:
    return [
        tr(data.source.label),
        tr("{train:,} training and {test:,} test rows", train=len(split.y), test=len(split.y_test)),
        *[tr("given test rows")] * data.source.gives_test_rows,
        *[tr("given folds")] * data.source.gives_folds,
        tr("split seed {seed}", seed=data.seed),
        tr("standardised") if data.standardise and data.source.can_scale else tr("not scaled"),
    ]

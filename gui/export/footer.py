"""The line under a figure that says how to make it again."""

from gui.language import tr
from gui.numbers import number
from gui.solving.screen import Screen
from gui.views.controls import More, Number


def footer_of(screen: Screen) -> str:
    data, split = screen.scene.data, screen.split
    parts = [tr(data.source.label)]
    if split:
        parts.append(
            tr(
                "{train:,} training and {test:,} test rows",
                train=len(split.y),
                test=len(split.y_test),
            )
        )
    scaled = data.standardise and data.source.can_scale
    parts += [
        tr("split seed {seed}", seed=data.seed),
        tr("standardised") if scaled else tr("not scaled"),
    ]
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

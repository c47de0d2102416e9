"""A step written out with its numbers in place."""

import re
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from msgspec import structs

from core.arrays import Floats
from core.optimizers.inspection import Step
from core.optimizers.plan import Plan
from gui.language import tr
from gui.numbers import fixed, number, superscript
from gui.tabs.race.settings import Field
from gui.views.cards import Span, Text
from gui.views.words import first_few, short_name, told_apart

MOST_ROWS_IN_FULL = 3
MOST_LISTED = 5

Lines: TypeAlias = Iterator[tuple[str, str]]  # a term, and its sum with *bold* parts


def arithmetic(field: Field, plan: Plan, step: Step) -> Text:
    lines = [*_rows(field, step), *_gradient(field, step), *_update(field, plan, step)]
    paragraphs = [_styled(text) for _, text in lines]
    return Text([*paragraphs, _error(step)], [*(term for term, _ in lines), tr("Error")])


def shown(field: Field, values: Floats, digits: int = 3) -> str:
    """The entries of the two weights that are in sight."""
    return f"({', '.join(_value(values[j], digits) for j in field.pair)})"


def row_name(field: Field, row: int) -> str:
    return tr("row {number}", number=_row_label(field, row))


def _row_label(field: Field, row: int) -> str:
    """As the Table view has it. A plain asterisk would mark bold here."""
    split = field.context.split
    labels, n = split.dataset.row_labels, split.train_rows[row]
    return short_name(labels[n]).replace("*", "\N{ASTERISK OPERATOR}") if labels else str(n + 1)


def _rows(field: Field, step: Step) -> Lines:
    before, design = step.before, field.design
    at = "w"
    if before.probe is not before.w:
        at, lead = "y", shown(field, before.probe - before.w)
        yield (
            tr("Look ahead"),
            f"*y* = {shown(field, before.w)} + {lead} = {shown(field, before.probe)}",
        )

    if step.rows is not None and len(step.rows) <= MOST_ROWS_IN_FULL:
        for i, (row, x) in enumerate(zip(step.rows, design.dense_rows(step.rows), strict=True)):
            first, second, t = (number(it, 4) for it in (*x[list(field.pair)], design.t[row]))
            picked = f"{row_name(field, row)}:  *x* = ({first}, {second}), t = {t}"
            r = _value(step.residuals[i])
            if len(step.rows) > 1:
                yield "" if i else tr("Pick"), f"{picked}, r = {r}"
            else:
                yield tr("Pick"), picked
                predicted = f"*{at}*·*x* = {_value(step.predictions[0])}"
                yield tr("Predict"), f"{predicted}, {tr('residual')} r = {r}"
        return

    if step.rows is None:
        yield tr("Pick"), tr("all {count:,} rows", count=design.rows)
    else:
        listed = first_few(step.rows, MOST_LISTED, lambda row: _row_label(field, row))
        yield tr("Pick"), tr("{count:,} rows: {numbers}", count=len(step.rows), numbers=listed)
    yield tr("Predict"), f"r = *{at}*·*x* − t = {first_few(step.residuals, MOST_LISTED, _value)}"


def _gradient(field: Field, step: Step) -> Lines:
    count, problem = len(step.residuals), field.problem
    mean = "2 r *x*" if count == 1 else f"(2/{count:,}) Σ r *x*"
    loss = shown(field, step.loss_gradient)
    if step.pull is None:
        yield tr("Gradient"), f"*g* = {mean} = {loss}"
        return
    yield tr("From loss"), f"{mean} = {loss}"
    slope = "2*w*" if problem.model == "ridge" else "sign(*w*)"
    strength = f"({number(problem.lam, 4)}/{field.design.rows:,})"
    yield tr("From penalty"), f"{strength} {slope} = {shown(field, step.pull)}"
    yield tr("Gradient"), f"*g* = {loss} + {shown(field, step.pull)} = {shown(field, step.after.g)}"


def _update(field: Field, plan: Plan, step: Step) -> Lines:
    before, after = structs.asdict(step.before), structs.asdict(step.after)
    vectors = after | {f"old_{name}": it for name, it in before.items()}
    vectors["probe"] = step.before.probe
    digits = dict.fromkeys(("w", "old_w", "probe", "half"), _digits(field, step))
    values = {name: shown(field, it, digits.get(name, 3)) for name, it in vectors.items()}
    values["w"] = f"*{values['w']}*"
    for line in plan.method.working:
        text = line.sum.format(**values, eta=number(step.eta, 4), k=step.k + 1)
        yield tr(line.label), re.sub(r"\^(\d+)", lambda power: superscript(int(power[1])), text)
    if step.threshold:
        amount = f"ηλ/N = {number(step.threshold, 4)}"
        if field.model == "lasso":
            how = tr("towards 0 by {amount}", amount=amount)
        else:
            how = f"÷ (1 + 2ηλ/N) = ÷ {number(1 + 2 * step.threshold, 5)}"
        yield tr("Shrink"), f"{how} → {values['w']}"


def _error(step: Step) -> list[Span | str]:
    change = " → ".join(told_apart(step.error_before, step.error_after, 3)) + "  "
    return [change, Span("▲ " + tr("uphill"), "vermilion", True)] if step.uphill else [change]


def _styled(text: str) -> list[Span | str]:
    return [Span(part, bold=bool(i % 2)) for i, part in enumerate(text.split("*")) if part]


def _digits(field: Field, step: Step) -> int:
    """Enough for a small move to show in the weights."""
    move = np.abs(step.after.w - step.before.w)[list(field.pair)].max()
    return next((digits for digits in (3, 4, 5) if move >= 10.0 ** (1 - digits)), 3)


def _value(value: float, digits: int = 3) -> str:
    """So many decimals, but never fewer digits: they have to add up by hand."""
    text = fixed(value, digits) if abs(value) >= 0.1 else number(value, max(3, digits - 1))
    return text.replace(",", "")  # commas part the entries of a vector


def columns(field: Field, step: Step) -> dict[str, object]:
    """The same step for a spreadsheet: every weight, unrounded."""
    pull = {} if step.pull is None else {tr("From penalty"): step.pull}
    return {
        "j": range(field.design.weights),
        "w(k)": step.before.w,
        tr("From loss"): step.loss_gradient,
        **pull,
        "η": [step.eta] * field.design.weights,
        "w(k + 1)": step.after.w,
    }

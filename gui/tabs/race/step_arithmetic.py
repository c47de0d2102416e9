"""A step written out with its numbers in place. Every line holds as it is printed."""

import re
from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from core.arrays import Floats
from core.optimizers.inspection import Step
from core.optimizers.method import ArithmeticLine
from core.optimizers.plan import Plan
from gui.language import tr
from gui.numbers import fixed, number, superscript
from gui.spec.cards import Span, Text
from gui.tabs.race.formulas import penalty_gradient_text, proximal_text
from gui.tabs.race.settings import Setup
from gui.tabs.shared.equations import Equation, Quantity, settle
from gui.tabs.shared.phrases import first_few, short_name, told_apart

MOST_ROWS_IN_FULL = 3
MOST_LISTED = 5


class _Row(NamedTuple):
    term: str
    text: Callable[[], str]  # with *bold* parts; called once the digits are settled


class Arithmetic:
    """The lines of one step. Vectors hold the entries of the two weights that are in sight."""

    def __init__(self, setup: Setup, plan: Plan, step: Step) -> None:
        self._setup, self._step = setup, step
        self._rows: list[_Row] = []
        self._equations: list[Equation] = []
        self._lam = Quantity(setup.problem.lam, 4)
        vectors = {f"old_{name}": it for name, it in structs.asdict(step.before).items()}
        vectors |= structs.asdict(step.after) | {"probe": step.before.probe}
        # By the names that a rule's lines use.
        self.named = {name: self.vector(it) for name, it in vectors.items()}
        self.named["eta"] = Quantity(step.eta, 4)
        for name in self.named.keys() & {"w", "old_w", "probe", "half"}:
            self.named[name].digits = _digits(setup, step)

        at = self._look_ahead()
        self._gradient(self._residuals(at))
        for line in plan.method.arithmetic:
            self._update(line)
        if step.threshold:
            self._shrink(step.threshold)
        settle(self._equations)

    def vector(self, values: Floats, digits: int = 3) -> Quantity:
        return Quantity(values[list(self._setup.pair)], digits, printed)

    def text(self) -> Text:
        step = self._step
        change: list[Span | str] = [
            " → ".join(told_apart(step.error_before, step.error_after, 3)) + "  "
        ]
        if step.uphill:
            change.append(Span("▲ " + tr("uphill"), "vermilion", True))
        return Text(
            [*(_styled(row.text()) for row in self._rows), change],
            [
                *(row.term for row in self._rows),
                tr("Objective") if self._setup.problem.is_penalised else tr("Error"),
            ],
        )

    def _equate(self, result: Quantity, formula: Callable[..., Any], *of: Quantity) -> Equation:
        self._equations.append(equation := Equation(result, formula, *of))
        return equation

    def _write(self, term: str, left: Callable[[], str], equation: Equation) -> None:
        bold = "*" * (equation.result is self.named["w"])
        self._rows.append(
            _Row(term, lambda: f"{left()} {equation.sign} {bold}{equation.result}{bold}")
        )

    def _look_ahead(self) -> str:
        """Returns the name of the point at which the gradient is taken."""
        before, w = self._step.before, self.named["old_w"]
        if before.probe is before.w:
            self.named["probe"] = w
            return "w"
        lead = self.vector(before.probe - before.w)
        ahead = self._equate(self.named["probe"], np.add, w, lead)
        self._write(tr("Look ahead"), lambda: f"*y* = {w} + {lead}", ahead)
        return "y"

    def _residuals(self, at: str) -> list[Quantity]:
        """Returns r and x of each row in turn, if the rows are few enough to write out."""
        setup, step, design = self._setup, self._step, self._setup.design
        if step.rows is not None and len(step.rows) <= MOST_ROWS_IN_FULL:
            return [it for i, row in enumerate(step.rows) for it in self._residual(at, i, row)]
        if step.rows is None:
            picked = tr("all {count:,} rows", count=design.rows)
        else:
            listed = first_few(step.rows, MOST_LISTED, lambda row: _row_label(setup, row))
            picked = tr("{count:,} rows: {numbers}", count=len(step.rows), numbers=listed)
        residuals = first_few(step.residuals, MOST_LISTED, printed)
        self._rows += [
            _Row(tr("Pick"), lambda: picked),
            _Row(tr("Residual"), lambda: f"r = *{at}*·*x* − t = {residuals}"),
        ]
        return []

    def _residual(self, at: str, i: int, row: int) -> tuple[Quantity, Quantity]:
        setup, step, w = self._setup, self._step, self.named["probe"]
        x = Quantity(setup.design.dense_rows([row])[0, list(setup.pair)], 4)
        t, r = Quantity(setup.design.t[row], 4), Quantity(step.residuals[i], 3, printed)
        predicted = Quantity(step.predictions[i], 3, printed)
        # With more weights than the two in sight, w·x cannot be checked from the card.
        whole = []
        if setup.design.weights == 2:
            whole.append(self._equate(r, lambda w, x, t: w @ x - t, w, x, t))

        def picked() -> str:
            return f"{row_name(setup, row)}:  *x* = {x}, t = {t}"

        if len(step.residuals) > 1:
            term = "" if i else tr("Pick")
            self._rows.append(_Row(term, lambda: f"{picked()}, r {_sign(whole)} {r}"))
            return r, x
        if whole:
            whole.append(self._equate(predicted, np.dot, w, x))
        self._rows.append(_Row(tr("Pick"), picked))
        self._write(
            tr("Residual"),
            lambda: f"r = *{at}*·*x* − t {_sign(whole)} {predicted} − {_bracketed(str(t))}",
            self._equate(r, np.subtract, predicted, t),
        )
        return r, x

    def _gradient(self, rows: list[Quantity]) -> None:
        step, g, count = self._step, self.named["g"], len(self._step.residuals)
        mean = "2 r *x*" if count == 1 else f"(2/{count:,}) Σ r *x*"
        loss = g if step.penalty_gradient is None else self.vector(step.loss_gradient)
        term, left = (tr("Gradient"), f"*g* = {mean}") if loss is g else (tr("From loss"), mean)
        if rows:
            summed = self._equate(loss, lambda *it: 2 / count * np.dot(it[::2], it[1::2]), *rows)
            self._write(term, lambda: left, summed)
        else:
            self._rows.append(_Row(term, lambda: f"{left} = {loss}"))
        if step.penalty_gradient is not None:
            pull = self._pull(step.penalty_gradient)
            term = tr("Gradient") if self._setup.problem.is_smooth else tr("A subgradient")
            self._write(term, lambda: f"*g* = {loss} + {pull}", self._equate(g, np.add, loss, pull))

    def _pull(self, values: Floats) -> Quantity:
        """The penalty's part of the gradient. It sees 0 in place of the intercept."""
        problem, N, lam = self._setup.problem, self._setup.design.rows, self._lam
        pull, w, penalised = (
            self.vector(values),
            self.named["probe"],
            np.array(self._setup.pair) > 0,
        )

        def left() -> str:
            entries = ", ".join(np.where(penalised, _entries(w), "0"))
            return penalty_gradient_text(problem.penalty, f"{lam}/{N:,}", f"({entries})")

        def formula(lam: Floats, w: Floats) -> Floats:
            return lam / N * problem.penalty.gradient(w * penalised)

        self._write(tr("From penalty"), left, self._equate(pull, formula, lam, w))
        return pull

    def _update(self, line: ArithmeticLine) -> None:
        k, names = self._step.k + 1, list(signature(line.value).parameters)
        formula = partial(line.value, k=k) if "k" in names else line.value
        template, _, result = line.sum.rpartition(" = ")

        def left() -> str:
            text = template.format(**self.named, k=k)
            return re.sub(r"\^(\d+)", lambda power: superscript(int(power[1])), text)

        operands = [self.named[name] for name in names if name != "k"]
        equation = self._equate(self.named[result.strip("{}")], formula, *operands)
        self._write(tr(line.label), left, equation)

    def _shrink(self, threshold: float) -> None:
        """The proximal step, entry by entry. It leaves the intercept alone."""
        setup, N, lam = self._setup, self._setup.design.rows, self._lam
        eta, half, amount = self.named["eta"], self.named["half"], Quantity(threshold, 4)
        penalised = np.array(setup.pair) > 0

        def shrunk(z: str) -> str:
            return proximal_text(setup.penalty, str(amount), z)

        def left() -> str:
            entries = _entries(half)
            return f"({', '.join(np.where(penalised, list(map(shrunk, entries)), entries))})"

        def formula(z: Floats, amount: float) -> Floats:
            return np.where(penalised, setup.problem.penalty.proximal(z, amount), z)

        strength = self._equate(amount, lambda eta, lam: eta * lam / N, eta, lam)
        self._write(tr("Amount"), lambda: f"ηλ/N = {eta} × {lam}/{N:,}", strength)
        self._write(tr("Shrink"), left, self._equate(self.named["w"], formula, half, amount))


def row_name(setup: Setup, row: int) -> str:
    return tr("row {number}", number=_row_label(setup, row))


def _row_label(setup: Setup, row: int) -> str:
    """As the Table view has it. A plain asterisk would mark bold here."""
    split = setup.context.split
    labels, n = split.dataset.row_labels, split.train_rows[row]
    return short_name(labels[n]).replace("*", "\N{ASTERISK OPERATOR}") if labels else str(n + 1)


def _entries(vector: Quantity) -> list[str]:
    return str(vector)[1:-1].split(", ")


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _sign(equations: list[Equation]) -> str:
    return next((it.sign for it in equations if it.sign != "="), "=")


def _styled(text: str) -> list[Span | str]:
    return [Span(part, bold=bool(i % 2)) for i, part in enumerate(text.split("*")) if part]


def _digits(setup: Setup, step: Step) -> int:
    """Enough for a small move to show in the weights."""
    move = np.abs(step.after.w - step.before.w)[list(setup.pair)].max()
    return next((digits for digits in (3, 4, 5) if move >= 10.0 ** (1 - digits)), 3)


def printed(value: float, digits: int = 3) -> str:
    """So many decimals, or so many digits of a number that is very small or large."""
    text = fixed(value, digits) if 0.1 <= abs(value) < 1e4 else number(value, digits)
    return text.replace(",", "")


def columns(setup: Setup, step: Step) -> dict[str, object]:
    """The same step for a spreadsheet: every weight, unrounded."""
    pull = {} if step.penalty_gradient is None else {tr("From penalty"): step.penalty_gradient}
    return {
        "j": range(setup.design.weights),
        "w(k)": step.before.w,
        tr("From loss"): step.loss_gradient,
        **pull,
        "η": [step.eta] * setup.design.weights,
        "w(k + 1)": step.after.w,
    }

"""A step written out with its numbers in place. Every line holds as it is printed."""

import re
from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from core.arrays import Floats, Ints
from core.optimizers.inspection import Step
from core.optimizers.method import ArithmeticLine
from core.optimizers.plan import Plan
from gui.language import tr
from gui.numbers import fixed, number, subscript, superscript
from gui.spec.cards import Span, Text
from gui.tabs.race.formulas import mean_text, penalty_gradient_text, prediction_text, proximal_text
from gui.tabs.race.settings import Setup
from gui.tabs.shared.equations import Equation, Quantity, settle
from gui.tabs.shared.phrases import first_few, short_name, told_apart

MOST_ROWS_IN_FULL = 3
MOST_LISTED = 5
_ASTERISK = "\N{ASTERISK OPERATOR}"  # for users' names, since a plain one marks bold here


class _Row(NamedTuple):
    term: str
    text: Callable[[], str]  # with *bold* parts; called once the digits are settled


class Arithmetic:
    """The lines of one step. Vectors hold the entries of the two weights that are in sight.

    A step that moves a single weight is written for that weight alone.
    """

    def __init__(self, setup: Setup, plan: Plan, step: Step) -> None:
        self._setup, self._step = setup, step
        self._shown = np.array(setup.pair if step.weight is None else step.weight)
        self._rows: list[_Row] = []
        self._equations: list[Equation] = []
        self._lam = Quantity(setup.problem.lam, 4)
        vectors = {f"old_{name}": it for name, it in structs.asdict(step.before).items()}
        vectors |= structs.asdict(step.after) | {"probe": step.before.probe}
        # By the names that a rule's lines use.
        self.named = {name: self.vector(it) for name, it in vectors.items()}
        if step.eta:
            self.named["eta"] = Quantity(step.eta, 4)
        for name in self.named.keys() & {"w", "old_w", "probe", "half"}:
            self.named[name].digits = _digits(step, self._shown)

        at = self._look_ahead()
        if step.weight is None:
            self._gradient(self._residuals(at))
        else:
            self._slope_and_bend(step.weight)
        for line in plan.method.arithmetic:
            self._update(line)
        if step.threshold:
            self._shrink(step.threshold)
        settle(self._equations)

    def vector(self, values: Floats, digits: int = 3) -> Quantity:
        return Quantity(values[self._shown], digits, printed)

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
        self._write(tr("Look ahead"), lambda: f"*u* = {w} + {lead}", ahead)
        return "u"

    def _residuals(self, at: str) -> list[Quantity]:
        """Returns e and x of each row in turn, if the rows are few enough to write out."""
        setup, step, design = self._setup, self._step, self._setup.design
        if step.rows is not None and len(step.rows) <= MOST_ROWS_IN_FULL:
            return [it for i, row in enumerate(step.rows) for it in self._residual(at, i, row)]
        if step.rows is None:
            picked = tr("all {count:,} rows", count=design.rows)
        else:
            listed = first_few(step.rows, MOST_LISTED, lambda row: _row_label(setup, row))
            picked = tr("{count:,} rows: {numbers}", count=len(step.rows), numbers=listed)
        self._rows += [_Row(tr("Pick"), lambda: picked), self._first_residuals(at)]
        return []

    def _first_residuals(self, at: str) -> _Row:
        residuals = first_few(self._step.residuals, MOST_LISTED, printed)
        return _Row(tr("Residual"), lambda: f"{self._residual_text(at)} = {residuals}")

    def _residual_text(self, at: str) -> str:
        return f"e = {prediction_text(self._setup.design.loss, f'*{at}*·*x*')} − t"

    def _residual(self, at: str, i: int, row: int) -> tuple[Quantity, Quantity]:
        setup, step, w = self._setup, self._step, self.named["probe"]
        x = Quantity(setup.design.dense_rows([row])[0, list(setup.pair)], 4)
        t, e = Quantity(setup.design.t[row], 4), Quantity(step.residuals[i], 3, printed)
        score, loss = Quantity(step.scores[i], 3, printed), setup.design.loss

        def residual(z: Floats, t: Floats) -> Floats:
            return loss.slope(z, t) / loss.slope_per_residual

        # With more weights than the two in sight, w·x cannot be checked from the card.
        whole = []
        if setup.design.weights == 2:
            whole.append(self._equate(e, lambda w, x, t: residual(w @ x, t), w, x, t))

        def picked() -> str:
            return f"{row_name(setup, row)}:  *x* = {x}, t = {t}"

        if len(step.residuals) > 1:
            term = "" if i else tr("Pick")
            self._rows.append(_Row(term, lambda: f"{picked()}, e {_sign(whole)} {e}"))
            return e, x
        if whole:
            whole.append(self._equate(score, np.dot, w, x))
        self._rows.append(_Row(tr("Pick"), picked))
        self._write(
            tr("Residual"),
            lambda: (
                f"{self._residual_text(at)} {_sign(whole)} "
                f"{prediction_text(loss, str(score))} − {_bracketed(str(t))}"
            ),
            self._equate(e, residual, score, t),
        )
        return e, x

    def _gradient(self, rows: list[Quantity]) -> None:
        step, g, count = self._step, self.named["g"], len(self._step.residuals)
        factor = self._setup.design.loss.slope_per_residual
        mean = mean_text(factor, count, "e *x*")
        loss = g if step.penalty_gradient is None else self.vector(step.loss_gradient)
        term, left = (tr("Gradient"), f"*g* = {mean}") if loss is g else (tr("From loss"), mean)
        if rows:
            summed = self._equate(
                loss, lambda *it: factor / count * np.dot(it[::2], it[1::2]), *rows
            )
            self._write(term, lambda: left, summed)
        else:
            self._rows.append(_Row(term, lambda: f"{left} = {loss}"))
        if step.penalty_gradient is not None:
            pull = self._pull(step.penalty_gradient)
            term = tr("Gradient") if self._setup.problem.is_smooth else tr("A subgradient")
            self._write(term, lambda: f"*g* = {loss} + {pull}", self._equate(g, np.add, loss, pull))

    def _slope_and_bend(self, j: int) -> None:
        setup, loss, N = self._setup, self._setup.design.loss, self._setup.design.rows
        x, w, g, h = f"x{subscript(j)}", self.named["old_w"], self.named["g"], self.named["h"]
        slope, bend = (
            mean_text(loss.slope_per_residual, N, f"e {x}"),
            mean_text(loss.curvature, N, f"{x}²"),
        )
        bend = f"{bend} = " if setup.design.lengths[j] else ""
        self._rows += [
            _Row(tr("Pick"), lambda: f"{setup.label(j).replace('*', _ASTERISK)} = {w}"),
            self._first_residuals("w"),
            _Row(tr("Gradient"), lambda: f"g = {slope} = {g}"),
            _Row(tr("Curvature"), lambda: f"h = {bend}{h}"),
        ]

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
        half, amount, penalised = self.named["half"], Quantity(threshold, 4), self._shown > 0

        def shrunk(z: str) -> str:
            return proximal_text(setup.penalty, str(amount), z)

        def left() -> str:
            entries = _entries(half)
            text = ", ".join(np.where(penalised, list(map(shrunk, entries)), entries))
            return f"({text})" if len(entries) > 1 else text

        def formula(z: Floats, amount: float) -> Floats:
            return np.where(penalised, setup.problem.penalty.proximal(z, amount), z)

        if eta := self.named.get("eta"):
            strength = self._equate(amount, lambda eta, lam: eta * lam / N, eta, lam)
            self._write(tr("Amount"), lambda: f"ηλ/N = {eta} × {lam}/{N:,}", strength)
        elif penalised:
            h = self.named["h"]
            strength = self._equate(amount, lambda h, lam: lam / N / h, h, lam)
            self._write(tr("Amount"), lambda: f"λ/(Nh) = {lam}/({N:,} × {h})", strength)
        else:
            self._rows.append(_Row(tr("Amount"), lambda: tr("w₀ is not penalised")))
        self._write(tr("Shrink"), left, self._equate(self.named["w"], formula, half, amount))


def row_name(setup: Setup, row: int) -> str:
    return tr("row {number}", number=_row_label(setup, row))


def _row_label(setup: Setup, row: int) -> str:
    """As the Table view has it."""
    split = setup.context.split
    labels, n = split.dataset.row_labels, split.train_rows[row]
    return short_name(labels[n]).replace("*", _ASTERISK) if labels else str(n + 1)


def _entries(vector: Quantity) -> list[str]:
    return str(vector).strip("()").split(", ")


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _sign(equations: list[Equation]) -> str:
    return next((it.sign for it in equations if it.sign != "="), "=")


def _styled(text: str) -> list[Span | str]:
    return [Span(part, bold=bool(i % 2)) for i, part in enumerate(text.split("*")) if part]


def _digits(step: Step, shown: Ints) -> int:
    """Enough for a small move to show in the weights."""
    move = np.abs(step.after.w - step.before.w)[shown].max()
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
        **({"η": [step.eta] * setup.design.weights} if step.eta else {}),
        "w(k + 1)": step.after.w,
    }

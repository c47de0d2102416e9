"""An update rule that a user types, such as

    v = 0.9*v + g
    w = w - eta*v

The lines run in order, for every weight alike. `w` is the weight, `g` its gradient, `eta` the step
size and `k` the step's number. Any other name is set by a line, and is 0 until it first is.
"""

from dataclasses import replace
from functools import lru_cache
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import numpy as np
from msgspec import defstruct, structs

from core import limits
from core.arrays import Floats
from core.messages import InputError, Message
from core.optimizers.expressions import (
    FUNCTIONS,
    Expression,
    evaluate,
    in_numpy,
    in_plain_signs,
    names_in,
    parse,
    printed,
    substituted,
)
from core.optimizers.method import ArithmeticLine, Method, State
from core.optimizers.problem import Batch

TYPED = "typed"  # the name of every such method
GIVEN = "g", "eta", "k"
EXAMPLE = "v = 0.5*v + g\nw = w - eta*v"


class Assignment(NamedTuple):
    name: str  # as it was typed
    field: str  # of the state
    value: Expression  # of fields, those before the step as old_w and so on, and of GIVEN


@lru_cache(maxsize=64)
def typed_method(text: str) -> Method:
    assignments = _assignments(_lines(text))

    def step(state: State, batch: Batch, eta: float, k: int) -> State:
        values: dict[str, Any] = {f"old_{field}": it for field, it in structs.asdict(state).items()}
        values |= {"g": batch.gradient(state.w), "eta": eta, "k": float(k)}
        for it in assignments:
            values[it.field] = _value(it, values)
        # A run ends when its weights are no longer finite, and so it must when anything else is.
        values["w"] = values["w"] + 0 * sum(values[it.field] for it in assignments)
        return type(state)(*(values[field] for field in state.__struct_fields__))

    fields = [it.field for it in assignments if it.field != "w"]
    state: Any = defstruct("Typed", fields, bases=(State,), namespace={"step": step}, frozen=True)
    lines = tuple(_arithmetic(it, assignments) for it in assignments)
    # Each name is set once, so in lines that run in order its old value needs no name of its own.
    code = [f"{it.field} = {in_numpy(it.value).replace('old_', '')}" for it in assignments]
    return Method(
        TYPED,
        Message("Your rule"),
        state,
        "",
        lines,
        code="\n".join(["g = gradient(w, rows)", *code]),
        memory=tuple(fields),
        suits=lambda penalty: True,
    )


@lru_cache(maxsize=64)
def draft_method(text: str) -> Method:
    """The same, but a mistake is kept in the method, so that its settings can stay on show."""
    try:
        return typed_method(text)
    except InputError as error:
        return replace(typed_method(EXAMPLE), mistake=error.message)


def _value(assignment: Assignment, values: dict[str, Any]) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray(evaluate(assignment.value, values) + np.zeros_like(values["old_w"]))


def _lines(text: str) -> dict[str, tuple[int, Expression]]:
    """By the name that each line sets: its number, and what it sets it to."""
    rows = text.rstrip().splitlines()
    if len(rows) > limits.RULE_LINES or max(map(len, rows), default=0) > limits.RULE_WIDTH:
        raise InputError(
            "A rule may have {lines} lines of {width} characters.",
            lines=limits.RULE_LINES,
            width=limits.RULE_WIDTH,
        )
    lines: dict[str, tuple[int, Expression]] = {}
    for number, row in enumerate(rows, 1):
        if not (code := in_plain_signs(row).partition("#")[0].strip().rstrip(";")):
            continue
        try:
            name, value = _line(code)
            if name in lines:
                raise InputError("{name} is set twice. Give the first another name.", name=name)
        except InputError as error:
            raise _in_line(number, error.message) from error
        lines[name] = number, value
    if "w" not in lines:
        raise InputError("No line sets w, so the weights would never move.")
    return lines


def _line(code: str) -> tuple[str, Expression]:
    left, equals, right = (it.strip() for it in code.partition("="))
    name, sign = (left[:-1].strip(), left[-1]) if left.endswith(tuple("+-*/")) else (left, "")
    if not (equals and right and name.isidentifier()):
        raise InputError("Write a name, then =, then its new value.")
    if name in (*GIVEN, *FUNCTIONS):
        raise InputError("{name} is given, and cannot be set. Use another name.", name=name)
    value = parse(right)
    return name, parse(f"{name} {sign} ({right})") if sign else value


def _assignments(lines: dict[str, tuple[int, Expression]]) -> list[Assignment]:
    fields = {name: name if name == "w" else f"v{number}" for name, (number, _) in lines.items()}
    meaning: dict[str, Expression] = {name: f"old_{field}" for name, field in fields.items()}
    assignments, read = [], set()
    for name, (number, value) in lines.items():
        read |= set(names_in(value))
        if unknown := sorted(read - {*lines, *GIVEN}):
            cause = Message(
                "No line sets {name}. The given names are w, g, eta and k.", name=unknown[0]
            )
            raise _in_line(number, cause)
        if isinstance(value, float) and name not in (*read, "w"):  # a constant, as in beta = 0.9
            meaning[name] = value
        else:
            assignments.append(Assignment(name, fields[name], substituted(value, meaning)))
            meaning[name] = fields[name]
    return assignments


def _in_line(number: int, cause: Message) -> InputError:
    return InputError("Line {number} of the rule: {cause}", number=number, cause=cause)


def _arithmetic(assignment: Assignment, assignments: list[Assignment]) -> ArithmeticLine:
    """What an earlier line has printed goes by its name, and all else by its value."""
    known = {it.field: it.name for it in assignments} | {"g": "g"}
    text = printed(assignment.value, lambda it: f"*{known[it]}*" if it in known else f"{{{it}}}")
    operands = sorted({*names_in(assignment.value), "old_w"} - {"k"})

    def value(*values: Floats, k: int) -> Floats:
        return _value(assignment, dict(zip(operands, values, strict=True)) | {"k": float(k)})

    parameters = (Parameter(it, Parameter.POSITIONAL_OR_KEYWORD) for it in (*operands, "k"))
    value.__dict__["__signature__"] = Signature(list(parameters))
    label = Message("Update") if assignment.name == "w" else Message("Then")
    text = f"*{assignment.name}* = {text.replace('^({k})', '^{k}')} = {{{assignment.field}}}"
    return ArithmeticLine(label, text, value)

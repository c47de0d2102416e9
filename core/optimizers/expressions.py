"""Arithmetic that a user types: numbers, names, + - * / ^ and a few functions.

Python's parser reads it, but Python never runs it. Only the forms below become a tree of our own,
and every number is a float, so no expression can loop or grow without bound.
"""

import ast
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from core.messages import InputError

FUNCTIONS: dict[str, np.ufunc] = {
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sign": np.sign,
    "exp": np.exp,
    "log": np.log,
    "max": np.maximum,
    "min": np.minimum,
}
_OPERATORS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "/", ast.Pow: "^"}
_UFUNCS = FUNCTIONS | {
    "+": np.add,
    "−": np.subtract,
    "×": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
}
_PRECEDENCE = {"+": 1, "−": 1, "negative": 1, "×": 2, "/": 2, "^": 3}
_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "ー": "-", "×": "*", "·": "*", "・": "*", "÷": "/", "^": "**", "、": ","}
    | {"²": "**2", "³": "**3", "←": "=", "η": "eta", "√": "sqrt"}
)


class Operation(NamedTuple):
    name: str
    operands: tuple["Expression", ...]


Expression: TypeAlias = float | str | Operation  # a str is a name


def in_plain_signs(text: str) -> str:
    """With the signs of a textbook or of a Japanese keyboard spelt in ASCII."""
    text = text.translate(_SPELLINGS)
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS)


def parse(text: str) -> Expression:
    if stray := re.search(r"[^\w\s.,+\-*/()]", text):
        raise InputError("“{text}” has no meaning here.", text=stray[0])
    if text.count("(") != text.count(")"):
        raise InputError("The brackets do not match.")
    if product := re.search(r"(?<![\w.])[\d.]+\s*(?![eE][-+]?\d)[^\W\d]\w*", text):
        raise InputError("Write * for the product in “{text}”.", text=product[0])
    try:
        return _expression(ast.parse(text.strip(), mode="eval").body)
    except SyntaxError as error:
        raise InputError(
            "A value or a sign is missing in “{text}”. A product needs its *.", text=text.strip()
        ) from error


def _expression(node: ast.expr) -> Expression:
    match node:
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            if not math.isfinite(value):
                raise InputError("A number is too large.")
            return float(value)
        case ast.Name(id=name) if name not in FUNCTIONS:
            return name
        case ast.UnaryOp(op=ast.UAdd()):
            return _expression(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return Operation("negative", (_expression(node.operand),))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            operands = _expression(node.left), _expression(node.right)
            return Operation(_OPERATORS[type(node.op)], operands)
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            if name not in FUNCTIONS:
                raise InputError(
                    "There is no function {name}. Choose from {names}, or write * for a product.",
                    name=name,
                    names=", ".join(FUNCTIONS),
                )
            if len(node.args) != (count := FUNCTIONS[name].nin):
                raise InputError(
                    "The number of values for {name} must be {count}.", name=name, count=count
                )
            return Operation(name, tuple(map(_expression, node.args)))
    raise InputError("“{text}” has no meaning here.", text=ast.unparse(node))


def names_in(expression: Expression) -> Iterator[str]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from names_in(operand)
    elif isinstance(expression, str):
        yield expression


def substituted(expression: Expression, values: Mapping[str, Expression]) -> Expression:
    if isinstance(expression, Operation):
        operands = tuple(substituted(it, values) for it in expression.operands)
        return Operation(expression.name, operands)
    return values.get(expression, expression) if isinstance(expression, str) else expression


def evaluate(expression: Expression, values: Mapping[str, Any]) -> Any:
    if isinstance(expression, Operation):
        return _UFUNCS[expression.name](*(evaluate(it, values) for it in expression.operands))
    return values[expression] if isinstance(expression, str) else expression


def in_numpy(expression: Expression, least: int = 0) -> str:
    """As Python source, in brackets if it binds less tightly than `least`."""
    if not isinstance(expression, Operation):
        return str(expression)
    sign, (first, *rest) = expression
    if sign in FUNCTIONS or sign == "^":
        name = FUNCTIONS.get(sign, np.float_power).__name__
        return f"np.{name}({', '.join(map(in_numpy, expression.operands))})"
    own = _PRECEDENCE[sign]
    if sign == "negative":
        text = "-" + in_numpy(first, own + 1)
    else:
        text = f"{in_numpy(first, own)} {in_plain_signs(sign)} {in_numpy(rest[0], own + 1)}"
    return f"({text})" if own < least else text


def printed(expression: Expression, name: Callable[[str], str], least: int = 0) -> str:
    """As a textbook would print it, in brackets if it binds less tightly than `least`."""
    if isinstance(expression, str):
        return name(expression)
    if isinstance(expression, float):
        return np.format_float_positional(expression, trim="-")
    sign, (first, *rest) = expression
    if sign in FUNCTIONS:
        inside = ", ".join(printed(it, name) for it in expression.operands)
        return f"{'√' if sign == 'sqrt' else sign}({inside})"
    own = _PRECEDENCE[sign]
    if sign == "negative":
        text = "−" + printed(first, name, own + 1)
    elif sign == "^":
        power = printed(rest[0], name)
        text = f"{printed(first, name, own + 1)}^{power if power.isdigit() else f'({power})'}"
    else:
        between = sign if sign == "/" else f" {sign} "
        text = printed(first, name, own) + between + printed(rest[0], name, own + 1)
    return f"({text})" if own < least else text

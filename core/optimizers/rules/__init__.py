"""The optimizers on offer. A new one is a file in this folder and a line in the list below."""

from pkgutil import resolve_name

from core.messages import InputError
from core.models import Penalty
from core.optimizers.expressions import in_plain_signs
from core.optimizers.method import Method
from core.optimizers.typed_rule import typed_method

_LISTED = (
    "descent:GD",
    "descent:SGD",
    "descent:MINIBATCH",
    "descent:SUBGRADIENT",
    "fobos:FOBOS",
    "momentum:MOMENTUM",
    "adagrad:ADAGRAD",
    "adam:ADAM",
    "fista:FISTA",
    "coordinate:COORDINATE",
)

METHODS: dict[str, Method] = {
    method.name: method for method in (resolve_name(f"{__name__}.{entry}") for entry in _LISTED)
}


def method_named(name: str) -> Method:
    """A text with an = in it is a typed rule."""
    if isinstance(name, str) and "=" in in_plain_signs(name):
        return typed_method(name)
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(
            "There is no method {name}. Choose from {names}.", name=name, names=", ".join(METHODS)
        )
    return METHODS[name]


def methods_for(penalty: Penalty) -> list[Method]:
    return [method for method in METHODS.values() if method.suits(penalty)]

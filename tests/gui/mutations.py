"""Random page text and update rules, and random damage to JSON files. `dice` is a Random."""

import copy
import json

LATEX = [*"xw1+-=^_{}&|()[],' λ", r"\\", r"\{", r"\,", r"\|", "^2", "_{i=1}^N", "{a}", "{b}"]
LATEX += [rf"\{it} " for it in ("frac", "sqrt", "sum", "int", "prod", "min", "hat", "mathbf")]
LATEX += [rf"\{it} " for it in ("text", "lambda", "binom", "underbrace", "color", "not", "big")]
LATEX += [r"\left(", r"\right)", r"\left\|", r"\right.", r"\hspace{-9em}", r"\phantom{x}"]
LATEX += [r"\hspace{999999em}", r"\rule{1em}{99999em}"]
LATEX += [rf"\{end}{{{it}}}" for end in ("begin", "end") for it in ("cases", "pmatrix", "aligned")]
SIGNS = [*"\\*${}[]()#-. \n\t\r\0\u200d\u2028\u202e\u3000「。あ😀", "**", "$$", "\n\n", "\n- "]
SIGNS += ["\n12. ", "[a](#lasso)", "](#w)", "{lam}", "<img src=x>", "word ", "w" * 300, "e\u0301"]
NUMBERS = [0, 1, -1, 2, 3, 7, 40, 999, 10**6, 2**63, 10**30, 0.5, -0.0, 1e-300, 1e308, -1e308]
ODD = [None, True, False, "", "x", "=1+1", "\ud800", [], {}, [[]], [0, 0], [1e308, -1e308]]
OPERANDS = ["w", "g", "g", "eta", "eta", "k", "v", "0", "0.9", "2", "1e-8", "1e300", "1e-320"]


def random_formula(dice):
    return "".join(dice.choices(LATEX, k=dice.randint(1, 7)))


def random_text(dice):
    parts = dice.choices(SIGNS, k=dice.randint(0, 12))
    parts += [f"{it}{random_formula(dice)}{it}" for it in ("$", "$$") if dice.random() < 0.5]
    return "".join(dice.sample(parts, len(parts)))


def random_rule(dice):
    """Most are well formed, so that they reach the optimizer."""

    def value(depth):
        if not depth or dice.random() < 0.3:
            return dice.choice(OPERANDS)
        form = dice.choice(["{} + {}", "{} - {}", "{}*{}", "{}/{}", "({})^({})", "max({}, {})"] * 2
            + ["-{}", "sqrt({})", "abs({})", "sign({})", "exp({})", "log({})"])  # fmt: skip
        return form.format(value(depth - 1), value(depth - 1))

    last = dice.choice(["w = w - eta*({})", "w -= {}", "w = {}"]).format(value(2))
    rule = "\n".join(dice.sample([f"v = {value(2)}", last], 2))
    if dice.random() < 0.2:
        at = dice.randrange(len(rule))
        rule = rule[:at] + dice.choice([*SIGNS, "=", "²", "9" * 150, "_", "ｗ"]) + rule[at + 1 :]
    return rule


def mutated(dice, document):
    """The bytes of a JSON document with a value or two changed, and now and then a byte."""
    document = copy.deepcopy(document)
    for _ in range(dice.randint(1, 2)):
        if not (places := list(_places(document))):
            break
        owner, key = dice.choice(places)
        old, how = owner[key], dice.random()
        if how < 0.12:
            del owner[key]
        elif how < 0.22:
            owner[key] = copy.deepcopy(dice.choice(ODD + NUMBERS))
        elif isinstance(old, bool):
            owner[key] = not old
        elif old is None or isinstance(old, int | float):
            owner[key] = dice.choice(NUMBERS)
        elif key in ("en", "ja", "text", "rule"):
            owner[key] = random_rule(dice) if key == "rule" else random_text(dice)
        elif isinstance(old, list) and how < 0.7:
            owner[key] = dice.choice([old * 2, old[::-1], old[:1], [], [*old, "x"], [*old, 99]])
        else:
            alike = [it[name] for it, name in places if type(it[name]) is type(old)]
            owner[key] = copy.deepcopy(dice.choice(alike))
    text = json.dumps(document).encode()
    if dice.random() < 0.05:
        at = dice.randrange(len(text))
        text = text[:at] + dice.choice([b"", b"\xff", b"\0", b"[" * 5000]) + text[at + 1 :]
    return text


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield value, key
            yield from _places(value[key])

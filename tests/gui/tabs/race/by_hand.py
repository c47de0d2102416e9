"""Checks printed arithmetic as a student with a calculator would. It knows no optimizer.

A line is equations parted by commas. In each, a lone name on the left is given the last side's
value, and every other side whose names are known must come to that value, to its digits.
"""

import re

import numpy as np

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
POWER = "⁻?[⁰¹²³⁴-⁹]+"
NUMBER = rf"(?:\d+(?:\.\d+)?×)?10{POWER}|\d+(?:,\d{{3}})*(?:\.\d+)?"
LITERAL = re.compile(rf"−?(?:{NUMBER})|\(−?(?:{NUMBER})(?:, −?(?:{NUMBER}))+\)")
FUNCTIONS = {"sign": np.sign, "max": max, "min": min, "exp": np.exp, "log": np.log}
FUNCTIONS["σ"] = lambda z: np.exp(-np.logaddexp(0, -z))
TOKEN = re.compile(rf"{NUMBER}|{POWER}|{'|'.join(FUNCTIONS)}|\S")


def read(number):
    """Its value, and half a unit of its last digit. A zero with no decimals is exact."""
    if match := re.fullmatch(rf"(−?)(?:(.*)×)?10({POWER})", number):
        lead, power = match[1] + (match[2] or "1"), int(match[3].translate(RAISED))
    else:
        lead, power = number.replace(",", ""), 0
    value = float(f"{lead.replace('−', '-')}e{power}")
    decimals = len(lead.partition(".")[2])
    return value, 0.5 * 10.0 ** (power - decimals) * (lead != "0")


class Expression:
    """Recursive descent. Names that stand side by side multiply, and Σ sums over `rows`."""

    def __init__(self, text, names, rows):
        self.tokens, self.names, self.rows = [*TOKEN.findall(text), ""], names, rows
        self.value = self.sum()
        assert self.tokens == [""], text

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def sum(self):
        value = -self.product() if self.take("−") else self.product()
        while sign := self.take("+", "−"):
            value = value + (1 if sign == "+" else -1) * self.product()
        return value

    def product(self):
        value = self.power()
        while self.tokens[0] not in ("", "+", "−", ")", "]", ","):
            operator = {"/": np.divide, "·": np.dot}.get(self.take("/", "·", "×"), np.multiply)
            value = operator(value, self.power())
        return value

    def power(self):
        value = self.atom()
        if re.fullmatch(POWER, self.tokens[0]):
            value = value ** int(self.tokens.pop(0).translate(RAISED))
        return value

    def atom(self):
        token = self.tokens.pop(0)
        if token in "([":
            entries = [self.sum()]
            while self.take(","):
                entries.append(self.sum())
            assert self.take(")", "]")
            return np.array(entries) if len(entries) > 1 else entries[0]
        if token == "Σ":
            term, self.tokens = " ".join(self.tokens), [""]
            rows = self.rows or [{}]
            return sum(Expression(term, self.names | row, []).value for row in rows)
        if token == "√":
            return np.sqrt(self.atom())
        if token in FUNCTIONS:
            return FUNCTIONS[token](self.atom())
        return read(token)[0] if token[0].isdecimal() else self.names[token]


def check(lines, names, *, row_names=("e", "x")):
    """Returns how many sides of each line were worked out. `names` are known beforehand."""
    names, rows, counts = dict(names), [], []
    for line in lines:
        counts.append(0)
        for equation in re.split(r", (?=\w [=≈])", line.rpartition(":  ")[2]):
            *sides, result = re.split(" [=≈] ", equation)
            if not sides or not LITERAL.fullmatch(result):
                continue
            value, slack = np.array([read(it) for it in result.strip("()").split(", ")]).T
            if "≈" in equation:  # the terms cancel, so their own last digits set the accuracy
                terms = [read(it)[0] for it in re.findall(NUMBER, equation)]
                slack = slack + 1e-8 * max(1, *terms)
            if "σ" in equation:  # σ(z) − 1 loses digits on a calculator
                slack = slack + 1e-15
            name = sides.pop(0) if len(sides[0]) == 1 else None
            for side in sides:
                try:
                    by_hand = Expression(side, names, rows).value
                except KeyError:
                    continue
                assert (np.abs(by_hand - value) <= slack * (1 + 1e-6)).all(), (line, by_hand)
                counts[-1] += 1
            if name:
                names[name] = value.squeeze()
            if name == row_names[0]:
                rows.append({it: names[it] for it in row_names})
    return counts

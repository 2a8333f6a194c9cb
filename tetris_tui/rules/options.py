"""The kinds of option that a mode can have, and how options are written as text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any

Value = int | float | str
Values = Mapping[str, Any]
"""The values of a mode's options, by name. Each has the type that its `validate` gives."""


class RanksApart(Enum):
    """The cases in which an option is part of the name of a table of records."""

    UNLESS_DEFAULT = auto()
    """This keeps the games played before the option existed in the default's table."""
    ALWAYS = auto()
    """This is for the first release's options, whose tables are stored under such names."""
    NEVER = auto()


@dataclass(frozen=True, eq=False, repr=False)
class _Option:
    """What every kind of option has: a stored name, a label to show, and a line of help."""

    name: str
    label: str
    about: str
    _: KW_ONLY
    ranks_apart: RanksApart = RanksApart.UNLESS_DEFAULT


@dataclass(frozen=True, eq=False, repr=False)
class NumberOption(_Option):
    """An option that is a whole number within a range. A default of 0 may lie below the range."""

    default: int
    low: int
    high: int
    step: int = 1

    def validate(self, value: object) -> int:
        if value == self.default == 0:
            return 0
        return in_range(self.name, value, self.low, self.high)

    def next_value(self, value: int, direction: int) -> int:
        """Return the next round value above (direction 1) or below (-1)."""
        if direction > 0:
            return min(self.high, (value // self.step + 1) * self.step)
        return max(self.low, (value - 1) // self.step * self.step)


@dataclass(frozen=True, eq=False, repr=False)
class SwitchOption(_Option):
    """An option that is on or off."""

    default: bool = False

    def validate(self, value: object) -> bool:
        if not isinstance(value, int) or value not in (0, 1):
            raise ValueError(f"{self.name} must be True or False (or 1 or 0), not {value!r:.40}")
        return bool(value)

    def next_value(self, value: int, direction: int) -> bool:
        return direction > 0


@dataclass(frozen=True, eq=False, repr=False)
class ChoiceOption(_Option):
    """An option that is one of a few words."""

    choices: tuple[str, ...]
    """The first is the default."""

    @property
    def default(self) -> str:
        return self.choices[0]

    def validate(self, value: object) -> str:
        word = str(value).strip().lower()
        if word not in self.choices:
            raise ValueError(f"{self.name} must be {' or '.join(self.choices)}, not {value!r:.40}")
        return word

    def next_value(self, value: str, direction: int) -> str:
        return self.choices[(self.choices.index(value) + direction) % len(self.choices)]


@dataclass(frozen=True, eq=False, repr=False)
class RateOption(_Option):
    """An option that is a number with two decimal places, or 0 if the player sets none."""

    low: float
    high: float
    default: float = 0

    def validate(self, value: object) -> float:
        if not isinstance(value, int | float) or (value and not self.low <= value <= self.high):
            limits = f"from {self.low:g} to {self.high:g}"
            raise ValueError(f"{self.name} must be a number {limits}, not {value!r:.40}")
        return round(float(value), 2) or 0

    def next_value(self, value: float, direction: int) -> float:
        return self.validate(max(self.low, min(self.high, value + direction / 10)))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AmountOption(_Option):
    """An option that is none (0), or a number of some unit within a range."""

    default: float | str
    """A number, or a word that leaves the amount to the mode or to the rules."""
    low: float
    high: float
    unit: str
    steps: tuple[float, ...]
    """The amounts that a form offers."""

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        word = f"{self.default}, " if isinstance(self.default, str) else ""
        return f"{word}none, or from {self.low:g} to {self.high:g}"

    def validate(self, value: object) -> float | str:
        amount = value
        if isinstance(value, str):
            word = value.strip().lower()
            if word == self.default:
                return word
            amount = 0 if word == "none" else number_in(word.removesuffix(self.unit.lower()))
        if not isinstance(amount, int | float) or (amount and not self.low <= amount <= self.high):
            raise ValueError(f"{self.name} must be {self.allowed}, not {value!r:.40}")
        rounded = round(float(amount), 4)
        return int(rounded) if rounded.is_integer() else rounded  # so that it has one spelling

    def text(self, value: Value) -> str:
        """Write an amount with its unit, as in `20G`."""
        if isinstance(value, str):
            return value
        return f"{value}{self.unit}" if value else "none"

    def choices_with(self, value: Value) -> list[Value]:
        """List the steps in order, with this value among them."""
        words = [self.default] if isinstance(self.default, str) else []
        amounts = self.steps if isinstance(value, str) else {*self.steps, value}
        return [*words, *sorted(amounts)]

    def next_value(self, value: Value, direction: int) -> Value:
        choices = self.choices_with(value)
        return choices[(choices.index(value) + direction) % len(choices)]


Option = NumberOption | SwitchOption | ChoiceOption | RateOption | AmountOption


def names_a_table(option: Option, value: Value) -> bool:
    """Tell whether an option with this value is part of the name of a table of records."""
    if option.ranks_apart is RanksApart.UNLESS_DEFAULT:
        return value != option.default
    return option.ranks_apart is RanksApart.ALWAYS


def as_text(values: Iterable[tuple[str, Value]]) -> str:
    """Write names and values as in `level=5 endless=1 rules=league`."""
    return " ".join(
        f"{name}={int(value) if isinstance(value, bool) else value}" for name, value in values
    )


def from_text(text: str) -> dict[str, Value]:
    """Read what `as_text` wrote. Other words are passed over."""
    pairs = (word.partition("=") for word in text.split())
    return {name: number_in(value) for name, _, value in pairs if value}


def number_in(word: str) -> Value:
    """Read a word as a number. Return the word itself if it is not one."""
    if number := re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,20})?", word):
        return float(word) if number[1] else int(word)
    return word


def in_range(name: str, value: object, low: int, high: int) -> int:
    """Return the value if it is a whole number from `low` to `high`, or raise `ValueError`."""
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r:.40}")
    return int(value)

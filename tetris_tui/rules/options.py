"""The kinds of option that a mode can have. In files and in JSON, each is a whole number."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto


class RanksApart(Enum):
    """When an option is part of the name of a table of records."""

    UNLESS_DEFAULT = auto()
    """So that the games played before the option existed stay in the default's table."""
    ALWAYS = auto()
    """For the first release's options, whose tables are stored under such names."""
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class _Option:
    name: str
    label: str
    about: str
    _: KW_ONLY
    ranks_apart: RanksApart = RanksApart.UNLESS_DEFAULT


@dataclass(frozen=True, slots=True)
class Number(_Option):
    default: int
    low: int
    high: int
    step: int = 1

    def checked(self, value: object) -> int:
        return in_range(self.name, value, self.low, self.high)

    def stepped(self, value: int, direction: int) -> int:
        """The next round value above (1) or below (-1)."""
        steps = value // self.step + 1 if direction > 0 else -(-value // self.step) - 1
        return max(self.low, min(self.high, steps * self.step))


@dataclass(frozen=True, slots=True)
class Switch(_Option):
    default: bool = False

    def checked(self, value: object) -> bool:
        if not isinstance(value, int) or value not in (0, 1):
            raise ValueError(f"{self.name} must be True or False (or 1 or 0), not {value!r:.40}")
        return bool(value)

    def stepped(self, value: int, direction: int) -> bool:
        return direction > 0


Option = Number | Switch


def names_a_table(option: Option, value: int) -> bool:
    if option.ranks_apart is RanksApart.UNLESS_DEFAULT:
        return value != option.default
    return option.ranks_apart is RanksApart.ALWAYS


def in_range(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r:.40}")
    return int(value)

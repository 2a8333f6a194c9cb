"""JSON from other programs: nothing in it is trusted to be there, or to have its type."""

import json
from typing import Any, TypeVar

T = TypeVar("T")

MAX_DEPTH = 32


def parsed(text: str) -> "Node":
    too_deep = ValueError(f"the file is nested too deeply: the limit is {MAX_DEPTH} levels")
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) - 5 or error.msg.startswith("Unterminated")
        cause = "is cut short" if is_cut else f"is damaged at character {error.pos + 1:,}"
        raise ValueError(f"the replay {cause}") from None
    except ValueError:
        raise ValueError("the replay is damaged: a number has too many digits") from None
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH + 1):
        inside = (it.values() if type(it) is dict else it for it in level)
        level = [it for values in inside for it in values if type(it) in (dict, list)]
    if level:
        raise too_deep
    return Node(value, "the file")


class Node:
    """A value, with the name by which a message can point to it. It is None where there is none."""

    __slots__ = ("name", "value")

    def __init__(self, value: Any, name: str) -> None:
        self.value, self.name = value, name

    def __getitem__(self, key: str) -> "Node":
        return Node(self.value.get(key) if type(self.value) is dict else None, f"'{key}'")

    @property
    def exists(self) -> bool:
        return self.value is not None

    def items(self, limit: int) -> list["Node"]:
        if len(values := self._as(list, None)) > limit:
            raise ValueError(f"the replay is too long: {self.name} is limited to {limit:,} entries")
        return [Node(it, f"an entry of {self.name}") for it in values]

    def text(self, default: str | None = None) -> str:
        return self._as(str, default)

    def flag(self, default: bool = False) -> bool:
        return self._as(bool, default)

    def number(self, low: float, high: float, default: float | None = None) -> float:
        value = default if self.value is None else self.value
        if value is None or type(value) not in (int, float):
            raise self.damage()
        if not low <= value <= high:
            raise ValueError(f"the replay's {self.name} is outside {low:,} to {high:,}")
        return value

    def whole(self, low: int, high: int, default: int | None = None) -> int:
        if (value := self.number(low, high, default)) % 1:
            raise self.damage()
        return int(value)

    def damage(self) -> ValueError:
        fault = "is not as it should be" if self.exists else "is missing"
        return ValueError(f"the replay is damaged: {self.name} {fault}")

    def _as(self, kind: type[T], default: T | None) -> T:
        value = default if self.value is None else self.value
        if not isinstance(value, kind):
            raise self.damage()
        return value

"""JSON from other programs: nothing in it is trusted to be there, or to have its type."""

import json
import sys
from typing import Any, TypeVar

T = TypeVar("T")

MAX_DEPTH = 32

# Parsed JSON can take thirty times the room of its text, so the room is estimated first, from the
# punctuation. The estimate is generous, and its limit lets in a real match of 32 MB.
_MAX_MEMORY = 460 * 2**20
_BYTES_PER_MARK = {"{": 130, "[": 190, ",": 90, ":": 160, '"': 40}
# TETR.IO's key events are nearly all of a real file. The parser stores each of their names once,
# and an event's other marks pay for the values.
_EVENT_NAMES = ('"frame":', '"type":', '"data":', '"key":', '"subframe":')
_BYTES_SAVED_PER_EVENT = 1620
_MAX_OBJECTS = 600_000
_MAX_SHARED = 10_000
_TOO_MANY_VALUES = "the replay is too large: it has more values than any real one"


def parsed(text: str) -> "JsonValue":
    if _estimate_memory(text) > _MAX_MEMORY:
        raise ValueError(_TOO_MANY_VALUES)
    too_deep = ValueError(f"the file is nested too deeply: the limit is {MAX_DEPTH} levels")
    try:
        value = json.loads(text, object_hook=_ObjectCounter())
    except MemoryError:
        raise ValueError(_TOO_MANY_VALUES) from None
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
    return JsonValue(value, "the file")


def _estimate_memory(text: str) -> int:
    marks = sum(text.count(mark) * size for mark, size in _BYTES_PER_MARK.items())
    events = min(text.count(",") // len(_EVENT_NAMES), *map(text.count, _EVENT_NAMES))
    # The text itself, and a copy in the strings that are taken from it.
    return 2 * sys.getsizeof(text) + marks - events * _BYTES_SAVED_PER_EVENT


class _ObjectCounter:
    """A hook for the parser that limits the number of objects, and stores equal key events once."""

    def __init__(self) -> None:
        self._count = 0
        self._shared: dict[tuple[str, float], dict[str, Any]] = {}

    def __call__(self, found: dict[str, Any]) -> dict[str, Any]:
        if (
            len(found) == 2
            and type(found.get("key")) is str
            and type(found.get("subframe")) in (int, float)
        ):
            content = found["key"], found["subframe"]
            if content in self._shared:
                return self._shared[content]
            if len(self._shared) < _MAX_SHARED:
                self._shared[content] = found
        self._count += 1
        if self._count > _MAX_OBJECTS:
            raise MemoryError
        return found


class JsonValue:
    """A value, with the name by which a message can point to it. It is None where there is none."""

    __slots__ = ("name", "value")

    def __init__(self, value: Any, name: str) -> None:
        self.value, self.name = value, name

    def __getitem__(self, key: str) -> "JsonValue":
        return JsonValue(self.value.get(key) if type(self.value) is dict else None, f"'{key}'")

    @property
    def exists(self) -> bool:
        return self.value is not None

    def items(self, limit: int) -> list["JsonValue"]:
        if len(values := self._as(list, None)) > limit:
            raise ValueError(f"the replay is too long: {self.name} is limited to {limit:,} entries")
        name = f"an entry of {self.name}"
        return [JsonValue(value, name) for value in values]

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

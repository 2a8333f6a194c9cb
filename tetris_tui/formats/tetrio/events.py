"""The events of one player's round that bear on play."""

from collections import Counter
from dataclasses import dataclass

from tetris_tui.formats.json_input import JsonValue

MAX_EVENTS = 200_000
MAX_ATTACKS = 2_000
MAX_HOURS = 3

_LAST_FRAME = MAX_HOURS * 3600 * 60
_ANY = 2**53
_KEYS = (
    "moveLeft",
    "moveRight",
    "softDrop",
    "hardDrop",
    "rotateCW",
    "rotateCCW",
    "rotate180",
    "hold",
)


@dataclass(slots=True)
class KeyEvent:
    frame: int
    subframe: float
    key: str
    is_down: bool
    is_hoisted: bool
    """Held since before the start."""


@dataclass(slots=True)
class GarbageEvent:
    frame: int
    id: int
    rows: int
    column: int | None
    """Version 19 draws it from the seed instead."""
    acknowledged: int | None
    """The last of this player's own attacks that the sender had seen."""


@dataclass(slots=True)
class GarbageConfirmed:
    frame: int
    id: int


@dataclass(slots=True)
class EndEvent:
    frame: int


Event = KeyEvent | GarbageEvent | GarbageConfirmed | EndEvent


def read(listed: list[JsonValue], version: int) -> list[Event]:
    """In the file's order, up to and with the `EndEvent`."""
    found: list[Event] = []
    frame = 0
    for node in listed:
        kind, data = node["type"].value, node["data"]
        if kind not in ("keydown", "keyup", "ige", "end"):
            continue
        frame = max(frame, node["frame"].whole(0, _ANY))
        if frame > _LAST_FRAME:
            raise ValueError(f"the replay is too long: the limit is {MAX_HOURS} hours a round")
        if kind == "end":
            counts = Counter(map(type, found))
            if max(counts[GarbageEvent], counts[GarbageConfirmed]) > MAX_ATTACKS:
                raise ValueError(f"the replay is too long: the limit is {MAX_ATTACKS:,} attacks")
            return [*found, EndEvent(frame)]
        if kind == "ige":
            found += _garbage(frame, data if version == 19 else data["data"], version)
        elif (key := data["key"].text()) in _KEYS:
            subframe = data["subframe"].number(0, 1, 0)
            found.append(KeyEvent(frame, subframe, key, kind == "keydown", data["hoisted"].flag()))
    raise ValueError("the replay is cut short: a player's game has no end")


def _garbage(frame: int, event: JsonValue, version: int) -> list[Event]:
    kind, data = event["type"].value, event["data"]
    if kind not in ("interaction", "interaction_confirm") or data["type"].value != "garbage":
        return []
    number = (data if version == 19 else event)["cid"].whole(0, _ANY)
    if kind == "interaction_confirm":
        return [GarbageConfirmed(frame, number)]
    column = None if version == 19 else data["column"].whole(0, 9)
    seen = data["ackiid"].whole(0, _ANY) if data["ackiid"].exists else None
    return [GarbageEvent(frame, number, data["amt"].whole(0, 10_000), column, seen)]

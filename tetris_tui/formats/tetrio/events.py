"""The events of one player's round that bear on play: keys, garbage and the end."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Raw, Struct

from tetris_tui.formats import json_input
from tetris_tui.formats.json_input import MAX_WHOLE_NUMBER

MAX_EVENTS = 200_000
MAX_ATTACKS = 2_000
MAX_HOURS = 3
FRAMES_AN_HOUR = 3600 * 60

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
_GARBAGE_MESSAGES = ("interaction", "interaction_confirm")

WholeNumber = Annotated[int, Meta(ge=0, le=MAX_WHOLE_NUMBER)]


@dataclass(slots=True)
class KeyEvent:
    """A key going down or up."""

    frame: int
    subframe: float
    key: str
    is_down: bool
    is_hoisted: bool
    """Whether the key has been held since before the start."""


@dataclass(slots=True)
class GarbageEvent:
    """An attack arriving from the opponent."""

    frame: int
    id: int
    rows: int
    column: int | None
    """The hole. It is None in the later versions, which draw holes from the seed."""
    acknowledged: int | None
    """The last of this player's own attacks that the sender had seen."""


@dataclass(slots=True)
class GarbageConfirmed:
    """The server's word that an attack counts, which starts its wait."""

    frame: int
    id: int


@dataclass(slots=True)
class EndEvent:
    """The end of the player's game."""

    frame: int


Event = KeyEvent | GarbageEvent | GarbageConfirmed | EndEvent


class ListedEvent(Struct, gc=False):
    """An event as the file lists it. The form of its data depends on its type."""

    type: str | None = None
    frame: WholeNumber | None = None
    data: Raw = Raw()


class _KeyData(Struct):
    """The data of a `keydown` or a `keyup`."""

    key: str
    subframe: Annotated[float, Meta(ge=0, le=1)] | None = None
    hoisted: bool | None = None


class _Envelope(Struct):
    """One of the layers in which an `ige`, a message from the server, is wrapped."""

    type: str | None = None
    data: Raw = Raw()
    cid: WholeNumber | None = None
    """The ID of the attack."""


class _GarbageData(Struct):
    """The innermost layer of an attack's message."""

    amt: Annotated[int, Meta(ge=0, le=10_000)]
    column: Annotated[int, Meta(ge=0, le=9)] | None = None
    ackiid: WholeNumber | None = None


def decode_list(json: Raw) -> list[ListedEvent]:
    """List a player's events, leaving their data as text."""
    listed = json_input.decode(json, list[ListedEvent], "events")
    if len(listed) > MAX_EVENTS:
        raise ValueError(f"the replay is too long: the limit is {MAX_EVENTS:,} events a round")
    return listed


def read(listed: list[ListedEvent], version: int) -> list[Event]:
    """Return the events that bear on play, in the file's order. The last is the `EndEvent`."""
    events: list[Event] = []
    frame = 0
    for event in listed:
        if event.type not in ("keydown", "keyup", "ige", "end"):
            continue
        if event.frame is None:
            raise json_input.missing("frame")
        frame = max(frame, event.frame)
        if frame > MAX_HOURS * FRAMES_AN_HOUR:
            raise ValueError(f"the replay is too long: the limit is {MAX_HOURS} hours a round")
        if event.type == "end":
            _check_attacks(events)
            return [*events, EndEvent(frame)]
        if event.type == "ige":
            found: Event | None = _read_garbage(frame, event.data, version)
        else:
            found = _read_key(frame, event.data, is_down=event.type == "keydown")
        if found:
            events.append(found)
    raise ValueError("the replay is cut short: a player's game has no end")


def _check_attacks(events: list[Event]) -> None:
    counts = Counter(map(type, events))
    if max(counts[GarbageEvent], counts[GarbageConfirmed]) > MAX_ATTACKS:
        raise ValueError(f"the replay is too long: the limit is {MAX_ATTACKS:,} attacks")


def _read_key(frame: int, json: Raw, *, is_down: bool) -> KeyEvent | None:
    data = json_input.decode(json, _KeyData, "data")
    if data.key not in _KEYS:
        return None
    return KeyEvent(frame, data.subframe or 0, data.key, is_down, bool(data.hoisted))


def _read_garbage(frame: int, json: Raw, version: int) -> GarbageEvent | GarbageConfirmed | None:
    """Read a message from the server. Return None if it is not about garbage."""
    message = _unwrap(json)
    if version < 19 and message.type not in _GARBAGE_MESSAGES:
        message = _unwrap(message.data)
    if message.type not in _GARBAGE_MESSAGES:
        return None
    content = _unwrap(message.data)
    if content.type != "garbage":
        return None
    attack_id = message.cid if version < 19 and message.cid is not None else content.cid
    if attack_id is None:
        raise json_input.missing("cid")
    if message.type == "interaction_confirm":
        return GarbageConfirmed(frame, attack_id)
    garbage = json_input.decode(message.data, _GarbageData, "data")
    if version == 15 and garbage.column is None:
        raise json_input.missing("column")
    column = garbage.column if version < 19 else None
    return GarbageEvent(frame, attack_id, garbage.amt, column, garbage.ackiid)


def _unwrap(json: Raw) -> _Envelope:
    """Open one layer. Messages of other kinds may hold no object there, and give an empty one."""
    if not bytes(json).startswith(b"{"):
        return _Envelope()
    return json_input.decode(json, _Envelope, "data")

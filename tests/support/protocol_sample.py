"""The recorded session of the protocol, and wrong versions of its messages."""

import json
from pathlib import Path

_SAMPLE = Path(__file__).parents[1] / "cases" / "protocol-1.txt"
_ODD_NUMBERS = (-1, 0, 1, 2, 7, 99, 10**6, 2**40, 2**64 - 1, -(2**63))
_ODD_TEXTS = (
    "",
    "\x1b]0;x\x07\x1b[2J",
    "[/b][link=x]",
    "../../x",
    "sprint",
    "Q",
    "界" * 300,
    "a=1",
)


def lines_from(sender):
    """List the lines that "client" or "server" sent."""
    lines = (line.split(b" ", 1) for line in _SAMPLE.read_bytes().splitlines(keepends=True))
    return [message for side, message in lines if side == sender.encode()]


def mutate(line, rng):
    """Change one value in a message. It mostly keeps its type, so as to get past the reader."""
    message = json.loads(line)
    places = list(_places_in(message[1]))
    if places:
        holder, key = rng.choice(places)
        holder[key] = _odd_value(holder[key], rng)
    return json.dumps(message).encode() + b"\n"


def _places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places_in(value[key])


def _odd_value(value, rng):
    match value:
        case bool():
            return not value
        case int():
            return rng.choice(_ODD_NUMBERS)
        case str():
            return rng.choice(_ODD_TEXTS)
        case list():
            return rng.choice([[], value[1:], value * 2, value * 9])
    return None

"""Reading other programs' JSON into typed structs, with errors in a player's words.

msgspec passes over whatever a struct does not name, and leaves a `Raw` field as text. So a file is
read one part at a time, and never takes much more memory than the game that is in it. Numbers
are taken as other tools may rewrite them: 20, 20.0 and "20" are the same.
"""

import re
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

MAX_WHOLE_NUMBER = 2**53
"""The largest whole number that JavaScript, which writes these files, holds exactly."""
MAX_CONTAINERS = 1_100_000
"""The most objects and lists in a file. A real match of 32 MB has fewer."""
MAX_PART_BYTES = 2**20

_TOO_MANY_VALUES = "the replay is too large: it has more values than any real one"

# The parts of msgspec's messages, such as "Expected `int` <= 9 - at `$.data.column`".
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_BOUND = re.compile(r"Expected `\w+` (<=|>=) ([-0-9.]+) ")
_LONGEST_LIST = re.compile(r"Expected `array` of length <= ([0-9]+)")
_FIELD = re.compile(r"\.([a-z_]\w*)", re.IGNORECASE)
_BYTE = re.compile(r"\(byte ([0-9]+)\)")


def check_size(file: bytes) -> None:
    """Refuse a file whose objects and lists would fill the memory, before any is made."""
    if file.count(b"{") + file.count(b"[") > MAX_CONTAINERS:
        raise ValueError(_TOO_MANY_VALUES)


def decode(json: bytes | msgspec.Raw, into: type[T], name: str) -> T:
    """Read JSON as the given type, or raise `ValueError`. `name` is the field that held it."""
    if not json:
        raise missing(name)
    try:
        return msgspec.json.decode(json, type=into, strict=False)
    except msgspec.ValidationError as error:
        raise _explain(error, name) from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise ValueError("the replay is cut short") from None
        found = _BYTE.search(str(error))
        place = f" at character {int(found[1]) + 1:,}" if found else ""
        raise ValueError(f"the replay is damaged{place}") from None
    except RecursionError:
        raise ValueError("the replay is damaged: it is nested too deeply") from None


def decode_small(json: msgspec.Raw, into: type[T], name: str) -> T:
    """Read a part that can hold any number of values, but is a few kilobytes in a real file."""
    if len(json) > MAX_PART_BYTES:
        raise ValueError(_TOO_MANY_VALUES)
    return decode(json, into, name)


def convert(values: dict[str, Any], into: type[T], name: str) -> T:
    """Make a struct from values that are already decoded, or raise `ValueError`."""
    try:
        return msgspec.convert(values, into, strict=False)
    except msgspec.ValidationError as error:
        raise _explain(error, name) from None


def missing(name: str) -> ValueError:
    """Make the error for a field that a file must have."""
    return ValueError(f"the replay is damaged: '{name}' is missing")


def _explain(error: msgspec.ValidationError, outer_name: str) -> ValueError:
    message = str(error)
    if found := _MISSING.match(message):
        return missing(found[1])
    fields = _FIELD.findall(message.partition(" - at ")[2])
    name = fields[-1] if fields else outer_name
    if found := _LONGEST_LIST.match(message):
        limit = int(found[1])
        return ValueError(f"the replay is too long: '{name}' is limited to {limit:,} entries")
    if found := _BOUND.match(message):
        side = "most" if found[1] == "<=" else "least"
        return ValueError(f"the replay's '{name}' must be at {side} {float(found[2]):,.16g}")
    return ValueError(f"the replay is damaged: '{name}' is not as it should be")

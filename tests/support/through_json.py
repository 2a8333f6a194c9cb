"""Sending values through JSON text, as they would travel to a client in another process."""

import json
import sys
from dataclasses import fields, is_dataclass
from enum import Enum

SEEN = set()
"""Every class that has made the trip."""


def through_json(value):
    """Return a copy of the value that has been written as JSON and read back."""
    back = _decode(json.loads(json.dumps(_encode(value))))
    assert back == value
    return back


def _encode(value):
    kind = type(value)
    name = [kind.__module__, kind.__name__]
    SEEN.add(kind)
    if isinstance(value, Enum):
        return {"class": name, "member": value.name}
    if is_dataclass(value):
        assert kind.__dataclass_params__.frozen, f"{kind} can be changed"
        return {
            "class": name,
            "fields": [_encode(getattr(value, field.name)) for field in fields(value)],
        }
    if kind is tuple:
        return [_encode(item) for item in value]
    assert value is None or kind in (bool, int, str), f"{value!r} is not a plain value"
    return value


def _decode(data):
    if isinstance(data, dict):
        kind = getattr(sys.modules[data["class"][0]], data["class"][1])
        if "member" in data:
            return kind[data["member"]]
        return kind(*map(_decode, data["fields"]))
    if isinstance(data, list):
        return tuple(map(_decode, data))
    return data

"""Values to JSON text and back, as a client in another process would need them."""

import json
import sys
from dataclasses import fields, is_dataclass
from enum import Enum

SEEN = set()
"""Every class that has made the trip."""


def through_json(value):
    back = _decoded(json.loads(json.dumps(_encoded(value))))
    assert back == value
    return back


def _encoded(value):
    kind = type(value)
    name = [kind.__module__, kind.__name__]
    SEEN.add(kind)
    if isinstance(value, Enum):
        return {"class": name, "member": value.name}
    if is_dataclass(value):
        assert kind.__dataclass_params__.frozen, f"{kind} can be changed"
        return {
            "class": name,
            "fields": [_encoded(getattr(value, it.name)) for it in fields(value)],
        }
    if kind is tuple:
        return [_encoded(it) for it in value]
    assert value is None or kind in (bool, int, str), f"{value!r} is not a plain value"
    return value


def _decoded(data):
    if isinstance(data, dict):
        kind = getattr(sys.modules[data["class"][0]], data["class"][1])
        return kind[data["member"]] if "member" in data else kind(*map(_decoded, data["fields"]))
    return tuple(map(_decoded, data)) if isinstance(data, list) else data

"""Small replays in other games' formats, written here; and real ones, where they are at hand."""

import base64
import json
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared" / "cases"
SAMPLES = SHARED / "outside_replays"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="other people's files are absent")


def shared_cases(name):
    """Read a JSON-lines file of cases that is not part of the project. It may be absent."""
    path = SHARED / name
    if not path.exists():
        return []
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


HANDLING = {"das": 6, "arr": 0, "dcd": 0, "sdf": 41, "safelock": True, "cancel": False}


def key(frame, name, held=1, **more):
    """Return TETR.IO's events for a key that is held for that many frames."""
    return [
        {"frame": frame, "type": "keydown", "data": {"key": name, "subframe": 0, **more}},
        {"frame": frame + held, "type": "keyup", "data": {"key": name, "subframe": 0}},
    ]


def garbage(frame, rows, cid=1, ackiid=0):
    """Return TETR.IO's events for an incoming attack and for its confirmation."""
    data = {"type": "garbage", "amt": rows, "cid": cid, "ackiid": ackiid}
    kinds = "interaction", "interaction_confirm"
    return [{"frame": frame, "type": "ige", "data": {"type": kind, "data": data}} for kind in kinds]


# Seed 1 deals O J I L S T Z, by the minimal standard generator's published first numbers. These
# keys lay the first four side by side, which clears a row.
ONE_LINE = [
    *key(10, "moveLeft", held=10),
    *key(25, "hardDrop"),
    *key(30, "moveLeft"),
    *key(35, "hardDrop"),
    *key(40, "moveRight"),
    *key(45, "moveRight"),
    *key(50, "hardDrop"),
    *key(55, "rotateCCW"),
    *key(60, "moveRight", held=10),
    *key(75, "hardDrop"),
]
AFTER_ONE_LINE = ["........LL", "OOJ......L"]


def stream(events=ONE_LINE, pieces=4, lines=1, reason="winner", end=300, **options):
    """Return one player's round, in version 19 of TETR.IO's format."""
    listed = sorted(events, key=lambda event: event["frame"])
    return {
        "options": {"version": 19, "seed": 1, "handling": HANDLING, **options},
        "events": [*listed, {"frame": end, "type": "end", "data": {}}],
        "results": {"stats": {"piecesplaced": pieces, "lines": lines}, "gameoverreason": reason},
    }


def ttr(*arguments, **options):
    """Return the content of a TETR.IO solo replay. The arguments are those of `stream`."""
    return {"users": [{"username": "ann"}], "replay": stream(*arguments, **options)}


def old_ttr():
    """Return the same game as `ttr()`, in version 15 of the format."""
    new = stream()
    *events, end = new["events"]
    board = [[None if cell == "." else cell.lower() for cell in row] for row in AFTER_ONE_LINE]
    export = {"stats": new["results"]["stats"], "game": {"board": [[None] * 10] * 38 + board}}
    full = {"frame": 0, "type": "full", "data": {"options": {**new["options"], "version": 15}}}
    end = {**end, "data": {"reason": "clear", "export": export}}
    return {"user": {"username": "ann"}, "data": {"events": [full, *events, end]}}


def ttrm(names=("ann", "bo")):
    """Return a TETR.IO match. The first player wins twice, and changes places in between."""
    lost = stream([*garbage(5, 2), *key(40, "hardDrop")], 1, 0, "disconnect")
    players = [{"username": names[0], "replay": stream()}, {"username": names[1], "replay": lost}]
    return {"replay": {"rounds": [players, players[::-1]]}}


def jstris(*actions, **settings):
    """Return a Jstris replay. An action is its milliseconds, its code and any further bits."""
    bits = "".join(f"{ms:012b}{code:04b}{''.join(more)}" for ms, code, *more in actions)
    bits += "1" * (-len(bits) % 8)
    data = base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()
    return {"c": {"v": 3.3, "seed": "hello.", "softDropId": 2, "m": 1, **settings}, "d": data}


def as_file(content):
    """Return the bytes of a JSON file with that content."""
    return json.dumps(content).encode()

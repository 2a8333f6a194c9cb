"""Where each version keeps its rounds, players, options and results."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tetris_tui.engine.game import Outcome
from tetris_tui.engine.ruleset import FRAMES
from tetris_tui.formats.imported import ImportedRound, ImportedTrack, Rounds, solo_setup
from tetris_tui.formats.json_input import JsonValue
from tetris_tui.formats.tetrio import claims, events, options, simulator
from tetris_tui.formats.text import label
from tetris_tui.rules.setup import Setup

MAX_ROUNDS = 500
MAX_HOURS = 24
"""Of all the players' games together."""

_SOURCE = "TETR.IO"
_WON = ("winner", "clear")


class _Parts(NamedTuple):
    """Of one player's round."""

    name: JsonValue
    options: JsonValue
    events: list[JsonValue]
    stats: JsonValue
    reason: JsonValue
    board: JsonValue


def read(file: JsonValue) -> Rounds:
    if file["gamemode"].value == "zenith":
        raise options.refusal("Quick Play (zenith)")
    is_new = file["replay"].exists
    rounds = file["replay"]["rounds"] if is_new else file["data"]
    if not isinstance(rounds.value, list):
        parts = (
            _new(file["replay"], _first(file["users"])) if is_new else _old(rounds, file["user"])
        )
        stream, settings = _stream(parts, is_solo=True)
        return (ImportedRound(_SOURCE, solo_setup(settings.rules, settings.goal), (stream,)),)

    found, wins, played = [], Counter[str](), 0
    setup = Setup.of("versus", 0, {"rules": "league", "rounds": 1})
    for each in rounds.items(MAX_ROUNDS):
        players = (each if is_new else each["replays"]).items(1000)
        if len(players) != 2:
            raise options.refusal(f"a round of {len(players)} players, not two")
        sides = (
            _new(it["replay"], it) if is_new else _old(it, JsonValue(None, "")) for it in players
        )
        streams = [_stream(it, is_solo=False)[0] for it in sides]
        found.append(
            ImportedRound(_SOURCE, setup, tuple(replace(it, wins=wins[it.name]) for it in streams))
        )
        for stream in streams:
            assert stream.claimed
            wins[stream.name] += stream.claimed.outcome == Outcome.GOAL.value
            played += stream.claimed.time
        if played > FRAMES.time_of(MAX_HOURS * 3600 * 60):
            raise ValueError(f"the replay is too long: the limit is {MAX_HOURS} hours in all")
    if not found:
        raise ValueError("the replay has no rounds")
    return tuple(found)


def _new(stream: JsonValue, user: JsonValue) -> _Parts:
    options.check_version(stream["options"]["version"])
    listed, results = stream["events"].items(events.MAX_EVENTS), stream["results"]
    board = _data(listed, "end")["game"]["board"]
    return _Parts(
        user["username"],
        stream["options"],
        listed,
        results["stats"],
        results["gameoverreason"],
        board,
    )


def _old(stream: JsonValue, user: JsonValue) -> _Parts:
    listed = stream["events"].items(events.MAX_EVENTS)
    chosen, end = _data(listed, "full")["options"], _data(listed, "end")
    options.check_version(chosen["version"])
    name = chosen["username"] if chosen["username"].exists else user["username"]
    export = end["export"]
    return _Parts(name, chosen, listed, export["stats"], end["reason"], export["game"]["board"])


def _data(listed: list[JsonValue], kind: str) -> JsonValue:
    found = (it for it in listed if type(it.value) is dict and it.value.get("type") == kind)
    return next(found, JsonValue(None, kind))["data"]


def _first(users: JsonValue) -> JsonValue:
    return JsonValue(
        users.value[0] if isinstance(users.value, list) and users.value else None, "users"
    )


def _stream(parts: _Parts, *, is_solo: bool) -> tuple[ImportedTrack, options.TetrioOptions]:
    settings = options.read(parts.options)
    listed = events.read(parts.events, settings.version)
    outcome = Outcome.GOAL if parts.reason.value in _WON else Outcome.TOPPED_OUT
    claimed = claims.read(parts.stats, parts.board, is_solo=is_solo)
    stream = ImportedTrack(
        label(parts.name.text("")) or "player",
        partial(simulator.start, settings),
        partial(simulator.run, settings, listed, outcome, claimed),
        claimed.result(outcome, FRAMES.time_of(listed[-1].frame)),
    )
    return stream, settings

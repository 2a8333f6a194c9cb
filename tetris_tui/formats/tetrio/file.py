"""Reading a TETR.IO file: where each version keeps its rounds, players, options and results."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw, Struct, field

from tetris_tui.engine.actions import MILLISECOND, SECOND
from tetris_tui.engine.game import Outcome
from tetris_tui.engine.ruleset import FRAMES
from tetris_tui.formats import json_input
from tetris_tui.formats.imported import NO_NAME, ImportedRound, ImportedTrack, Rounds, solo_setup
from tetris_tui.formats.tetrio import claims, events, option_fields, options, simulator
from tetris_tui.formats.tetrio.claims import Milliseconds, RecordedBoard, RecordedStats
from tetris_tui.formats.tetrio.events import KeyEvent, ListedEvent
from tetris_tui.formats.tetrio.option_fields import refusal
from tetris_tui.formats.tetrio.options import TetrioOptions
from tetris_tui.formats.text import label
from tetris_tui.rules.setup import Setup

MAX_ROUNDS = 500
MAX_HOURS = 24
"""The limit for all the players' games together."""

_SOURCE = "TETR.IO"
_WINNING_REASONS = ("winner", "clear")


class _User(Struct):
    """The account that played a solo game."""

    username: str | None = None


class _FinalState(Struct):
    """The well at the end of a game."""

    board: RecordedBoard | None = None


# Version 19


class _Game19(Struct):
    """One player's game."""

    options: Raw = Raw()
    events: Raw = Raw()
    results: Raw = Raw()


class _Player19(Struct):
    """One player in one round of a match."""

    replay: _Game19
    username: str | None = None


class _Replay19(_Game19):
    """A solo game or, if it has rounds, a match."""

    rounds: Annotated[list[list[_Player19]], Meta(max_length=MAX_ROUNDS)] | None = None


class _Results19(Struct):
    """How a game ended."""

    stats: RecordedStats
    gameoverreason: str | None = None


class _End19(Struct):
    """The data of an `end` event."""

    game: _FinalState | None = None


# Versions 15 to 18, which keep a game's options and results among its events


class _Game15(Struct):
    """One player's game."""

    events: Raw


class _Round15(Struct):
    """One round of a match."""

    replays: list[_Game15]


class _Start15(Struct):
    """The data of a `full` event."""

    options: Raw


class _Export15(Struct):
    """The state of a game at its end."""

    stats: RecordedStats
    game: _FinalState | None = None


class _End15(Struct):
    """The data of an `end` event."""

    export: _Export15
    reason: str | None = None


class _SoloResult15(Struct):
    """The `endcontext` of a solo game."""

    time: Milliseconds | None = field(name="finalTime", default=None)


class _TetrioFile(Struct):
    """A whole file. Version 19 has `replay` and `users`; the others have `data` and `user`."""

    ts: object = None
    """The date, in ISO form."""
    gamemode: str | None = None
    replay: _Replay19 | None = None
    users: list[_User] | None = None
    data: _Game15 | Annotated[list[_Round15], Meta(max_length=MAX_ROUNDS)] | None = None
    user: _User | None = None
    endcontext: Raw = Raw()


class _RecordedGame(NamedTuple):
    """One player's game, in the same form for all versions."""

    name: str | None
    options: TetrioOptions
    events: list[ListedEvent]
    stats: RecordedStats
    reason: str | None
    final: _FinalState | None


def read(data: bytes) -> Rounds:
    """Read the JSON of a solo game or a match, or raise `ValueError`."""
    file = json_input.decode(data, _TetrioFile, "file")
    if file.gamemode == "zenith":
        raise refusal("Quick Play (zenith)")
    date = _read_date(file.ts)
    played_at = int(date.timestamp()) if date else None
    return tuple(replace(played, played_at=played_at) for played in _read_rounds(file, date))


def _read_rounds(file: _TetrioFile, date: datetime | None) -> Rounds:
    if file.replay and file.replay.rounds is not None:
        return _read_match(file.replay.rounds, date)
    if file.replay:
        game = _read_game_19(file.replay, file.users[0].username if file.users else None, date)
        return _solo_round(game, game.stats.finaltime)
    if isinstance(file.data, list):
        return _read_match([each_round.replays for each_round in file.data], date)
    if file.data:
        game = _read_game_15(file.data, file.user.username if file.user else None, date)
        return _solo_round(game, _read_solo_time_15(file.endcontext))
    raise json_input.missing("replay")


def _read_date(text: object) -> datetime | None:
    """Read a file's date. A file without a usable one is taken to have the latest rules."""
    try:
        date = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def _read_solo_time_15(endcontext: Raw) -> float | None:
    if not bytes(endcontext).startswith(b"{"):
        return None
    return json_input.decode(endcontext, _SoloResult15, "endcontext").time


def _solo_round(game: _RecordedGame, milliseconds: float | None) -> Rounds:
    setup = solo_setup(game.options.rules, game.options.goal)
    track = _make_track(game, is_solo=True, milliseconds=milliseconds)
    return (ImportedRound(_SOURCE, setup, (track,)),)


def _read_match(
    listed: list[list[_Player19]] | list[list[_Game15]], date: datetime | None
) -> Rounds:
    if not listed:
        raise ValueError("the replay has no rounds")
    setup = Setup.of("versus", 0, {"rules": "league", "rounds": 1})
    rounds = []
    wins: Counter[str] = Counter()
    time_played = 0
    for players in listed:
        if len(players) != 2:
            raise refusal(f"a round of {len(players)} players, not two")
        tracks = [_make_track(_read_player(player, date), is_solo=False) for player in players]
        tracks = [replace(track, wins=wins[track.name]) for track in tracks]
        rounds.append(ImportedRound(_SOURCE, setup, tuple(tracks)))
        for track in tracks:
            assert track.claimed
            if track.claimed.outcome == Outcome.GOAL.value:
                wins[track.name] += 1
            time_played += track.claimed.time
        if time_played > FRAMES.time_of(MAX_HOURS * events.FRAMES_AN_HOUR):
            raise ValueError(f"the replay is too long: the limit is {MAX_HOURS} hours in all")
    return tuple(rounds)


def _read_player(player: _Player19 | _Game15, date: datetime | None) -> _RecordedGame:
    if isinstance(player, _Player19):
        return _read_game_19(player.replay, player.username, date)
    return _read_game_15(player, None, date)


def _read_game_19(game: _Game19, name: str | None, date: datetime | None) -> _RecordedGame:
    game_options = options.build(option_fields.read(game.options), date)
    listed = events.decode_list(game.events)
    end_data = _find_data(listed, "end")
    end = json_input.decode_small(end_data, _End19, "end") if end_data else _End19()
    results = json_input.decode_small(game.results, _Results19, "results")
    return _RecordedGame(
        name, game_options, listed, results.stats, results.gameoverreason, end.game
    )


def _read_game_15(game: _Game15, name: str | None, date: datetime | None) -> _RecordedGame:
    listed = events.decode_list(game.events)
    start = json_input.decode(_find_data(listed, "full"), _Start15, "options")
    fields = option_fields.read(start.options)
    end = json_input.decode_small(_find_data(listed, "end"), _End15, "end")
    return _RecordedGame(
        fields.username or name,
        options.build(fields, date),
        listed,
        end.export.stats,
        end.reason,
        end.export.game,
    )


def _find_data(listed: list[ListedEvent], event_type: str) -> Raw:
    """Return the data of the first event of a type, which is empty if there is no such event."""
    return next((event.data for event in listed if event.type == event_type), Raw())


def _make_track(
    game: _RecordedGame, *, is_solo: bool, milliseconds: float | None = None
) -> ImportedTrack:
    """Make one player's track. `milliseconds` is the time that the file gives a solo game."""
    played = events.read(game.events, game.options.version)
    outcome = Outcome.GOAL if game.reason in _WINNING_REASONS else Outcome.TOPPED_OUT
    time = FRAMES.time_of(played[-1].frame)
    # The file's own time is up to two frames later. One that is far off has been altered.
    if milliseconds is not None and abs(milliseconds * MILLISECOND - time) < SECOND:
        time = round(milliseconds * MILLISECOND)
    board = game.final.board if game.final else None
    claimed = claims.read(game.stats, board, time, is_solo=is_solo)
    key_frames = [event.frame for event in played if isinstance(event, KeyEvent)]
    return ImportedTrack(
        label(game.name or "") or NO_NAME,
        partial(simulator.start, game.options),
        partial(simulator.run, game.options, played, outcome, claimed),
        claimed.result(outcome),
        identity=f"{game.options.seed} {len(key_frames)} {sum(key_frames)}",
    )

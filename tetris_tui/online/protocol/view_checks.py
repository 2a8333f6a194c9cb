"""Checking that a server's views make sense, which their types alone do not ensure.

The screens take a view for granted: that its modes exist, for one, and that its pieces are inside
the well. Only a spectator's view is changed for the journey: a piece's shape goes as its letter.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from tetris_tui.engine.board import EMPTY, GARBAGE, GREY, Board
from tetris_tui.engine.piece import Piece, Shape
from tetris_tui.engine.referee import TEAMS
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.online import views
from tetris_tui.online.protocol.codec import ProtocolError
from tetris_tui.online.snapshot import MatchSnapshot, Snapshot
from tetris_tui.online.views import MAX_SEATS
from tetris_tui.play.match.frame import VisibleGame
from tetris_tui.rules.custom_sets import read_custom_rules
from tetris_tui.rules.modes import MODES, RULES
from tetris_tui.storage.profiles import Profile
from tetris_tui.storage.records import Record

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_LATEST_DATE = 2**34
_MAX_WAITING_ROWS = 100_000


def pack(view: views.View) -> views.View:
    """Return a view as it is sent."""
    if isinstance(view, views.SpectatorView) and view.snapshot:
        return replace(view, snapshot=_with_each_piece(view.snapshot, _without_shape))
    return view


def unpack(view: views.View) -> views.View:
    """Return a view that has arrived, ready to be shown. Raises `ProtocolError`."""
    match view:
        case views.SpectatorView():
            require(view.mode is None or view.mode in MODES, "an unknown mode")
            if view.snapshot:
                return replace(view, snapshot=_unpack_snapshot(view.snapshot))
        case views.RoomView():
            require(0 <= view.own_seat < len(view.seats) <= MAX_SEATS, "a room with wrong seats")
            teams = {seat.team for seat in view.seats}
            require(teams == {""} or teams <= set(TEAMS), "an unknown team")
            has_options = 1 <= view.rounds <= views.MAX_ROUNDS and view.rules in RULES.choices
            require(has_options, "a room with wrong options")
            try:
                read_custom_rules(view.custom_rules)
            except ValueError:
                raise ProtocolError("a room with unknown custom rules") from None
        case views.Leaderboard():
            require(view.table in view.tables, "a leaderboard that is not among the tables")
            require(all(mode in MODES for mode, _ in view.tables), "an unknown mode")
            _check_records((*view.leaders, *view.guests))
        case views.Ladder(rows):
            require(_are_distinct([row.name for row in rows]), "a name twice on the ladder")
        case Profile():
            require(_are_distinct([game.id for game in view.bests]), "a game twice in a profile")
            _check_records(view.bests)
        case views.Daily():
            require(view.seed >= 0, "a seed below 0")
            require(_DAY.fullmatch(view.day) is not None, "a day that is not a date")
    return view


def require(is_so: bool, otherwise: str) -> None:
    """Raise `ProtocolError` unless a condition holds. `otherwise` says what was sent."""
    if not is_so:
        raise ProtocolError(otherwise)


def _are_distinct(values: Sequence[object]) -> bool:
    return len(set(values)) == len(values)


def _check_records(games: Iterable[Record]) -> None:
    for game in games:
        require(game.mode in MODES, "an unknown mode")
        require(0 <= game.played_at < _LATEST_DATE, "a date that is out of range")


def _unpack_snapshot(snapshot: Snapshot) -> Snapshot:
    try:
        rules = snapshot.game.rules
    except ValueError:
        raise ProtocolError("a game with an unknown mode or option") from None
    require(snapshot.mode in MODES, "an unknown mode")
    games = [snapshot.visible]
    if match := snapshot.match:
        _check_match(match)
        games += match.opponents
    for game in games:
        _check_game(game, rules)
    return _with_each_piece(snapshot, lambda piece: _with_shape(piece, rules))


def _check_match(match: MatchSnapshot) -> None:
    seats = len(match.opponents) + 1
    require(len(match.names) == len(match.wins) == seats <= MAX_SEATS, "wrong seats")
    require(len(match.teams) in (0, seats) and set(match.teams) <= set(TEAMS), "wrong teams")
    if match.winner:
        require(match.winner in match.names and bool(match.final_wins), "a wrong winner")


def _check_game(game: VisibleGame, rules: RuleSet) -> None:
    _check_board(game.board, rules)
    kinds = set(rules.kinds)
    require(set(game.queue) <= kinds and game.hold in (None, *kinds), "an unknown piece")
    waiting = [batch.rows for batch in game.incoming]
    require(sum(waiting) <= _MAX_WAITING_ROWS, "too much garbage")
    numbers = [*waiting, *_own_numbers(game), *_own_numbers(game.tally)]
    if lock := game.last_lock:
        _check_board(lock.board, rules)
        numbers += [game.now - lock.at, *_own_numbers(lock), *_own_numbers(lock.clear)]
    if notable := game.last_feat:
        numbers += [game.now - notable.at, *notable.volleys, *_own_numbers(notable.clear)]
    require(min(numbers) >= 0, "a game with a figure below 0")


def _own_numbers(value: Any) -> list[int]:
    """List the whole numbers among a dataclass's own fields."""
    values = (getattr(value, field.name) for field in fields(value))
    return [number for number in values if isinstance(number, int)]


def _check_board(board: Board, rules: RuleSet) -> None:
    marks = set(EMPTY + GREY + GARBAGE + rules.kinds)
    has_size = (board.width, board.height) == (rules.width, rules.height)
    # The garbage that ends a game can push the stack out of the well.
    require(has_size and len(board.rows) <= 2 * rules.height, "a board of the wrong size")
    for row in board.rows:
        require(len(row) == rules.width and set(row) <= marks, "a board with a wrong row")


def _without_shape(piece: Piece) -> Piece:
    return replace(piece, shape=Shape(piece.kind, facings=(), kicks=()))


def _with_shape(piece: Piece, rules: RuleSet) -> Piece:
    shape = next((shape for shape in rules.turning.shapes if shape.kind == piece.kind), None)
    if shape is None:
        raise ProtocolError("an unknown piece")
    piece = replace(piece, shape=shape)
    require(Board(rules.width, rules.height).fits(piece), "a piece outside the well")
    return piece


def _with_each_piece(snapshot: Snapshot, change: Callable[[Piece], Piece]) -> Snapshot:
    """Return the snapshot with a change made to every piece that is in play or has just locked."""

    def change_game(game: VisibleGame) -> VisibleGame:
        if game.piece:
            game = replace(game, piece=change(game.piece))
        if lock := game.last_lock:
            game = replace(game, last_lock=replace(lock, piece=change(lock.piece)))
        return game

    match = snapshot.match
    if match:
        match = replace(match, opponents=tuple(map(change_game, match.opponents)))
    return replace(snapshot, visible=change_game(snapshot.visible), match=match)

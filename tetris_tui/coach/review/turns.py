"""A game as a list of turns, one for each piece that was placed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear, Lock
from tetris_tui.engine.game import Game, IncomingGarbage, Outcome
from tetris_tui.engine.garbage import without_oldest_rows
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.rules.modes import Aim
from tetris_tui.search.placements import Placement
from tetris_tui.training.finesse import Finesse, Judgement

_TIME_TO_REACT = SECOND // 2
_BURIED_WITHIN_ROWS = 4
"""A player who leaves a game with the stack this near the top has as good as topped out."""

GarbageQueue = tuple[IncomingGarbage, ...]


class ReviewedTurn(NamedTuple):
    """One piece of a game: what the player saw, what they did, and what came of it."""

    game: Game
    """The game as the piece appeared, with any garbage that came in time to be reckoned with."""
    lock: Lock
    board_after: Board
    """The board after the lock, its clear and any garbage that it let in."""
    attack: int = 0
    risen: int = 0
    """The rows that came up after this piece, before the next one locked."""
    waiting: GarbageQueue = ()
    """The garbage that was waiting when the piece locked."""
    arrived: GarbageQueue = ()
    """The part of that garbage which had come since the last lock."""
    outcome: Outcome | None = None
    """How the game ended, if this piece topped it out or was the last before its goal."""
    finesse_fault: Judgement | None = None

    @property
    def number(self) -> int:
        """The piece's number, from 1. A game that was taken over begins at a later one."""
        return self.game.tally.pieces + 1

    @property
    def clear(self) -> Clear:
        return self.lock.clear

    @property
    def played(self) -> Placement:
        return Placement.of(self.lock)

    @property
    def height(self) -> int:
        """The height of the stack before the piece, with the garbage that waits."""
        return len(self.game.board.rows) + self.game.incoming_rows

    @property
    def rows_arrived(self) -> int:
        return sum(batch.rows for batch in self.arrived)


def read_turns(replay: AnyReplay, side: int = 0) -> Iterator[ReviewedTurn]:
    """Play through one side of a replay, and yield its turns."""
    steps = replay.steps(side)
    _, start = next(steps)
    before = start
    finesse = Finesse()
    judges_finesse = replay.setup.played_as.aim is Aim.LINES and start.rules.scoring.has_chains
    last_turn: ReviewedTurn | None = None
    queues_seen: list[tuple[int, GarbageQueue]] = []
    rows_left_waiting = 0

    for move, game in steps:
        if judges_finesse:
            finesse = finesse.after(move, before, game)
        has_locked = game.tally.pieces > before.tally.pieces
        if has_locked and game.last_lock and start.piece:
            seen = _as_the_player_saw_it(start, before, queues_seen, game.last_lock.at)
            if last_turn:
                yield last_turn._replace(risen=seen.tally.risen - last_turn.game.tally.risen)
            waiting = _list_waiting_garbage(before)
            last_turn = ReviewedTurn(
                seen,
                game.last_lock,
                game.board,
                attack=game.tally.attack - before.tally.attack,
                waiting=waiting,
                arrived=without_oldest_rows(waiting, rows_left_waiting),
                outcome=Outcome.GOAL if game.awaits_ruling else game.outcome,
                finesse_fault=finesse.last if finesse.last and finesse.last.is_fault else None,
            )
            rows_left_waiting = game.incoming_rows
        if has_locked or start.piece is None:
            start = game
            queues_seen = []
        elif game.incoming != before.incoming:
            queues_seen.append((game.now, game.incoming))
        before = game

    if last_turn:
        risen = before.tally.risen - last_turn.game.tally.risen
        outcome = Outcome.GOAL if before.outcome is Outcome.GOAL else last_turn.outcome
        yield last_turn._replace(risen=risen, outcome=outcome)


def _as_the_player_saw_it(
    start: Game, before_lock: Game, queues_seen: list[tuple[int, GarbageQueue]], locked_at: int
) -> Game:
    """Return the start of a turn, with what changed early enough for the player to react."""
    in_time = [queue for time, queue in queues_seen if time <= locked_at - _TIME_TO_REACT]
    if in_time:
        start = replace(start, incoming=in_time[-1])
    has_flooded = before_lock.tally.risen != start.tally.risen
    if has_flooded and start.piece:
        start = replace(
            start,
            board=before_lock.board,
            tally=before_lock.tally,
            last_hole=before_lock.last_hole,
            hole_chance=before_lock.hole_chance,
            piece=start.rules.new_piece(start.piece.kind),
        )
    return start


def _list_waiting_garbage(game: Game) -> GarbageQueue:
    """Return a game's garbage. An attack that TETR.IO has yet to confirm gets the usual delay."""
    latest = game.beat + game.rules.attack.garbage_delay
    return tuple(replace(batch, ready_at=min(batch.ready_at, latest)) for batch in game.incoming)


def is_buried(turns: Sequence[ReviewedTurn]) -> bool:
    """Tell whether these turns end with a top-out, or with a stack that leaves no way on."""
    if not turns or turns[-1].outcome is Outcome.GOAL:
        return False
    last = turns[-1]
    is_high = len(last.board_after.rows) >= last.game.rules.visible_height - _BURIED_WITHIN_ROWS
    return last.outcome is Outcome.TOPPED_OUT or is_high

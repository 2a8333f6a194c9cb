"""A moment of a game from which another can start: how a replay from elsewhere is taken over."""

from dataclasses import dataclass, replace

from tetris_tui.engine.board import EMPTY, GARBAGE, GREY
from tetris_tui.engine.game import Game, IncomingGarbage, Tally
from tetris_tui.engine.lock_rules import FallState
from tetris_tui.engine.piece import Facing
from tetris_tui.formats.figures import Counts


@dataclass(frozen=True, slots=True)
class Position:
    """The state of a game at one moment, as plain numbers and text."""

    board: tuple[str, ...]
    """The rows, top row first."""
    queue: str
    """The piece in play comes first."""
    hold: str
    incoming: tuple[tuple[int, int], ...]
    """The rows and the hole of each attack that waits."""
    pace: tuple[int, ...]
    """The `Meter`'s pace so far. Like `keys` and `holds`, it only keeps the figures true."""

    microseconds: int
    left: int
    """The leftmost column of the piece in play."""
    bottom: int
    """The lowest row of the piece in play."""
    facing: int
    hold_used: int
    score: int
    lines: int
    level: int
    streak: int
    chain: int
    pieces: int
    attack: int
    sent: int
    cancelled: int
    risen: int
    dug: int
    keys: int
    holds: int

    @classmethod
    def of(cls, game: Game, then: str, pace: tuple[int, ...], counts: Counts) -> "Position":
        """Describe a game that has a piece in play. `then` are the pieces after its own queue."""
        piece, tally = game.piece, game.tally
        assert piece
        return cls(
            board=game.board.rows[::-1],
            queue=piece.kind + game.queue + then,
            hold=game.hold or "",
            incoming=tuple((garbage.rows, garbage.hole) for garbage in game.incoming),
            pace=pace,
            microseconds=game.now,
            left=min(piece.cells)[0],
            bottom=piece.bottom,
            facing=int(piece.facing),
            hold_used=int(game.hold_used),
            score=game.score,
            lines=game.lines,
            level=game.level,
            streak=game.streak,
            chain=game.chain,
            pieces=tally.pieces,
            attack=tally.attack,
            sent=tally.sent,
            cancelled=tally.cancelled,
            risen=tally.risen,
            dug=tally.dug,
            keys=counts.keys,
            holds=counts.holds,
        )

    def put_on(self, start: Game) -> Game:
        """Return a new game moved to this position. Raise `ValueError` if it cannot be in it."""
        rules = start.rules
        marks = EMPTY + GREY + GARBAGE + rules.kinds
        if (
            any(len(row) != rules.width or row.strip(marks) for row in self.board)
            or (self.queue + self.hold).strip(rules.kinds)
            or not (self.queue and len(self.hold) < 2 and self.facing < len(Facing))
            or not all(rows and hole < rules.width for rows, hole in self.incoming)
            or self.dug > self.risen
        ):
            raise ValueError("the replay is damaged: its starting position is not one")
        board = start.board.with_rows(reversed(self.board))
        piece = rules.new_piece(self.queue[0]).turned(self.facing)
        piece = piece.moved(self.left - min(piece.cells)[0], self.bottom - piece.bottom)
        if len(board.rows) > board.height or not board.fits(piece):
            raise ValueError("that position does not fit into our well")
        beat = rules.tempo.beat_at(self.microseconds)
        return replace(
            start,
            board=board,
            piece=piece,
            queue=self.queue[1:],
            hold=self.hold or None,
            hold_used=bool(self.hold_used),
            now=self.microseconds,
            score=self.score,
            lines=self.lines,
            level=max(start.level, self.level),
            streak=self.streak,
            back_to_back=self.chain > 0,
            back_to_back_count=max(0, self.chain - 1),
            outcome=None,
            tally=Tally(
                pieces=self.pieces,
                attack=self.attack,
                sent=self.sent,
                cancelled=self.cancelled,
                risen=self.risen,
                dug=self.dug,
            ),
            fall=FallState(since=beat, lowest=piece.bottom, landed=not board.fits(piece, 0, -1)),
            incoming=tuple(IncomingGarbage(rows, hole, beat) for rows, hole in self.incoming),
        )

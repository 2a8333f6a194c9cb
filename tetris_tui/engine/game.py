"""The whole state of one player's game, as one immutable value."""

from dataclasses import dataclass, field, replace
from enum import Enum

from tetris_tui.engine.actions import Handling
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear, Lock
from tetris_tui.engine.lock_rules import FallState
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import RuleSet


class Outcome(Enum):
    """How a game ended. A round that is won has reached its goal."""

    GOAL = "goal"
    TOPPED_OUT = "topped_out"


@dataclass(frozen=True, slots=True)
class Goal:
    """What ends a game well. With nothing set, it goes on until the player tops out."""

    lines: int | None = None
    time: int | None = None
    garbage: int | None = None
    """The rows of garbage to dig through, `garbage_shown` of them on the board at once."""
    garbage_shown: int = 0
    messiness: int = 100
    """The chance in 100 that such a row has its hole in another column than the last."""
    floods: bool = False
    """Whether such rows come up by the clock."""
    combo_well: int = 0
    """The width of a well whose walls grow back. The first piece that clears nothing ends it."""
    pieces: int | None = None
    """How many pieces may be placed, in a puzzle that begins with one in hold."""
    backfires: bool = False
    """Whether the attack that the player sends comes back to them."""
    rows_a_minute: int = 0
    """The rows of attack that come by the clock."""
    is_cheese: bool = False
    """Whether each row of those two kinds of attack has a hole of its own."""
    is_refereed: bool = False
    """Whether the lines or the time only stop the game, until a match says if it is won or lost."""

    def is_met_by(self, lines: int, time: int) -> bool:
        """Tell whether a game with these lines, or at this game time, has met the goal."""
        has_the_lines = self.lines is not None and lines >= self.lines
        return has_the_lines or (self.time is not None and time >= self.time)


@dataclass(frozen=True, slots=True)
class HeldKeys:
    """The keys being held. Times are beats."""

    directions: tuple[int, ...] = ()
    """The held directions, -1 for left and 1 for right. The newest is last, and wins."""
    wait: int = 0
    since: int = 0
    """The next auto-shift comes `wait` after `since`, counting only time spent sliding."""
    was_blocked: bool = False
    """Whether the last shift that was tried failed. One that is merely due is not noted here."""
    down: bool = False
    drop_at: int | None = None
    """The beat of the soft drop's next step, while there is one."""


@dataclass(frozen=True, slots=True)
class IncomingGarbage:
    """An attack that waits to rise, which it may do from the beat `ready_at`."""

    rows: int
    hole: int
    ready_at: int


@dataclass(frozen=True, slots=True)
class Tally:
    """The running totals of a game."""

    pieces: int = 0
    clears: tuple[tuple[str, int], ...] = ()
    """How often each kind of clear was made, by its name."""
    best_combo: int = 0
    attack: int = 0
    """The rows of attack made: those `sent`, and those spent on cancelling garbage."""
    sent: int = 0
    cancelled: int = 0
    """The rows of garbage cancelled. In an opener phase a row of attack can cancel two."""
    risen: int = 0
    dug: int = 0
    flooded: int = 0
    """How many of the rows risen came by the clock."""


@dataclass(frozen=True, slots=True)
class NotableClear:
    """A clear that has a name worth calling out, or that attacked."""

    clear: Clear
    at: int
    volleys: tuple[int, ...]
    """The rows sent, as separate attacks."""
    spike: int
    """Its attack, with that of the notable clears that came in quick succession before it."""

    @property
    def sent(self) -> int:
        return sum(self.volleys)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """One player's game at one moment. `reduce` makes the next one from it."""

    rules: RuleSet
    goal: Goal
    board: Board
    piece: Piece | None = None
    """The piece in play. It is None during an entry delay, and once the game has stopped."""
    queue: str = ""
    hold: str | None = None
    hold_used: bool = False

    now: int = 0
    """Game time, in microseconds."""
    score: int = 0
    lines: int = 0
    level: int
    start_level: int
    streak: int = 0
    """How many pieces in a row have cleared something."""
    back_to_back: bool = False
    """Whether the last clear was a difficult one."""
    back_to_back_count: int = 0
    """How many difficult clears came straight before that one: the number that players see."""
    outcome: Outcome | None = None
    last_lock: Lock | None = field(default=None, repr=False)
    last_feat: NotableClear | None = field(default=None, repr=False)
    tally: Tally = Tally()

    fall: FallState = field(default_factory=FallState)
    keys: HeldKeys = HeldKeys()
    handling: Handling = field(default_factory=Handling)
    incoming: tuple[IncomingGarbage, ...] = ()
    last_hole: int | None = None
    piece_chance: Rng
    hole_chance: Rng

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def awaits_ruling(self) -> bool:
        """Whether the game has stopped at a refereed goal. `WIN` or `RESIGN` then ends it."""
        return self.goal.is_refereed and self.piece is None and not self.is_over

    @property
    def beat(self) -> int:
        """The game time in the rule set's own unit: microseconds, or a console's frames."""
        return self.rules.tempo.beat_at(self.now)

    @property
    def chain(self) -> int:
        """The length of the back-to-back chain, its first clear included."""
        return self.back_to_back_count + 1 if self.back_to_back else 0

    @property
    def previews(self) -> str:
        """The coming pieces that the rules let a player see, up to the last that may be placed."""
        count = self.rules.dealing.previews
        if self.goal.pieces is not None:
            count = min(count, max(0, self.goal.pieces - self.tally.pieces - 1))
        return self.queue[:count]

    @property
    def ghost(self) -> Piece | None:
        """The piece in play, where a hard drop would put it."""
        return self.board.dropped(self.piece) if self.piece else None

    @property
    def is_resting(self) -> bool:
        """Whether the piece in play lies on the stack or on the floor."""
        return self.piece is not None and not self.board.fits(self.piece, 0, -1)

    @property
    def incoming_rows(self) -> int:
        return sum([batch.rows for batch in self.incoming])

    def volleys_since(self, earlier: "Game") -> tuple[int, ...]:
        """Return the rows of each attack sent since an earlier state of this game.

        Those that came before the last notable clear are given as one.
        """
        sent = self.tally.sent - earlier.tally.sent
        last = self.last_feat
        if last is None or sent <= 0:
            return ()
        return tuple([rows for rows in (sent - last.sent, *last.volleys) if rows])

    def ended(self, outcome: Outcome) -> "Game":
        return replace(self, piece=None, outcome=outcome)

    def stop_at_goal(self) -> "Game":
        """Return the game once it has met its goal: won, or else waiting for a match's ruling."""
        return replace(self, piece=None) if self.goal.is_refereed else self.ended(Outcome.GOAL)

"""The clock and recorder of one running game."""

import time
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tetris_tui.engine.actions import Action, Move, TimedMove
from tetris_tui.engine.game import Game
from tetris_tui.formats.replay import Replay, Result, Track
from tetris_tui.play.clock import Clock, TimeSource
from tetris_tui.rules.modes import Need
from tetris_tui.rules.setup import Setup, fresh_seed
from tetris_tui.storage.records import Entry
from tetris_tui.training.finesse import Finesse

COUNTS = 3
COUNT_TIME = 450_000

DAILY = "daily"
_KIND_BITS = 21  # which leaves room for 100 days


@dataclass(frozen=True, slots=True)
class Terms:
    """A set-up, and how a game played on it counts."""

    setup: Setup
    category: str
    is_fair: bool
    keeps_seed: bool

    @classmethod
    def of(cls, setup: Setup, *, chosen_seed: bool = False) -> "Terms":
        is_fair = not (chosen_seed or setup.queue or setup.board or setup.hold)
        return cls(setup, setup.category, is_fair, chosen_seed)

    @classmethod
    def continuing(cls, entry: Entry) -> "Terms":
        keeps_seed = not entry.is_fair or entry.category.startswith(DAILY)
        return cls(entry.replay.setup, entry.category, entry.is_fair, keeps_seed)

    def again(self) -> "Terms":
        if self.keeps_seed:
            return self
        return replace(self, setup=replace(self.setup, seed=fresh_seed()))


class Recording:
    def __init__(
        self,
        terms: Terms,
        so_far: Track | None = None,
        *,
        half_turns: bool = False,
        source: TimeSource = time.monotonic,
    ) -> None:
        """With `so_far`, the game goes on from the end of that track."""
        self.terms = terms
        self.save_id: int | None = None
        self.has_new_keys = False
        self.splits = array("q")
        self.finesse = Finesse(half_turns=half_turns) if terms.setup.needs(Need.FINESSE) else None
        self._source = source

        game = terms.setup.start()
        for move, after in Replay(terms.setup, (so_far,)).steps() if so_far else ():
            self.observe(move, game, after)
            game = after
        self.rewind(so_far.moves if so_far else (), game)
        self.has_new_keys = False
        if game.now == 0 and terms.setup.needs(Need.COUNTDOWN):
            self.clock = Clock(-COUNTS * COUNT_TIME, source)

    @property
    def countdown(self) -> int:
        """3, 2 or 1 before the game, and 0 from then on."""
        return max(0, -(self.clock.now // COUNT_TIME))

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        kinds = list(self._kinds)
        return tuple((it >> _KIND_BITS, kinds[it % 2**_KIND_BITS]) for it in self._log)

    def note(self, move: Move, at: int | None = None) -> int:
        """Record a move, and return its game time. Ticks follow from the rest, and are left out."""
        at = max(0, self.clock.now) if at is None else at
        if move is not Action.TICK:
            self._log.append(at << _KIND_BITS | self._kinds.setdefault(move, len(self._kinds)))
            self.has_new_keys |= isinstance(move, Action)
        return at

    def observe(self, move: Move, before: Game, after: Game) -> None:
        if self.finesse:
            self.finesse = self.finesse.after(move, before, after)
        if after.lines > before.lines and after.last_lock and self.terms.setup.needs(Need.SPLITS):
            self.splits.extend([after.last_lock.at] * (after.lines - before.lines))

    def rewind(self, moves: Iterable[TimedMove], game: Game) -> None:
        """Go on from `game`, to which these moves lead. The clock is left stopped."""
        self.start = game
        self.clock = Clock(game.now, self._source)
        # Eight bytes a move, its time and the number of its kind, where a pair would take 96.
        self._log = array("Q")
        self._kinds: dict[Move, int] = {}
        for at, move in moves:
            self.note(move, at)

    def track(self, name: str, game: Game, wins: int = 0) -> Track:
        return Track(name, self.moves, Result.of(game), wins)

    def entry(self, *tracks: Track) -> Entry:
        terms, replay = self.terms, Replay(self.terms.setup, tracks)
        return Entry(replay, terms.category, terms.is_fair, tuple(self.splits), self.save_id)

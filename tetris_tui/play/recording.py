"""The moves of one game, and the figures that are counted from them as it goes."""

from array import array
from collections.abc import Iterable

from tetris_tui.engine.actions import Action, Move, TimedMove
from tetris_tui.engine.game import Game
from tetris_tui.rules.modes import Need
from tetris_tui.rules.setup import Setup
from tetris_tui.training.finesse import Finesse

_KIND_BITS = 21  # which leaves room for 100 days


class Recording:
    def __init__(self, setup: Setup, *, half_turns: bool) -> None:
        self.splits = array("q")
        self.finesse = Finesse(half_turns=half_turns) if setup.needs(Need.FINESSE) else None
        self._has_splits = setup.needs(Need.SPLITS)
        self.replace(())

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        kinds = list(self._kinds)
        return tuple((it >> _KIND_BITS, kinds[it % 2**_KIND_BITS]) for it in self._log)

    def note(self, at: int, move: Move) -> None:
        """Ticks follow from the rest, and are left out."""
        if move is not Action.TICK:
            self._log.append(at << _KIND_BITS | self._kinds.setdefault(move, len(self._kinds)))

    def count(self, move: Move, before: Game, after: Game) -> None:
        if self.finesse:
            self.finesse = self.finesse.after(move, before, after)
        if self._has_splits and after.lines > before.lines and after.last_lock:
            self.splits.extend([after.last_lock.at] * (after.lines - before.lines))

    def replace(self, moves: Iterable[TimedMove]) -> None:
        # Eight bytes a move, its time and the number of its kind, where a pair would take 96.
        self._log = array("Q")
        self._kinds: dict[Move, int] = {}
        for at, move in moves:
            self.note(at, move)

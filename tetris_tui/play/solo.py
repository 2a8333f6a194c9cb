"""The parts of a game played alone for a result."""

from tetris_tui.engine.game import Game
from tetris_tui.play.loop import GameLoop
from tetris_tui.play.session import Part, Restarter
from tetris_tui.play.status import Ending
from tetris_tui.rules.modes import Need

RESTART_WARNING = "This game will end. Its replay stays in Records."


class Solo(Restarter):
    """Keeps the game when it ends, and saves it when it is left."""

    def __init__(self, first: GameLoop, *, paused: bool) -> None:
        self._first: GameLoop | None = first
        self._starts_paused = paused
        self._restarted: GameLoop | None = None

    def opened(self) -> None:
        first, self._first = self._first, None
        assert first
        self.session.begin(first, paused=self._starts_paused)

    def moved(self, before: Game, after: Game) -> None:
        if self._restarted and after.tally.pieces:
            self._remember(None)

    def ended(self) -> None:
        session = self.session
        loop, entry = session.loop, session.entry()
        standing = session.player.archive.keep(entry) if loop.is_replayable else None
        faults = loop.recording.finesse.faults if loop.recording.finesse else None
        session.show(ending=Ending(loop.game, loop.terms, entry, faults, standing))

    def closed(self) -> None:
        if self._is_worth_saving:
            self.session.player.archive.save(self.session.entry())
        if (run := self._restarted) and run.is_replayable:
            self.session.player.archive.save(self.session.entry(run))

    @property
    def warning(self) -> str:
        return RESTART_WARNING if self._is_worth_keeping and not self._is_quick else ""

    def restart(self) -> None:
        session = self.session
        old, archive = session.loop, session.player.archive
        session.tick()
        old.clock.stop()
        if old.game.is_over:
            return
        if not self._is_quick:
            if self._is_worth_keeping:
                archive.keep(session.entry())
        elif old.save_id is not None:
            archive.save(session.entry())
            session.player.tell("The game that you left is still saved.")
        elif old.game.tally.pieces:
            self._remember(old)
        session.begin(session.player.new_loop(old.terms.again()))

    def undo_restart(self) -> None:
        """Go back, paused, to the run before. That can be done until a piece has locked."""
        if earlier := self._restarted:
            self._remember(None)
            self.session.begin(earlier, paused=True)

    def _remember(self, restarted: GameLoop | None) -> None:
        self._restarted = restarted
        self.session.show(can_undo_restart=restarted is not None)

    @property
    def _is_quick(self) -> bool:
        return self.session.loop.terms.setup.needs(Need.QUICK_RESTART)

    @property
    def _is_worth_saving(self) -> bool:
        loop = self.session.loop
        return loop.is_begun and loop.is_replayable and not loop.game.is_over

    @property
    def _is_worth_keeping(self) -> bool:
        loop = self.session.loop
        return self._is_worth_saving and (loop.game.tally.pieces > 0 or loop.save_id is not None)


class Pace(Part):
    """Finesse faults, and the gap to the player's best game, where the mode counts those."""

    def __init__(self) -> None:
        self._best_splits: tuple[int, ...] = ()

    def opened(self) -> None:
        if self.session.loop.terms.setup.needs(Need.SPLITS):
            self.session.spawn(self._look_up_best())

    async def _look_up_best(self) -> None:
        terms = self.session.loop.terms
        if best := await self.session.player.archive.best((terms.setup.mode, terms.category)):
            self._best_splits = best.splits
            self._show()

    def begun(self) -> None:
        self._show()

    def moved(self, before: Game, after: Game) -> None:
        if after.tally.pieces != before.tally.pieces:
            self._show()

    def _show(self) -> None:
        recording, best = self.session.loop.recording, self._best_splits
        done = len(recording.splits)
        self.session.show(
            faults=recording.finesse.faults if recording.finesse else None,
            gap=recording.splits[-1] - best[done - 1] if 0 < done <= len(best) else None,
        )

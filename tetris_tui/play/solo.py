"""The parts of a game played alone for a result."""

from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Figures
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Part, Restarter
from tetris_tui.play.status import GameResult

RESTART_WARNING = "This game will end. Its replay stays in Records."

_PIECES_TO_NOTICE = 5
"""A restart can be undone until this many pieces have locked. With no countdown, a player who
hits the key by mistake drops a few before seeing it."""


class Solo(Restarter):
    """Keeps the game when it ends, and saves it when it is left."""

    def __init__(self, first: GameRun, *, paused: bool) -> None:
        self._first: GameRun | None = first
        self._starts_paused = paused
        self._restarted: GameRun | None = None
        self._was_a_fault = False
        self._pieces_since_restart = 0

    def opened(self) -> None:
        first, self._first = self._first, None
        assert first
        self.session.begin(first, paused=self._starts_paused)

    def moved(self, before: Game, after: Game) -> None:
        if self._restarted:
            self._pieces_since_restart += after.tally.pieces - before.tally.pieces
            if self._pieces_since_restart >= _PIECES_TO_NOTICE or after.is_over:
                self._give_up_restarted()
        if self._restarts_at_a_fault(before, after):
            self.restart()
            self._was_a_fault = True

    def _restarts_at_a_fault(self, before: Game, after: Game) -> bool:
        finesse = self.session.run.meter.finesse
        is_fault = finesse is not None and finesse.last is not None and finesse.last.is_fault
        is_new = after.tally.pieces > before.tally.pieces and not after.is_over
        return is_fault and is_new and self.session.player.settings.restart_on_fault

    def _give_up_restarted(self) -> None:
        if self._restarted:
            self.session.player.archive.count_unkept(self._restarted.config.table, 1)
            self._remember(None)

    def ended(self) -> None:
        session = self.session
        run, entry = session.run, session.entry()
        standing = session.player.archive.keep(entry) if run.is_replayable else None
        figures, pace = Figures.of(run.game, run.meter.counts), tuple(run.meter.pace)
        session.show(ending=GameResult(run.game, run.config, entry, figures, standing, pace=pace))

    def closed(self) -> None:
        if self._is_worth_saving:
            self.session.player.archive.save(self.session.entry())
        if (run := self._restarted) and self._was_a_fault:
            self._give_up_restarted()
        elif run and run.is_replayable:
            self.session.player.archive.save(self.session.entry(run))

    @property
    def warning(self) -> str:
        return RESTART_WARNING if self._is_worth_keeping and not self._is_quick else ""

    def restart(self) -> None:
        session = self.session
        old, archive = session.run, session.player.archive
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
            self._give_up_restarted()
            self._remember(old)
        session.begin(session.player.new_run(old.config.again()))

    def undo_restart(self) -> None:
        """Go back, paused, to the last run. Doing it again returns to the one that this leaves."""
        session = self.session
        session.pause()
        if earlier := self._restarted:
            self._remember(session.run if session.game.tally.pieces else None)
            session.begin(earlier, paused=True)

    def _remember(self, restarted: GameRun | None) -> None:
        self._restarted, self._was_a_fault = restarted, False
        self._pieces_since_restart = 0
        self.session.show(can_undo_restart=restarted is not None)

    @property
    def _is_quick(self) -> bool:
        return self.session.run.config.setup.played_as.restarts_quickly

    @property
    def _is_worth_saving(self) -> bool:
        run = self.session.run
        return run.is_begun and run.is_replayable and not run.game.is_over

    @property
    def _is_worth_keeping(self) -> bool:
        run = self.session.run
        return self._is_worth_saving and (run.game.tally.pieces > 0 or run.save_id is not None)


class Pace(Part):
    """The gap to the player's best game."""

    def __init__(self) -> None:
        self._best: tuple[int, ...] = ()

    def opened(self) -> None:
        self.session.spawn(self._look_up_best())

    async def _look_up_best(self) -> None:
        if best := await self.session.player.archive.best(self.session.run.config.table):
            self._best = best.pace
            self.begun()

    def begun(self) -> None:
        self.session.show(gap=self.session.run.meter.gap_to(self._best))

    def moved(self, before: Game, after: Game) -> None:
        if self.session.run.meter.gap_to(self._best) != self.session.status.gap:
            self.begun()

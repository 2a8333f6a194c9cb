"""The parts of a game played alone for a result."""

from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Figures
from tetris_tui.play.loop import GameLoop
from tetris_tui.play.session import Part, Restarter
from tetris_tui.play.status import GameResult

RESTART_WARNING = "This game will end. Its replay stays in Records."

_PIECES_TO_NOTICE = 5
"""A restart can be undone until this many pieces have locked. With no countdown, a player who
hits the key by mistake drops a few before seeing it."""


class Solo(Restarter):
    """Keeps the game when it ends, and saves it when it is left."""

    def __init__(self, first: GameLoop, *, paused: bool) -> None:
        self._first: GameLoop | None = first
        self._starts_paused = paused
        self._restarted: GameLoop | None = None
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
        finesse = self.session.loop.meter.finesse
        is_fault = finesse is not None and finesse.last is not None and finesse.last.is_fault
        is_new = after.tally.pieces > before.tally.pieces and not after.is_over
        return is_fault and is_new and self.session.player.settings.restart_on_fault

    def _give_up_restarted(self) -> None:
        if self._restarted:
            self.session.player.archive.count_unkept(self._restarted.config.table, 1)
            self._remember(None)

    def ended(self) -> None:
        session = self.session
        loop, entry = session.loop, session.entry()
        standing = session.player.archive.keep(entry) if loop.is_replayable else None
        figures, pace = Figures.of(loop.game, loop.meter.counts), tuple(loop.meter.pace)
        session.show(ending=GameResult(loop.game, loop.config, entry, figures, standing, pace=pace))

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
            self._give_up_restarted()
            self._remember(old)
        session.begin(session.player.new_loop(old.config.again()))

    def undo_restart(self) -> None:
        """Go back, paused, to the last run. Doing it again returns to the one that this leaves."""
        session = self.session
        session.pause()
        if earlier := self._restarted:
            self._remember(session.loop if session.game.tally.pieces else None)
            session.begin(earlier, paused=True)

    def _remember(self, restarted: GameLoop | None) -> None:
        self._restarted, self._was_a_fault = restarted, False
        self._pieces_since_restart = 0
        self.session.show(can_undo_restart=restarted is not None)

    @property
    def _is_quick(self) -> bool:
        return self.session.loop.config.setup.played_as.restarts_quickly

    @property
    def _is_worth_saving(self) -> bool:
        loop = self.session.loop
        return loop.is_begun and loop.is_replayable and not loop.game.is_over

    @property
    def _is_worth_keeping(self) -> bool:
        loop = self.session.loop
        return self._is_worth_saving and (loop.game.tally.pieces > 0 or loop.save_id is not None)


class Pace(Part):
    """The gap to the player's best game."""

    def __init__(self) -> None:
        self._best: tuple[int, ...] = ()

    def opened(self) -> None:
        self.session.spawn(self._look_up_best())

    async def _look_up_best(self) -> None:
        if best := await self.session.player.archive.best(self.session.loop.config.table):
            self._best = best.pace
            self.begun()

    def begun(self) -> None:
        self.session.show(gap=self.session.loop.meter.gap_to(self._best))

    def moved(self, before: Game, after: Game) -> None:
        if self.session.loop.meter.gap_to(self._best) != self.session.status.gap:
            self.begun()

"""A game played alone for a result."""

from dataclasses import replace

from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Figures
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Session
from tetris_tui.play.status import GameResult, SoloState

_PIECES_TO_NOTICE = 5
"""A restart can be undone until this many pieces have locked. With no countdown, a player who
hits the key by mistake drops a few before seeing it."""


class SoloSession(Session):
    """Keeps the game when it ends, saves it when it is left, and compares it with the best."""

    state: SoloState

    def __init__(self, player: Player, run: GameRun, *, paused: bool) -> None:
        super().__init__(player, SoloState())
        self.run = run
        self.is_paused = paused
        self._best_pace: tuple[int, ...] = ()
        self._last_run: GameRun | None = None
        """The run that was restarted, for as long as the player can go back to it."""
        self._last_run_had_a_fault = False
        self._pieces_since_restart = 0

    def open(self) -> None:
        self.begin(self.run, paused=self.is_paused)
        self.start_task(self._look_up_best())

    def on_begin(self) -> None:
        self._show_gap_to_best()

    def on_move(self, before: Game, after: Game) -> None:
        if self._last_run:
            self._pieces_since_restart += after.tally.pieces - before.tally.pieces
            if self._pieces_since_restart >= _PIECES_TO_NOTICE or after.is_over:
                self._give_up_last_run()
        if self.player.settings.restart_on_fault and self._is_finesse_fault(before, after):
            self.restart()
            self._last_run_had_a_fault = True
        self._show_gap_to_best()

    def on_game_over(self) -> None:
        run = self.run
        entry = self.entry_of(run)
        standing = self.player.storage.games.keep(entry) if run.is_replayable else None
        figures = Figures.of(run.game, run.meter.counts)
        pace = tuple(run.meter.pace)
        self.finish(GameResult(run.game, run.config, entry, figures, standing, pace=pace))

    def on_close(self) -> None:
        if self._is_worth_saving:
            self.player.storage.saves.save(self.entry_of(self.run))
        if self._last_run and self._last_run_had_a_fault:
            self._give_up_last_run()
        elif self._last_run and self._last_run.is_replayable:
            self.player.storage.saves.save(self.entry_of(self._last_run))

    # The gap to the player's best game

    async def _look_up_best(self) -> None:
        if best := await self.player.storage.games.best(self.run.config.table):
            self._best_pace = best.pace
            self._show_gap_to_best()

    def _show_gap_to_best(self) -> None:
        gap = self.run.meter.gap_to(self._best_pace)
        if gap != self.state.gap_to_best:
            self.set_state(replace(self.state, gap_to_best=gap))

    # Restarts

    @property
    def restart_warning(self) -> str:
        if self._is_worth_keeping and not self._restarts_quickly:
            return "This game will end. Its replay stays in Records."
        return ""

    def restart(self) -> None:
        old_run = self.run
        self.tick()
        old_run.clock.stop()
        if old_run.game.is_over:
            return
        if not self._restarts_quickly:
            if self._is_worth_keeping:
                self.player.storage.games.keep(self.entry_of(old_run))
        elif old_run.save_id is not None:
            self.player.storage.saves.save(self.entry_of(old_run))
            self.player.tell("The game that you left is still saved.")
        elif old_run.game.tally.pieces:
            self._give_up_last_run()
            self._set_last_run(old_run)
        self.begin(self.player.new_run(old_run.config.again()))

    def undo_restart(self) -> None:
        """Go back, paused, to the last run. Doing it again returns to the one that this leaves."""
        self.pause()
        if last_run := self._last_run:
            self._set_last_run(self.run if self.game.tally.pieces else None)
            self.begin(last_run, paused=True)

    def _is_finesse_fault(self, before: Game, after: Game) -> bool:
        """Tell whether this step locked a piece with too many keys, and left the game going."""
        if after.is_over or after.tally.pieces == before.tally.pieces:
            return False
        finesse = self.run.meter.finesse
        return finesse is not None and finesse.last is not None and finesse.last.is_fault

    def _give_up_last_run(self) -> None:
        if self._last_run:
            self.player.storage.progress.add_attempts(self._last_run.config.table, 1)
            self._set_last_run(None)

    def _set_last_run(self, run: GameRun | None) -> None:
        self._last_run = run
        self._last_run_had_a_fault = False
        self._pieces_since_restart = 0
        self.set_state(replace(self.state, can_undo_restart=run is not None))

    @property
    def _restarts_quickly(self) -> bool:
        return self.run.config.setup.played_as.restarts_quickly

    @property
    def _is_worth_saving(self) -> bool:
        return self.run.is_begun and self.run.is_replayable and not self.game.is_over

    @property
    def _is_worth_keeping(self) -> bool:
        has_progress = self.game.tally.pieces > 0 or self.run.save_id is not None
        return self._is_worth_saving and has_progress

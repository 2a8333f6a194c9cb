"""Practice: no gravity, with undo, hints, a chosen queue, and boards from fumens."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from textual import events, work
from textual.app import ComposeResult

from tetris_tui.bot.hint import hint as best_placement
from tetris_tui.bot.process import BotError, BotProcess
from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen, fumen_games
from tetris_tui.formats.text import printable
from tetris_tui.play.recording import Recording
from tetris_tui.play.undo import UndoHistory
from tetris_tui.rules.setup import Setup
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, bound, hint, keystrokes
from tetris_tui.ui.lines import Line, figure, line, paragraph
from tetris_tui.ui.screens.play import PlayScreen
from tetris_tui.ui.screens.prompt import Prompt
from tetris_tui.ui.widgets.canvas import Panel

_THINKER_LINGERS = 20.0
_BOARDS_KEPT = 50


class PracticeScreen(PlayScreen):
    BINDINGS = [
        bound("undo", "take_back(-1)"),
        bound("redo", "take_back(1)"),
        bound("hint"),
        bound("queue"),
        bound("previous_page", "turn_page(-1)"),
        bound("next_page", "turn_page(1)"),
    ]

    def __init__(
        self, recording: Recording, *, paused: bool = False, pages: Sequence[fumen.Page] = ()
    ) -> None:
        super().__init__(recording, paused=paused)
        self._pages, self._page = pages, 0
        self._history = UndoHistory(recording)
        self._earlier: deque[tuple[UndoHistory, Sequence[fumen.Page], int]] = deque(
            maxlen=_BOARDS_KEPT
        )
        self._advice: tuple[Action, ...] | None = None
        self._thinker: BotProcess | None = None
        self._aside = Panel(self._draw_aside, "aside")

    def begin(self, recording: Recording, *, paused: bool = False) -> None:
        if recording is not self._history.recording:
            self._history = UndoHistory(recording)
        self._forget_hint()
        super().begin(recording, paused=paused)

    def left(self) -> ComposeResult:
        yield from super().left()
        yield self._aside

    def after_move(self, before: Game, after: Game) -> None:
        if after.tally.pieces > before.tally.pieces:
            self._history.placed(after)
            self._forget_hint()
        elif self._advice is not None and after.piece != before.piece:
            self._advise(after)  # its keys are from where the piece was
        super().after_move(before, after)

    def finish(self) -> None:
        """A top-out can be undone, so it is only final when the player moves on."""
        self.recording.clock.stop()
        self.show_state()

    def banner(self) -> tuple[Line, ...]:
        if not self.app.game.is_over:
            return super().banner()
        settings = self.app.player.settings
        ways = (hint(settings, "undo", "undo"), hint(settings, "restart", "restart"))
        return (line("GAME OVER", "bad"), *(line(" ".join(way), "dim") for way in ways))

    async def takes_key(self, event: events.Key) -> bool:
        return False

    def discard(self) -> None:
        self._keep_if_over()
        super().discard()

    def leave(self) -> None:
        self._keep_if_over()
        super().leave()
        self._dismiss_thinker()

    def _keep_if_over(self) -> None:
        if (
            self.app.recording is self.recording
            and self.app.game.is_over
            and self.app.game.last_lock
        ):
            self.app.player.archive.keep(self.entry())

    def draw_notes(self, columns: int) -> Sequence[Line]:
        notes = [figure("PIECES", self.game.tally.pieces, columns)]
        if self._pages:
            notes.append(figure("PAGE", f"{self._page + 1}/{len(self._pages)}", columns))
        return notes

    def _draw_aside(self, columns: int, rows: int) -> list[Line]:
        if self._advice is not None:
            app = self.app
            keys = keystrokes(app.player.settings, self._advice, can_hold=app.reports_releases)
            words = keys or "Thinking…"
            return [line("HINT", "dim"), *paragraph(words, columns, "accent")]
        comment = self._pages[self._page].comment if self._pages else ""
        if comment.startswith("#Q="):  # a quiz, which shows as the queue; words may follow it
            comment = comment.partition(";")[2]
        return paragraph(printable(comment[: columns * rows]), columns, "dim")

    def hints(self) -> Sequence[Hint]:
        if self.app.is_paused:
            return super().hints()
        settings = self.app.player.settings
        move, _, turn, drop, *_, help_key, menu = super().hints()
        pages = [hint(settings, "page", "previous_page", "next_page")] * (len(self._pages) > 1)
        own = [hint(settings, "undo", "undo"), hint(settings, "hint", "hint"), *pages]
        return [move, turn, drop, *own, hint(settings, "queue", "queue"), help_key, menu]

    def action_take_back(self, pieces: int) -> None:
        if self.app.is_paused:
            return
        is_undo = pieces < 0
        if self._history.step(0 if is_undo and self.app.game.hold_used else pieces):
            self.begin(self.recording)
        elif is_undo and self._earlier:
            self._history, self._pages, self._page = self._earlier.pop()
            self._history.step(0)
            self.begin(self._history.recording)

    # Hints

    def action_hint(self) -> None:
        if self.app.game.piece and not self.app.is_paused:
            self._advice = ()
            self._aside.redraw()
            self._advise(self.app.game)

    @work(group="hint", exclusive=True)
    async def _advise(self, game: Game) -> None:
        try:
            if self._thinker is None or self._thinker.has_stopped:
                self._thinker = self.app.player.bot_pool.hire()
            found = await self._thinker.run(best_placement, game)
        except BotError as error:
            self.app.tell(str(error))
            found = None
        if found is None:
            self._forget_hint()
        elif self._advice is not None and game.piece == self.app.game.piece:
            self._advice, self.board.outline = found.actions, found.piece.cells
            self._aside.redraw()
        # A server has only so many bots. The next hint cancels this wait.
        await asyncio.sleep(_THINKER_LINGERS)
        self._dismiss_thinker()

    def _forget_hint(self) -> None:
        self._advice, self.board.outline = None, frozenset()
        self._aside.redraw()

    def _dismiss_thinker(self) -> None:
        if self._thinker:
            self._thinker.close()

    # Other boards and queues

    def _start(self, setup: Setup, pages: Sequence[fumen.Page], page: int) -> None:
        """Undo leads back to the game that this one replaces."""
        self._earlier.append((self._history, self._pages, self._page))
        self._pages, self._page = pages, page
        recording = launch.new_recording(self.app, replace(self.recording.terms, setup=setup))
        recording.save_id = self.recording.save_id
        self.begin(recording)

    async def paste(self, text: str) -> None:
        try:
            pages = await asyncio.to_thread(fumen.decode, text)
            setup = fumen_games.setup_of(pages[0])
        except ValueError as error:
            return self.app.tell(str(error))
        return self._start(setup, pages, 0)

    def action_turn_page(self, step: int) -> None:
        if 0 <= (page := self._page + step) < len(self._pages):
            self._start(fumen_games.setup_of(self._pages[page]), self._pages, page)

    async def action_queue(self) -> None:
        def accept(queue: str) -> None:
            game = self.app.game
            board, hold = game.board.rows[::-1], game.hold or ""
            setup = Setup.of("practice", queue=queue, board=board, hold=hold)
            self._start(setup, self._pages, self._page)

        about = "The next pieces, starting with the one in play, such as TSZ."
        await self.app.push_screen(Prompt("QUEUE", about, accept))

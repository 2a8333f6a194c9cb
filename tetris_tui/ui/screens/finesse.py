"""The finesse drill: bring each piece to its outline with the fewest keys."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import plural
from tetris_tui.play.recording import Recording
from tetris_tui.training.drill import Drill
from tetris_tui.training.finesse import shortest
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import keystrokes
from tetris_tui.ui.lines import Line, figure, line, paragraph
from tetris_tui.ui.screens.play import PlayScreen
from tetris_tui.ui.widgets.canvas import Panel


class FinesseScreen(PlayScreen):
    """Each try is a game of one piece on an empty board. None is kept."""

    def __init__(self, recording: Recording, *, paused: bool = False) -> None:
        super().__init__(recording, paused=paused)
        self._drill = Drill.of(self.game.rules, recording.terms.setup.seed)
        self._fault = ""

    def open(self) -> None:
        self._deal()

    def _deal(self) -> None:
        terms, target = self.recording.terms, self._drill.target
        setup = replace(terms.setup, queue=target.kind)
        self.board.outline = target.cells
        self.begin(launch.new_recording(self.app, replace(terms, setup=setup)))

    def after_move(self, before: Game, after: Game) -> None:
        lock, finesse = after.last_lock, self.recording.finesse
        if lock is None or finesse is None:
            return super().after_move(before, after)
        if lock.piece.cells != self._drill.target.cells:
            self._fault = "Not on the outline."
        elif finesse.last and finesse.last.is_fault:
            self._fault = f"{plural(finesse.last.presses, 'key')}: too many."
        else:
            self._fault = ""
        self._drill = self._drill.answered(correct=not self._fault)
        return self._deal()

    def left(self) -> ComposeResult:
        yield Panel(self._draw_tally, "tally")

    def right(self) -> ComposeResult:
        yield Panel(self._draw_advice, "result")

    def _draw_tally(self, columns: int, rows: int) -> Sequence[Line]:
        drill, lines = self._drill, [line(self.caption, "accent")]
        for label, count in (
            ("RIGHT", drill.hits),
            ("FAULTS", drill.misses),
            ("STREAK", drill.streak),
        ):
            lines += [(), figure(label, count, columns)]
        return lines

    def _draw_advice(self, columns: int, rows: int) -> Sequence[Line]:
        if not self._fault:
            return paragraph("Drop the piece on the outline, with the fewest keys.", columns, "dim")
        app, settings = self.app, self.app.player.settings
        best = shortest(self.game.rules, self._drill.target, settings.finesse_180)
        keys = keystrokes(settings, best, can_hold=app.reports_releases) or "None: just drop it"
        return [
            line("FAULT", "bad"),
            line(self._fault),
            (),
            line("The shortest keys:", "dim"),
            *paragraph(keys, columns, "accent"),
        ]

    async def action_restart(self) -> None:
        self._drill = Drill.of(self.game.rules, self.recording.terms.again().setup.seed)
        self._fault = ""
        self._deal()

    def save(self) -> None:
        """A drill has nothing to continue."""

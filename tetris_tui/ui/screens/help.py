"""The keys that are really bound, for one mode."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tetris_tui.play.controls import TAPS
from tetris_tui.rules.modes import MODES
from tetris_tui.rules.setup import new_game
from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.ui.keymap import Hint, allows, bound, fixed, keys_label
from tetris_tui.ui.lines import Line, fitted, line, paragraph, side_by_side
from tetris_tui.ui.screens.page import BACK, Page
from tetris_tui.ui.widgets.canvas import Panel

_ALWAYS = ("pause", "restart", "help", "menu")
_PRACTICE = ("undo", "redo", "hint", "queue", "previous_page", "next_page")


class HelpScreen(Page):
    BINDINGS = [BACK, bound("help", "back"), fixed("enter", "back")]

    def __init__(self, mode: str) -> None:
        super().__init__()
        self._mode = MODES[mode]
        self._rule_set = new_game(mode).rules
        self.heading = f"HELP: {mode.upper()}"

    def content(self) -> ComposeResult:
        yield Panel(self._draw, "text")

    def hints(self) -> Sequence[Hint]:
        return [("Esc", "back"), ("Ctrl+C", "quit")]

    def _draw(self, columns: int, rows: int) -> list[Line]:
        moves = [command for command in TAPS if allows(self._rule_set, command)]
        if self.app.reports_releases:  # there, Shift with an arrow is just the arrow
            keys = self.app.player.settings.keys
            moves = [it for it in moves if not all("shift+" in key for key in keys[it])]
        others = [*_ALWAYS, *["copy_fumen"] * self._rule_set.has_chains]
        others += _PRACTICE if self._mode.name == "practice" else ()
        half = columns // 2
        return [
            line(f"{self._mode.summary}."),
            (),
            *side_by_side([(self._keys(moves, half), half), (self._keys(others, half), half)]),
            (),
            *paragraph(self._held_keys(), columns, "dim"),
            *paragraph(self._more(), columns, "dim"),
        ]

    def _keys(self, commands: list[str], width: int) -> list[Line]:
        keys = self.app.player.settings.keys
        return [
            ((f"{COMMANDS[it]:<20}", "text"), (fitted(keys_label(keys[it]), width - 21), "strong"))
            for it in commands
        ]

    def _held_keys(self) -> str:
        settings = self.app.player.settings
        if not self.app.reports_releases:
            return "This terminal reports no key releases, so your system sets the repeat."
        if pad := self._rule_set.pad:
            return (
                f"Held keys repeat as on the console: after {pad.das} frames, then every {pad.arr}."
            )
        return f"Held keys repeat after {settings.das_ms} ms, then every {settings.arr_ms} ms."

    def _more(self) -> str:
        if self._mode.name == "practice":
            return "Paste a fumen to play from its board."
        if self._mode.name in ("sprint", "finesse"):
            counting = "" if self.app.reports_releases else " Repeats into a wall are one press."
            return f"A fault is a piece placed with more presses than it needs.{counting}"
        return ""

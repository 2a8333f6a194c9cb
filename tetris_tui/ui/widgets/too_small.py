"""The notice that covers a screen while its window is too small."""

from textual.widgets import Static

from tetris_tui.terminal.abilities import MIN_COLUMNS, MIN_ROWS, is_too_small


class TooSmall(Static):
    def fit(self) -> None:
        columns, rows = self.app.size
        self.display = is_too_small(columns, rows)
        if self.display:
            needs = f"needs {MIN_COLUMNS}x{MIN_ROWS}, is {columns}x{rows}"
            self.update(f"Window too small: {needs}.\nUntil it is larger, only Ctrl+C works.")

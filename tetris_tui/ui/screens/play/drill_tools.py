"""The panel beside a drill of the training room. It has the focus, and brings the drill's keys."""

from textual import events
from textual.binding import Binding
from textual.reactive import var

from tetris_tui.engine.board import EMPTY, GREY
from tetris_tui.play.drills.base import Drill
from tetris_tui.play.session import Session
from tetris_tui.play.status import MissedBuild
from tetris_tui.training.stages import UNCOLOURED
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.drawing.well import draw_blocks, join_wells
from tetris_tui.ui.keymap import bound, first_key
from tetris_tui.ui.messages import ShowNotice
from tetris_tui.ui.widgets.readout import Readout

_MOST_ROWS = 15
_MOST_ROWS_COMPARED = 10
_LABELS = ("YOURS", "OUTLINE")


class DrillTools(Readout, can_focus=True):
    """Shows the drill's verdict and, at its foot if there is room, the drill's keys."""

    BINDINGS = [
        bound("hint"),
        bound("queue", "next"),
        bound("undo"),
        Binding("delete,backspace", "discard"),
    ]

    comparison: var[MissedBuild | None] = var(None, init=False)

    watch_comparison = Readout.show_changes

    def __init__(self, session: Session) -> None:
        super().__init__()
        assert isinstance(session, Drill)
        self._drill = session

    def fill(self, columns: int, rows: int) -> list[Line]:
        lines = super().fill(columns, rows)
        lines += self._comparison_lines(columns, rows - len(lines))
        key_lines = self._key_lines(columns)
        if len(lines) + len(key_lines) >= rows:
            return lines
        blank_lines: list[Line] = [()] * max(1, min(rows, _MOST_ROWS) - len(lines) - len(key_lines))
        return lines + blank_lines + key_lines

    def _comparison_lines(self, columns: int, rows: int) -> list[Line]:
        """Draw the two boards side by side under their labels, as large as there is room for."""
        comparison = self.comparison
        if comparison is None:
            return []
        width = self._drill.rules.width
        height = min(_MOST_ROWS_COMPARED, max(map(len, comparison)))
        height += height % 2
        style = self.look.block_style()
        rows -= 2  # for a gap and the labels
        cell = min((columns - 2) // (2 * width), 2 * rows // height)
        if cell < 1:
            return []
        cell = max(1, cell - cell % style.step)
        pictures = []
        for label, board in zip(_LABELS, comparison, strict=True):
            marks = [*board, *[EMPTY * width] * height][:height]
            marks = [row.replace(UNCOLOURED, GREY) for row in marks]
            heading = line(label.ljust(width * cell), "dim")
            pictures.append([heading, *draw_blocks(style, marks, cell)])
        return [(), *join_wells(pictures)]

    def _key_lines(self, columns: int) -> list[Line]:
        lines: list[Line] = []
        for command, label in self._drill.config.setup.played_as.key_labels.items():
            if key := first_key(self._drill.player.settings, command):
                words = _shorten(label.lower(), columns - len(key) - 1)
                lines.append((*line(key, "accent"), (f" {words}", "dim")))
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._drill.is_paused

    def action_hint(self) -> None:
        self._drill.ask_for_hint()

    def action_next(self) -> None:
        self._drill.deal_next()

    def action_discard(self) -> None:
        if self._drill.can_discard:
            question = Confirm("Delete this puzzle?", "It leaves your deck for good.", "delete it")
            self.app.push_screen(question, lambda yes: self._drill.discard() if yes else None)

    def action_undo(self) -> None:
        self._drill.undo()

    async def on_paste(self, event: events.Paste) -> None:
        try:
            await self._drill.open_fumen(event.text)
        except ValueError as error:
            self.post_message(ShowNotice(str(error)))


def _shorten(words: str, columns: int) -> str:
    """Keep only the first word of a label that does not fit."""
    return words if len(words) <= columns else words.replace(",", "").split()[0]

"""The panel beside a drill of the training room. It has the focus, and brings the drill's keys."""

from textual import events
from textual.binding import Binding

from tetris_tui.play.drills.base import Drill
from tetris_tui.play.session import Session
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.keymap import bound, first_key
from tetris_tui.ui.messages import ShowNotice
from tetris_tui.ui.widgets.readout import Readout

_MOST_ROWS = 15


class LessonTools(Readout, can_focus=True):
    """Its keys stand at its foot, where there is room."""

    BINDINGS = [
        bound("hint"),
        bound("queue", "next"),
        bound("undo"),
        Binding("delete,backspace", "discard"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        drill = session.restarter
        assert isinstance(drill, Drill)
        self._session, self._drill = session, drill
        self._commands = session.run.config.setup.played_as.key_labels

    def fill(self, columns: int, rows: int) -> list[Line]:
        lines, settings = super().fill(columns, rows), self._session.player.settings
        keys: list[Line] = [
            (*line(key, "accent"), (f" {_fitting(words.lower(), columns - len(key) - 1)}", "dim"))
            for command, words in self._commands.items()
            if (key := first_key(settings, command))
        ]
        spare = min(rows, _MOST_ROWS) - len(lines) - len(keys)
        return [*lines, *[()] * max(1, spare), *keys] if len(lines) + len(keys) < rows else lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._session.status.is_paused

    def action_hint(self) -> None:
        self._drill.help()

    def action_next(self) -> None:
        self._drill.next()

    def action_discard(self) -> None:
        if self._drill.can_discard:
            question = Confirm("Delete this puzzle?", "It leaves your deck for good.", "delete it")
            self.app.push_screen(question, lambda yes: self._drill.discard() if yes else None)

    def action_undo(self) -> None:
        self._drill.undo()

    async def on_paste(self, event: events.Paste) -> None:
        try:
            await self._drill.aim_at(event.text)
        except ValueError as error:
            self.post_message(ShowNotice(str(error)))


def _fitting(words: str, columns: int) -> str:
    return words if len(words) <= columns else words.replace(",", "").split()[0]

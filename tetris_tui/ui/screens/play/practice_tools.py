"""The panel beside a practice game. It has the focus, and so brings practice's keys with it."""

from textual import events

from tetris_tui.play.config import GameConfig
from tetris_tui.play.practice import PracticeSession
from tetris_tui.play.session import Session
from tetris_tui.ui.destinations import ToEditor
from tetris_tui.ui.keymap import bound
from tetris_tui.ui.messages import Open, ShowNotice
from tetris_tui.ui.widgets.readout import Readout


class PracticeTools(Readout, can_focus=True):
    """Shows a hint or the fumen's comment, and passes practice's keys on to its session."""

    BINDINGS = [
        bound("undo", "undo", "undo"),
        bound("redo"),
        bound("hint", "hint", "hint"),
        bound("edit", "edit", "edit"),
        bound("previous_page", "turn_page(-1)", "page", is_grouped=True),
        bound("next_page", "turn_page(1)", "page", is_grouped=True),
        bound("queue", "queue", "queue"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        assert isinstance(session, PracticeSession)
        self._practice = session

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        practice = self._practice
        if practice.is_paused:
            return False
        if action == "turn_page":
            _, pages = practice.state.page or (1, 1)
            return pages > 1
        return action != "hint" or not practice.game.is_over

    def action_undo(self) -> None:
        self._practice.undo()

    def action_redo(self) -> None:
        self._practice.redo()

    def action_hint(self) -> None:
        self._practice.ask_for_hint()

    async def action_turn_page(self, step: int) -> None:
        try:
            await self._practice.turn_page(step)
        except ValueError as error:
            self.post_message(ShowNotice(str(error)))

    def action_queue(self) -> None:
        from tetris_tui.ui.dialogs.prompt import Prompt

        about = "The next pieces, starting with the one in play: TSZ, or a pattern such as I,*p4."
        queue = self._practice.diagram.queue

        def accept(text: str) -> None:
            if text != queue:
                self._practice.choose_queue(text)

        self._stop_the_clock()
        self.app.push_screen(Prompt("Queue", about, accept, value=queue))

    def action_edit(self) -> None:
        practice = self._practice
        self._stop_the_clock()
        editor = ToEditor(practice.diagram, practice.editor_rules, self._play_drawing)
        self.post_message(Open(editor))

    def _play_drawing(self, config: GameConfig) -> None:
        try:
            self._practice.play_drawing(config)
        except ValueError as error:  # the classic well is lower than the editor's
            self.post_message(ShowNotice(str(error)))

    def _stop_the_clock(self) -> None:
        """Pause a game that would go on by itself behind another screen."""
        game = self._practice.game
        if game.goal.rows_a_minute or not game.rules.gravity.floats:
            self._practice.pause()

    async def on_paste(self, event: events.Paste) -> None:
        try:
            await self._practice.open_fumen(event.text)
        except ValueError as error:
            self.post_message(ShowNotice(str(error)))

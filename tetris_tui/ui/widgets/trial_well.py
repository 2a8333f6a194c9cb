"""The small well in the settings, in which a player tries their handling."""

from textual import getters
from textual.binding import Binding
from textual.message import Message
from textual.timer import Timer

from tetris_tui.engine.actions import SECOND
from tetris_tui.play.player import Player
from tetris_tui.play.trial import TrialSession, trial_game
from tetris_tui.rules.setup import Setup
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui.keymap import MOVE_BINDINGS, is_command_held
from tetris_tui.ui.text.readouts import next_frame
from tetris_tui.ui.widgets.board import BoardWidget


class TrialWell(BoardWidget):
    """Plays for as long as it has the focus, apart from any game that the App has paused."""

    BINDINGS = [*MOVE_BINDINGS, Binding("escape,enter,tab,shift+tab", "finish", "done")]

    app = getters.app(TerminalApp)

    class Finished(Message):
        """Asks for the focus to go back to the form."""

    def __init__(self, player: Player) -> None:
        self._idle_game = trial_game(Setup.of("practice", queue="T"))
        super().__init__(self._idle_game)
        self._player = player
        self._timer: Timer | None = None
        self.session: TrialSession | None = None

    def start(self) -> None:
        if self.session is None:
            self.can_focus = True  # only now, so that the arrow keys walk past it
            self.screen.set_focus(self)
            self.session = TrialSession(self._player)
            self.session.listeners.append(self._show_session)
            self.session.open()
            self.refresh_bindings()

    def _show_session(self) -> None:
        if self._timer:
            self._timer.stop()
        self.game = self.session.game if self.session else self._idle_game
        frame = next_frame(self.game, (), step=SECOND, motion=self._player.settings.motion)
        if self.session and (due := self.session.next_tick(frame)) is not None:
            seconds = self.session.run.clock.seconds_until(due) + 0.001
            self._timer = self.set_timer(seconds, self.session.tick)

    def action_press(self, command: str) -> None:
        if self.session:
            is_held = is_command_held(self.app, self._player.settings, command)
            self.session.press(command, will_release=is_held)

    def on_click(self) -> None:
        self.start()

    def action_finish(self) -> None:
        self.post_message(self.Finished())

    def on_blur(self) -> None:
        if self.session and self.screen.focused is not self:
            self.session.close()
            self.session = None
            self.can_focus = False
            self._show_session()

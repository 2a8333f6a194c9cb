"""The small well in the settings. It plays for as long as it has the focus."""

from textual.binding import Binding
from textual.message import Message
from textual.timer import Timer

from tetris_tui.engine.actions import SECOND
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.status import Status
from tetris_tui.play.trial import Trial, trial_game
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.text.readouts import next_frame
from tetris_tui.ui.widgets.board import BoardWidget


class TrialWell(BoardWidget):
    BINDINGS = [Binding("escape,enter,tab,shift+tab", "finish", "done")]

    class Finished(Message):
        """The focus is to go back to the form."""

    def __init__(self, player: Player) -> None:
        self._idle = trial_game(Setup.of("practice", queue="T"))
        super().__init__(self._idle)
        self._player = player
        self._timer: Timer | None = None
        self.session: Session | None = None

    def start(self) -> None:
        if self.session is None:
            self.can_focus = True  # only now, so that the arrow keys walk past it
            self.screen.set_focus(self)
            self.session = Session(self._player, Trial())
            self.session.open()
            self.session.on_change = self._follow_session
            self._follow_session()
            self.refresh_bindings()

    def _follow_session(self) -> None:
        if self._timer:
            self._timer.stop()
        self.game = self.session.game if self.session else self._idle
        frame = next_frame(self.game, Status(), step=SECOND, motion=self._player.settings.motion)
        if self.session and (due := self.session.next_tick(frame)) is not None:
            wait = self.session.run.clock.seconds_until(due) + 0.001
            self._timer = self.set_timer(wait, self.session.tick)

    def on_click(self) -> None:
        self.start()

    def action_finish(self) -> None:
        self.post_message(self.Finished())

    def on_blur(self) -> None:
        if self.session and self.screen.focused is not self:
            self.session.close()
            self.session, self.can_focus = None, False
            self._follow_session()

"""Keys typed ahead land where they would have, had each waited for the one before."""

from textual import events
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from tests.support.sessions import eventually
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities


class Question(ModalScreen):
    def compose(self):
        yield Input()

    def on_input_submitted(self, event):
        self.dismiss(event.value)


class Form(TerminalApp):
    def __init__(self):
        super().__init__(Capabilities())
        self.answers = []

    def compose(self):
        yield OptionList("first", "second")

    def on_option_list_option_selected(self, event):
        self.push_screen(Question(), lambda it: self.answers.append((event.option_index, it)))


async def test_through_a_list_a_dialog_and_back():
    app = Form()
    async with app.run_test():
        for key in [
            "down",
            "enter",
            "a",
            "b",
            "backspace",
            "c",
            "enter",
            "up",
            "enter",
            "d",
            "enter",
        ]:
            app.post_message(events.Key(key, None))
        await eventually(lambda: not app.backlog)
    assert app.answers == [(1, "ac"), (0, "d")]

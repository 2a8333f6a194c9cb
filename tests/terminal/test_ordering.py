"""Keys typed ahead land where they would have, had each waited for the one before."""

from textual import events
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from tests.support.sessions import eventually
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities


class Question(ModalScreen):
    """A dialog that asks for a line of text."""

    def compose(self):
        yield Input()

    def on_input_submitted(self, event):
        self.dismiss(event.value)


class Form(TerminalApp):
    """A list whose options each open a `Question`."""

    def __init__(self):
        super().__init__(Capabilities())
        self.answers = []

    def compose(self):
        yield OptionList("first", "second")

    def on_option_list_option_selected(self, event):
        def keep_answer(answer):
            self.answers.append((event.option_index, answer))

        self.push_screen(Question(), keep_answer)


async def test_keys_typed_ahead_go_through_a_list_a_dialog_and_back():
    app = Form()
    async with app.run_test():
        first_answer = ["down", "enter", "a", "b", "backspace", "c", "enter"]
        second_answer = ["up", "enter", "d", "enter"]
        for key in first_answer + second_answer:
            app.post_message(events.Key(key, None))
        await eventually(lambda: not app.backlog)
    assert app.answers == [(1, "ac"), (0, "d")]

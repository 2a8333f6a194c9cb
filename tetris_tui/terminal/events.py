"""The events that our driver adds to Textual's own, and Textual's names for keys."""

from functools import lru_cache

from textual.binding import Binding
from textual.events import Event

from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.strokes import Stroke


@lru_cache(maxsize=512)
def textual_name(key: str) -> str:
    """Return the name that bindings use for a key: `?` is `question_mark`."""
    if len(key) != 1:
        return key
    # A binding would take these two for the gaps in a list of keys.
    if key == ",":
        return "comma"
    if key.isspace():
        return "space"
    (binding,) = Binding.make_bindings([(key, "")])
    return binding.key


class KeyStroke(Event, bubble=False):
    """A stroke on its way to the App.

    It becomes a `Key` only when its turn comes, since its name depends on the screen it meets.
    """

    def __init__(self, stroke: Stroke) -> None:
        super().__init__()
        self.stroke = stroke


class TerminalAnswered(Event, bubble=False):
    """The terminal has said something new about itself."""

    def __init__(self, report: TerminalReport) -> None:
        super().__init__()
        self.report = report

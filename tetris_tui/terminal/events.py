"""What the driver tells the App, beyond Textual's own events."""

from functools import lru_cache

from textual.binding import Binding
from textual.events import Event

from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.strokes import Stroke


@lru_cache(maxsize=512)
def textual_name(key: str) -> str:
    """The name that bindings use for a key: `?` is `question_mark`."""
    if len(key) != 1:
        return key
    if key == "," or key.isspace():  # a binding would take these for the gaps in a list of keys
        return "comma" if key == "," else "space"
    (binding,) = Binding.make_bindings([(key, "")])
    return binding.key


class KeyStroke(Event, bubble=False):
    """It becomes a `Key` when its turn comes, since its name depends on the screen it meets."""

    def __init__(self, stroke: Stroke) -> None:
        super().__init__()
        self.stroke = stroke


class TerminalAnswered(Event, bubble=False):
    """The terminal has said something new of itself."""

    def __init__(self, findings: TerminalReport) -> None:
        super().__init__()
        self.findings = findings

"""What the driver tells the App, beyond Textual's own events."""

from textual.events import Event, Key
from textual.keys import _character_to_key


def textual_name(key: str) -> str:
    """The name that bindings use for a key: `?` is `question_mark`."""
    return _character_to_key(key) if len(key) == 1 else key


class KeyRepeat(Event, bubble=False):
    """The system's repeat of a key that is known to be held."""

    def __init__(self, press: Key) -> None:
        super().__init__()
        self.press = press


class KeyRelease(Event, bubble=False):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


class ReleasesReported(Event, bubble=False):
    """From now on, every key that is pressed will also be released."""

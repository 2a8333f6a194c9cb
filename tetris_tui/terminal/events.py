"""What the driver tells the App, beyond Textual's own events."""

from functools import lru_cache

from textual.binding import Binding
from textual.events import Event, Key


@lru_cache(maxsize=512)
def textual_name(key: str) -> str:
    """The name that bindings use for a key: `?` is `question_mark`."""
    if len(key) != 1:
        return key
    if key == "," or key.isspace():  # a binding would take these for the gaps in a list of keys
        return "comma" if key == "," else "space"
    (binding,) = Binding.make_bindings([(key, "")])
    return binding.key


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

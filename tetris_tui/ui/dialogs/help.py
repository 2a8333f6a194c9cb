"""Help: the keys that work, and what the words on the screen mean."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tetris_tui.rules.modes import Mode
from tetris_tui.rules.options import Values
from tetris_tui.settings.key_support import KeySupport
from tetris_tui.settings.values import Settings
from tetris_tui.ui import sizes
from tetris_tui.ui.dialogs.base import CLOSE, Dialog
from tetris_tui.ui.keymap import key_label, keys_label
from tetris_tui.ui.text import help_texts
from tetris_tui.ui.text.help_texts import Topic

_ACTION_WIDTH = 20
_KEYS_WIDTH = 15
_TERM_WIDTH = 9


class HelpDialog(Dialog[None]):
    """A topic's text, a list of keys, and the topic's terms from the glossary."""

    BINDINGS = [CLOSE, Binding("enter,question_mark,f1", "back")]

    def __init__(self, topic: Topic, keys: Sequence[tuple[str, str]]) -> None:
        """Make the help. Each of `keys` is what some keys do, and their names."""
        super().__init__(f"Help: {topic.title}")
        self._topic = topic
        self._keys = keys

    @classmethod
    def about(cls, topic: str, bindings: Mapping[str, ActiveBinding]) -> Self:
        """Make the help for a screen, with the keys that it has now."""
        keys = defaultdict(list)
        for key, active in bindings.items():
            # Ours are in lower case. Those of Textual's widgets need no explaining.
            description = active.binding.description
            if description[:1].islower():
                keys[description.capitalize()].append(key_label(key))
        named = [(description, " ".join(labels)) for description, labels in keys.items()]
        return cls(help_texts.TOPICS[topic], named)

    @classmethod
    def for_mode(
        cls, mode: Mode, options: Values, settings: Settings, key_support: KeySupport
    ) -> Self:
        """Make the help for a game, with the player's keys that can arrive in this terminal."""
        keys = [
            (description, keys_label(key_support.working_keys(settings.keys[command])))
            for command, description in help_texts.commands_of(mode, options, settings).items()
        ]
        return cls(help_texts.topic_of(mode, options, settings, key_support), keys)

    def content(self) -> ComposeResult:
        terms = [
            Content.assemble(
                (set_cell_size(term, _TERM_WIDTH), "bold $accent"), help_texts.GLOSSARY[term]
            )
            for term in self._topic.terms
        ]
        with VerticalScroll():
            for lines in ([Content(self._topic.text)], self._list_keys(), terms):
                if lines:
                    yield Static(Content("\n").join(lines))

    def _list_keys(self) -> list[Content]:
        """List the keys in two columns, or in one in a narrow window."""
        is_narrow = self.app.size.width < sizes.WHOLE.width
        entries = [
            Content.assemble(
                set_cell_size(description, _ACTION_WIDTH),
                (keys if is_narrow else _fit_keys(keys, _KEYS_WIDTH), "bold $strong"),
            )
            for description, keys in self._keys
        ]
        rows = len(entries) if is_narrow else (len(entries) + 1) // 2
        return [Content("").join(entries[row::rows]) for row in range(rows)]


def _fit_keys(keys: str, width: int) -> str:
    """Fit a list of keys to a column by leaving out the last ones, so that no name is cut."""
    while len(keys) >= width and ", " in keys:
        keys = keys.rpartition(", ")[0]
    return set_cell_size(keys, width)

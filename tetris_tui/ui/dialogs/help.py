"""Help: the keys that work, and what the words on the screen mean."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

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
from tetris_tui.ui.drawing.lines import fitted
from tetris_tui.ui.keymap import key_label, keys_label
from tetris_tui.ui.text import help_texts
from tetris_tui.ui.text.help_texts import Topic

_COLUMN = 35
_TERM = 9


class HelpDialog(Dialog[None]):
    BINDINGS = [CLOSE, Binding("enter,question_mark,f1", "back")]

    def __init__(self, topic: Topic, keys: Sequence[tuple[str, str]]) -> None:
        """Each of `keys` is what some keys do, and their names."""
        super().__init__(f"Help: {topic.title}")
        self._topic = topic
        self._keys = keys

    @classmethod
    def about(cls, topic: str, bindings: Mapping[str, ActiveBinding]) -> Self:
        """For a screen, with the keys that it has now."""
        keys = defaultdict(list)
        for key, active in bindings.items():
            # Ours are in lower case. Those of Textual's widgets need no explaining.
            if (words := active.binding.description)[:1].islower():
                keys[words.capitalize()].append(key)
        return cls(
            help_texts.TOPICS[topic], [(it, " ".join(map(key_label, keys[it]))) for it in keys]
        )

    @classmethod
    def for_mode(
        cls, mode: Mode, options: Values, settings: Settings, key_support: KeySupport
    ) -> Self:
        commands = help_texts.commands_of(mode, settings).items()
        keys = [
            (words, keys_label(key_support.working_keys(settings.keys[it])))
            for it, words in commands
        ]
        return cls(help_texts.topic_of(mode, options, settings, key_support), keys)

    def content(self) -> ComposeResult:
        is_narrow = self.app.size.width < sizes.WHOLE[0]
        half = len(self._keys) if is_narrow else -(-len(self._keys) // 2)
        cells = [
            Content.assemble(
                fitted(words, 20),
                (keys if is_narrow else _fit_keys(keys, _COLUMN - 20), "bold $strong"),
            )
            for words, keys in self._keys
        ]
        rows = [Content("").join(cells[number::half]) for number in range(half)]
        terms = [
            Content.assemble((fitted(term, _TERM), "bold $accent"), help_texts.GLOSSARY[term])
            for term in self._topic.terms
        ]
        with VerticalScroll():
            for lines in ([Content(self._topic.text)], rows, terms):
                if lines:
                    yield Static(Content("\n").join(lines))


def _fit_keys(keys: str, width: int) -> str:
    """Fit a list of keys to a column by leaving out the last ones, so that no name is cut."""
    while len(keys) >= width and ", " in keys:
        keys = keys.rpartition(", ")[0]
    return fitted(keys, width)

"""An App that follows its player's settings: their keys, colours and characters."""

from dataclasses import replace
from functools import cached_property

from textual.binding import Binding

from tetris_tui.play.controls import TAPS
from tetris_tui.play.player import Player
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.driver import Transport
from tetris_tui.terminal.events import textual_name
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.ui.keymap import key_label, textual_keymap
from tetris_tui.ui.messages import SettingsChanged
from tetris_tui.ui.theme import themes
from tetris_tui.ui.theme.look import ROLES, Look, chosen_capabilities, stylesheet_styles


class SettingsApp(TerminalApp):
    COMPONENT_CLASSES = set(ROLES)

    def __init__(
        self,
        player: Player,
        detected: Capabilities,
        transport: Transport | None,
        *,
        only_ascii: bool,
    ) -> None:
        self.player = player
        self._detected = detected
        self._only_ascii = only_ascii
        super().__init__(detected, transport)
        self._use_settings()

    def learnt(self, before: TerminalReport) -> None:
        if self.findings.is_ambiguous_wide != before.is_ambiguous_wide:
            self._detected = replace(
                self._detected, is_ambiguous_wide=self.findings.is_ambiguous_wide
            )
            self._use_settings()

    def on_settings_changed(self, change: SettingsChanged) -> None:
        self._use_settings(change.on_trial)

    def _use_settings(self, on_trial: Settings | None = None) -> None:
        self._shown_settings = settings = on_trial or self.player.settings
        self.use_capabilities(
            chosen_capabilities(self._detected, settings, only_ascii=self._only_ascii)
        )
        self.use_theme(themes.theme_for(self.capabilities, settings))
        self.notify_style_update()
        self.moves = {textual_name(key): it for it in TAPS for key in settings.keys[it]}
        self.bound_modifiers = set(settings.bound_modifiers)
        self.use_keymap(textual_keymap(settings))

    def needs_new_press(self, key: str) -> bool:
        """A held key must not drop piece after piece. Outside a game, the same key may repeat."""
        return self.moves.get(key) == "hard_drop" and bool(
            self.check_action("press", ("hard_drop",))
        )

    @cached_property
    def look(self) -> Look:
        return Look(stylesheet_styles(self), self.capabilities, self._shown_settings)

    def notify_style_update(self) -> None:
        vars(self).pop("look", None)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return themes.missing_variables(self.current_theme)

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_label(binding.key)

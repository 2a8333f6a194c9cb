"""Giving the App the theme and the characters that suit the player's settings and terminal."""

from dataclasses import replace
from pathlib import Path

from tetris_tui.settings.values import Settings
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.ui.theme.look import Look, chosen_capabilities, stylesheet_styles
from tetris_tui.ui.theme.themes import theme_for


def find_stylesheet() -> Path:
    """Return the stylesheet, which is in the package when installed and beside it in a checkout."""
    package = Path(__file__).parents[2]
    installed = package / "tetris.tcss"
    return installed if installed.exists() else package.parent / "tetris.tcss"


class Appearance:
    """Remembers what the terminal can show and what the player wants, and applies both."""

    def __init__(self, app: TerminalApp, settings: Settings, *, only_ascii: bool) -> None:
        self._app = app
        self._settings = settings
        self._only_ascii = only_ascii
        self._detected = app.capabilities

    def use_settings(self, settings: Settings) -> None:
        self._settings = settings
        app = self._app
        app.use_capabilities(
            chosen_capabilities(self._detected, settings, only_ascii=self._only_ascii)
        )
        app.use_theme(theme_for(app.capabilities, settings))
        app.notify_style_update()

    def follow_report(self, old: TerminalReport, new: TerminalReport) -> None:
        """Change the characters if the terminal turns out to draw blocks two columns wide."""
        if new.is_ambiguous_wide != old.is_ambiguous_wide:
            self._detected = replace(self._detected, is_ambiguous_wide=new.is_ambiguous_wide)
            self.use_settings(self._settings)

    def make_look(self) -> Look:
        return Look(stylesheet_styles(self._app), self._app.capabilities, self._settings)

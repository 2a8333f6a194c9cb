"""The rules of the interface that import-linter cannot hold."""

import re
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args

import pytest

from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.messages import ScreenName
from tetris_tui.ui.navigation import SCREENS
from tetris_tui.ui.text.help_texts import TOPICS


@pytest.mark.parametrize("name", get_args(ScreenName))
def test_a_screens_name_leads_to_a_class_at_most_two_deep_that_has_help(name):
    screen = resolve_name(f"tetris_tui.ui.screens.{SCREENS[name]}")
    assert len([it for it in screen.__mro__ if it.__module__.startswith("tetris_tui")]) <= 2
    assert screen.topic in TOPICS or "action_help" in vars(screen)


def test_the_stylesheet_has_no_colour_of_its_own():
    rules = Path(TetrisApp.CSS_PATH).read_text(encoding="utf-8")
    assert not re.search(r": [^;{]*(#[0-9a-f]{3}|ansi_|rgb\()", rules)

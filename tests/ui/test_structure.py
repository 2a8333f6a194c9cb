"""The rules of the interface that import-linter cannot hold."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

from tetris_tui.ui import screens
from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.screens.base import BaseScreen
from tetris_tui.ui.text.help_texts import TOPICS


def all_screens():
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    return BaseScreen.__subclasses__()


def own_classes(cls):
    return [base for base in cls.__mro__ if base.__module__.startswith("tetris_tui")]


@pytest.mark.parametrize("screen", all_screens())
def test_a_screen_has_help_and_no_subclass(screen):
    assert not screen.__subclasses__()
    assert screen.topic in TOPICS or "action_help" in vars(screen)


def test_the_app_is_two_classes_deep():
    assert len(own_classes(TetrisApp)) == 2


def test_the_stylesheet_has_no_colour_of_its_own():
    rules = Path(TetrisApp.CSS_PATH).read_text(encoding="utf-8")
    assert not re.search(r": [^;{]*(#[0-9a-f]{3}|ansi_|rgb\()", rules)

import re
import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import tetris_tui
from tetris_tui import Action, new_game, reduce

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_manuals_example_runs():
    [example] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["game"].lines == 1


@pytest.mark.parametrize("name", [*tetris_tui.__all__, *Action.__members__])
def test_the_manual_names_all_that_is_public(name):
    assert re.search(rf"[`.]{name}\b", MANUAL)


def test_importing_the_package_does_not_import_textual():
    code = "import sys, tetris_tui; print({'textual', 'rich', 'click'} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "set()\n"


def test_a_game_is_a_value():
    game = new_game(seed=1)
    reduce(game, Action.HARD_DROP)
    assert {game} == {new_game(seed=1)}
    with pytest.raises(FrozenInstanceError):
        game.score = 1


@pytest.mark.parametrize(
    ("action", "at", "words"),
    [
        (Action.LEFT, 4, "time cannot run backwards"),
        (Action.LEFT, 5.25, "whole number of microseconds"),
        ("left", None, "unknown action 'left'"),
    ],
)
def test_reduce_refuses_what_it_cannot_do(action, at, words):
    with pytest.raises(ValueError, match=words):
        reduce(reduce(new_game(), Action.TICK, 5), action, at)

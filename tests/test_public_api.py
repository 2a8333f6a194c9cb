"""What a program written against a release may rely on, and the examples in docs/api.md."""

import re
import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import tetris_tui
from tests.support.sessions import eventually
from tests.ui.driving import screen_text
from tetris_tui import Action, new_game, reduce

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


REDUCER, ANALYSIS, WIDGETS, SNAPSHOT = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def run_example(example):
    """Run an example from the manual, and return the names that it defines."""
    names = {"__name__": __name__}
    exec(example, names)
    return names


def test_the_manuals_example_of_the_reducer_runs():
    assert run_example(REDUCER)["game"].lines == 1


def test_the_manuals_example_of_an_analysis_runs():
    assert run_example(ANALYSIS)["best"].piece.kind == "T"


@pytest.mark.parametrize(
    ("theme", "style"),
    [
        ("textual-dark", ""),
        ("textual-light", "BoardWidget { border: round red; }"),
        ("ansi-dark", ""),
    ],
)
async def test_the_manuals_example_shows_the_widgets_in_an_app_of_its_own(theme, style):
    pocket = run_example(WIDGETS)["Pocket"]

    class StyledPocket(pocket):
        CSS = pocket.CSS + style

    app = StyledPocket()
    app.theme = theme
    app.game = new_game("practice", queue="IO")
    async with app.run_test(size=(80, 30)) as pilot:
        await pilot.press("left", "space")
        await eventually(lambda: re.search("▐[ ·]{4}▁{8}[ ·]{8}▌", screen_text(app)))
        assert re.search("SCORE +38", screen_text(app))  # 19 rows of hard drop
        assert ("╭" in screen_text(app)) == bool(style)


def test_the_manuals_snapshot_test_takes_its_picture_and_then_passes(tmp_path):
    (tmp_path / "test_mine.py").write_text(SNAPSHOT, encoding="utf-8")
    for flags in (["--snapshot-update"], []):
        command = [sys.executable, "-m", "pytest", *flags]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout
    (picture,) = tmp_path.glob("__snapshots__/*/*")
    assert "Clear 30 lines" in picture.read_text(encoding="utf-8").replace("&#160;", " ")


async def test_the_app_and_its_parts_are_where_the_first_release_had_them():
    from tetris_tui.ui.app import TetrisApp
    from tetris_tui.ui.screens.game_over import GameOver
    from tetris_tui.ui.widgets.board import BoardWidget
    from tetris_tui.ui.widgets.score import ScoreWidget

    app = TetrisApp()
    async with app.run_test() as pilot:
        await pilot.press("enter", "space")
        assert app.game.tally.pieces == 1
        assert app.screen.query_one(BoardWidget).game is app.screen.query_one(ScoreWidget).game
        await pilot.press(*["space"] * 20)
        assert isinstance(app.screen, GameOver)


@pytest.mark.parametrize("name", [*tetris_tui.__all__, *Action.__members__])
def test_the_manual_names_all_that_is_public(name):
    assert re.search(rf"[`.]{name}\b", MANUAL)


def test_importing_the_package_does_not_import_textual():
    code = "import sys, tetris_tui; print({'textual', 'rich', 'click'} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "set()\n"


def test_importing_the_package_does_not_import_the_search():
    code = "import sys, tetris_tui; print('tetris_tui.search' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "False\n"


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


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("new_game(queue=5)", "queue must be text"),
        ("new_game(queue=b'IT')", "queue must be text"),
        ("new_game(hold=5)", "hold must be text"),
        ("new_game(board=[5])", "board must be text"),
        ("new_game(board=5)", "board must be text"),
        ("new_game(5)", "unknown mode"),
        ("new_game(seed='1')", "seed must be a whole number"),
        ("Attack('3')", "must be a whole number"),
        ("Attack(1.5)", "must be a whole number"),
        ("Handling('a')", "das_ms must be a number"),
        ("Handling(arr_ms=None)", "arr_ms must be a number"),
        ("Handling(soft_drop_factor=float('nan'))", "soft_drop_factor must be a number"),
        ("reduce(None, Action.LEFT)", "expected a Game"),
        ("next_due('game')", "expected a Game"),
    ],
)
def test_input_of_the_wrong_type_is_a_value_error(call, words):
    with pytest.raises(ValueError, match=words):
        eval(call, dict(vars(tetris_tui)))


def test_what_the_first_release_took_is_still_taken():
    assert new_game(seed=1, queue=["I", "T"], hold=["O"]) == new_game(seed=1, queue="IT", hold="O")
    assert tetris_tui.Handling(116.7, 33.0) == tetris_tui.Handling(117, 33)

"""An override of a private name fails silently if Textual renames it. These tests would not."""

import ast
import inspect
from pathlib import Path

import pytest
from rich.segment import Segment
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Region
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widgets import Input, OptionList, Static

import tetris_tui
from tetris_tui.terminal import app as terminal_app
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities

PACKAGE = Path(tetris_tui.__file__).parent
MODULES = {"textual._compositor", "textual._styles_cache"}
OVERRIDDEN = {"_build_driver", "_display", "_handle_exception", "_press_keys", "_shutdown"}
OF_THE_APP = {"_batch_count", "_capture_stderr", "_capture_stdout"}
OF_THE_SCREEN = {"_compositor", "_layout_required"}
OF_THE_STYLESHEET = {"_parse_cache"}


def private_names(path):
    """The private modules of Textual that a file imports, and its classes' private attributes.

    A class with no base, or one of ours that is no widget, cannot clash with Textual's names.
    """
    tree = ast.parse(path.read_text(encoding="utf-8"))
    imports = [it for it in ast.walk(tree) if isinstance(it, ast.ImportFrom)]
    for it in (it for it in imports if it.module.startswith("textual")):
        yield from [it.module] * ("._" in it.module)
        yield from (f"{it.module}.{name.name}" for name in it.names if name.name[0] == "_")
    if any(it.module.startswith("textual") for it in imports):
        for each in (it for it in tree.body if isinstance(it, ast.ClassDef) and it.bases):
            for node in ast.walk(each):
                if isinstance(node, ast.Attribute | ast.FunctionDef | ast.AsyncFunctionDef):
                    yield node.attr if isinstance(node, ast.Attribute) else node.name


async def test_only_the_terminal_folder_uses_private_names_and_only_those_tested_here():
    app = App()
    async with app.run_test():
        things = [app, app.screen, app.stylesheet, HeadlessDriver(app), OptionList(), Input()]
        theirs = {it for thing in things for it in dir(thing) if it[0] == "_" and it[1] != "_"}
    used = {
        (path.relative_to(PACKAGE).parts[0], name)
        for path in PACKAGE.rglob("*.py")
        for name in private_names(path)
        if name in theirs or name.startswith("textual.")
    }
    tested = MODULES | OVERRIDDEN | OF_THE_APP | OF_THE_SCREEN | OF_THE_STYLESHEET
    tested |= {"_background_screens"}  # which the next test would miss
    assert used == {("terminal", name) for name in tested}


@pytest.mark.parametrize("cover", [Screen, ModalScreen])
async def test_a_change_under_another_screen_is_not_redrawn_for_ever(cover):
    app, updates = TerminalApp(Capabilities()), []
    async with app.run_test() as pilot:
        await app.push_screen(Screen())
        await app.screen.mount(words := Static("a"))
        await app.push_screen(cover())
        await pilot.pause(0.1)
        app._display = lambda screen, update: updates.append(update)
        words.update("b")
        await pilot.pause(0.5)
    assert len(updates) <= 2 * (cover is ModalScreen)


@pytest.mark.parametrize("name", sorted(OVERRIDDEN))
def test_textual_still_has_the_method_with_the_same_parameters(name):
    ours, theirs = (inspect.signature(getattr(it, name)) for it in (TerminalApp, App))
    assert list(ours.parameters) == list(theirs.parameters)


async def test_textual_still_has_the_attributes():
    app = App()
    async with app.run_test():
        assert set(vars(app)) >= OF_THE_APP
        assert set(vars(app.screen)) >= OF_THE_SCREEN
        assert set(vars(app.stylesheet)) >= OF_THE_STYLESHEET


async def test_the_compositors_updates_still_give_places_and_strips():
    app = App()
    async with app.run_test(size=(4, 2)) as pilot:
        await app.mount(Static("ab"))
        await pilot.pause()
        compositor = app.screen._compositor
        whole = compositor.render_full_update()
        compositor._dirty_regions.add(Region(0, 0, 2, 1))
        for update in (whole, compositor.render_partial_update()):
            x, y, strip = next(iter(terminal_app._strips(update)))
            assert (x, y, strip.text) == (0, 0, Strip([Segment("ab  ")]).text)


def test_the_cache_that_would_keep_an_app_alive_is_still_where_it_is_cleared():
    assert terminal_app.StylesCache.get_inner_outer.cache_info().maxsize

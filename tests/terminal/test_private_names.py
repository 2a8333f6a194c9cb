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
from tests.support.waiting import paint_due_frames
from tetris_tui.terminal import app as terminal_app
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities

PACKAGE = Path(tetris_tui.__file__).parent
MODULES = {"textual._compositor", "textual._styles_cache"}
OVERRIDDEN = {
    "_build_driver",
    "_display",
    "_get_message",
    "_handle_exception",
    "_press_keys",
    "_prune",
    "_shutdown",
}
OF_THE_APP = {"_batch_count", "_capture_stderr", "_capture_stdout", "_disable_tooltips"}
OF_THE_SCREEN = {"_compositor", "_layout_required"}
OF_THE_STYLESHEET = {"_parse_cache"}


def private_names(path):
    """Yield the private names that a file imports from Textual, and its classes' attributes.

    A class with no base, or in a file that does not use Textual, cannot clash with its names.
    """
    tree = ast.parse(path.read_text(encoding="utf-8"))
    textual_imports = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual")
    ]
    if not textual_imports:
        return
    for node in textual_imports:
        if "._" in node.module:
            yield node.module
        for alias in node.names:
            if alias.name.startswith("_"):
                yield f"{node.module}.{alias.name}"
    subclasses = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.bases]
    for subclass in subclasses:
        for node in ast.walk(subclass):
            if isinstance(node, ast.Attribute):
                yield node.attr
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield node.name


async def test_only_the_terminal_folder_uses_private_names_and_only_those_tested_here():
    app = App()
    async with app.run_test():
        things = [app, app.screen, app.stylesheet, HeadlessDriver(app), OptionList(), Input()]
        names = {name for thing in things for name in dir(thing)}
    theirs = {name for name in names if name.startswith("_") and not name.startswith("__")}
    used = {
        (path.relative_to(PACKAGE).parts[0], name)
        for path in PACKAGE.rglob("*.py")
        for name in private_names(path)
        if name in theirs or name.startswith("textual.")
    }
    tested = MODULES | OVERRIDDEN | OF_THE_APP | OF_THE_SCREEN | OF_THE_STYLESHEET
    tested |= {"_background_screens"}  # which the next test would miss
    # `theirs` holds only names that Textual still has, so these need no test of their own.
    tested |= {"_context", "_extend_compose", "_parse_rules", "_selector_names"}
    assert used == {("terminal", name) for name in tested}


@pytest.mark.parametrize("cover", [Screen, ModalScreen])
async def test_a_change_under_another_screen_is_not_redrawn_for_ever(cover):
    app, updates = TerminalApp(Capabilities()), []
    async with app.run_test() as pilot:
        await app.push_screen(Screen())
        await app.screen.mount(words := Static("a"))
        await app.push_screen(cover())
        await paint_due_frames(app)
        app._display = lambda screen, update: updates.append(update)
        words.update("b")
        await pilot.pause(0.5)
    assert len(updates) <= (2 if cover is ModalScreen else 0)


@pytest.mark.parametrize("name", sorted(OVERRIDDEN))
def test_textual_still_has_the_method_with_the_same_parameters(name):
    ours = inspect.signature(getattr(TerminalApp, name))
    theirs = inspect.signature(getattr(App, name))
    assert list(ours.parameters) == list(theirs.parameters)


async def test_textual_still_has_the_attributes():
    app = App()
    async with app.run_test():
        assert set(vars(app)) >= OF_THE_APP
        assert set(vars(app.screen)) >= OF_THE_SCREEN
        assert set(vars(app.stylesheet)) >= OF_THE_STYLESHEET


async def test_the_compositors_updates_still_give_places_and_strips():
    app = App()
    async with app.run_test(size=(4, 2)):
        await app.mount(Static("ab"))
        await paint_due_frames(app)
        compositor = app.screen._compositor
        whole = compositor.render_full_update()
        compositor._dirty_regions.add(Region(0, 0, 2, 1))
        for update in (whole, compositor.render_partial_update()):
            x, y, strip = next(iter(terminal_app._strips(update)))
            assert (x, y, strip.text) == (0, 0, Strip([Segment("ab  ")]).text)


def test_the_cache_that_would_keep_an_app_alive_is_still_where_it_is_cleared():
    assert terminal_app.StylesCache.get_inner_outer.cache_info().maxsize

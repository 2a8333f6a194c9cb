"""The ways in which the App saves time and memory change nothing else."""

import asyncio
import gc
import subprocess
import sys
import weakref
from contextlib import asynccontextmanager

from textual.binding import Binding
from textual.css.stylesheet import Stylesheet
from textual.widgets import Static

from tests.support.sessions import eventually
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.stylesheets import LazyStylesheet
from tetris_tui.ui.app import TetrisApp

WITHOUT_THE_PALETTE = """
import sys
from tetris_tui.terminal import quick_imports
quick_imports.import_asyncio_without_tls()
quick_imports.import_textual_without_palette()
import tetris_tui.ui.app
print("textual.widgets._directory_tree" in sys.modules, "ssl" in sys.modules)
import ssl
from textual.command import CommandPalette
print(CommandPalette.__name__)
"""


class Unlimited:
    """A remote App's share of the event loop, which never runs out."""

    def spend(self, seconds):
        return 0


class Wire:
    """A transport to no terminal."""

    size = (80, 24)

    def __init__(self, share):
        self.share = share
        self.driver = None

    def open(self, driver):
        self.driver = driver

    def send(self, data):
        pass

    def close(self):
        pass


class Recorder(TerminalApp):
    """An App that notes its keys: `a` has a shortcut, `b` has none, and `c` raises."""

    BINDINGS = [
        Binding("a", "note('a')", priority=True, id="a"),
        Binding("b", "note('b')"),
        Binding("c", "fail", priority=True, id="c"),
    ]

    def __init__(self, share=None):
        super().__init__(Capabilities(), Wire(share))
        self.notes = []
        self.use_keymap({"a": "a", "c": "c"})

    def action_note(self, key):
        self.notes.append(key)

    def action_fail(self):
        raise ZeroDivisionError


@asynccontextmanager
async def idle_app(share=None):
    app = Recorder(share)
    running = asyncio.ensure_future(app.run_async())
    await eventually(lambda: app.screen_stack and app._is_waiting_for_message and not app.backlog)
    try:
        yield app
    finally:
        app.exit()
        await running


async def test_a_key_with_a_shortcut_acts_in_the_read_that_brings_it():
    async with idle_app() as app:
        app.transport.driver.feed(b"a")
        assert app.notes == ["a"]


async def test_a_key_with_a_shortcut_does_not_overtake_one_without():
    async with idle_app() as app:
        app.transport.driver.feed(b"aba")
        await eventually(lambda: len(app.notes) == 3)
        assert app.notes == ["a", "b", "a"]


async def test_a_key_waits_while_the_app_is_in_the_middle_of_a_message():
    started, may_finish = asyncio.Event(), asyncio.Event()

    async def slow_work():
        started.set()
        await may_finish.wait()
        app.notes.append("work")

    async with idle_app() as app:
        app.call_later(slow_work)
        await started.wait()
        app.transport.driver.feed(b"a")
        may_finish.set()
        await eventually(lambda: len(app.notes) == 2)
        assert app.notes == ["work", "a"]


async def test_an_error_in_a_shortcut_ends_the_app():
    async with idle_app() as app:
        app.transport.driver.feed(b"c")
        assert app.return_code == 1


async def test_a_remote_app_frees_a_removed_widget_without_a_garbage_collection():
    async with idle_app(Unlimited()) as app:
        widget = Static("words")
        widget.display = False
        await app.screen.mount(widget)
        reference = weakref.ref(widget)
        gc.disable()
        try:
            await widget.remove()
            del widget
            await eventually(lambda: reference() is None)
        finally:
            gc.enable()


def test_the_palette_and_ssl_are_left_out_at_start_up_but_can_still_be_imported():
    command = [sys.executable, "-c", WITHOUT_THE_PALETTE]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "False", "CommandPalette"]


def test_each_rule_is_parsed_as_soon_as_the_widgets_in_a_selector_have_appeared():
    variables = TetrisApp().get_css_variables()
    whole, lazy = Stylesheet(variables=variables), LazyStylesheet(variables)
    for stylesheet in (whole, lazy):
        stylesheet.read(TetrisApp.CSS_PATH)
    assert len(lazy.rules) < len(whole.rules) / 2

    all_names = set()
    for rule in whole.rules:
        for selector_set in rule.selector_set:
            lazy._names_seen = {selector.css.split(":")[0] for selector in selector_set.selectors}
            lazy.parse()
            assert rule.selectors in [parsed.selectors for parsed in lazy.rules]
            all_names |= lazy._names_seen
    lazy._names_seen = all_names
    lazy.parse()
    assert lazy.css == whole.css

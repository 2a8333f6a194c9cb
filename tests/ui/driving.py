"""Running the App under Pilot, on a clock that moves only when a test moves it."""

from contextlib import asynccontextmanager
from unittest import mock

from textual import events
from textual.keys import key_to_character

from tests.support.sessions import config_of, eventually, new_player
from tests.support.waiting import paint_due_frames, run_ready_tasks
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.events import textual_name
from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.messages import Play


def new_app(opening=None, player=None, capabilities=None, **settings):
    return TetrisApp(
        player or new_player(**settings), opening, capabilities=capabilities or Capabilities()
    )


def playing(*args, **options):
    """Return an opening that starts a game. The arguments are those of `config_of`."""
    return Play(config_of(*args, **options))


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


class Driving:
    """A running App, with the ways in which a test acts on it and reads its screen."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def text(self):
        return screen_text(self.app)

    @property
    def strips(self):
        """The lines of the screen, with their styles."""
        return [list(strip) for strip in self.app.screen._compositor.render_strips()]

    @property
    def footer(self):
        return self.text.splitlines()[-1]

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    def is_on(self, name):
        return type(self.app.screen).__name__ == name

    async def taken(self):
        """Wait until the App has handled all its input."""
        await run_ready_tasks()
        await eventually(lambda: not self.app.backlog or self.app.return_code is not None)

    async def settled(self):
        """Wait until all input is handled, the database has answered and the screen is painted."""
        for _ in range(2):  # what the database answers can lead to another question
            await self.taken()
            await self.app.player.storage.flush()
            await paint_due_frames(self.app)
        await self.taken()

    async def press(self, keys):
        """Press these keys all at once, as if they were typed ahead."""
        for key in map(textual_name, keys.split()):
            self.app.post_message(events.Key(key, " " if key == "space" else key_to_character(key)))
        await self.settled()

    async def mouse(self, kind, x, y):
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settled()

    async def click(self, words, after=""):
        """Click on `words`, in the first line that has both them and `after`."""
        await self.until(words)
        lines = enumerate(self.text.splitlines())
        y, line = next((y, line) for y, line in lines if words in line and after in line)
        # However soon it follows another, this click is not half of a double click.
        with mock.patch.object(self.app, "CLICK_CHAIN_TIME_THRESHOLD", 0):
            for kind in (events.MouseDown, events.MouseUp):
                await self.mouse(kind, line.index(words), y)

    async def wait(self, seconds):
        """Move the game's clock on by that many seconds."""
        self.app.player.time_source.seconds += seconds
        self.app.tick()
        await self.settled()

    async def until(self, condition):
        """Wait for a text on the screen, or for a function to return true.

        That can come in the middle of a change of layout, so the rest of it is painted too.
        """
        try:
            found = await eventually(
                condition if callable(condition) else lambda: condition in self.text
            )
        except TimeoutError:
            raise AssertionError(f"never came: {condition}\n{self.text}") from None
        await paint_due_frames(self.app)
        return found


@asynccontextmanager
async def running(opening=None, player=None, size=(80, 24), **settings):
    """Run an App, and yield its `Driving` once the first screen is painted."""
    async with new_app(opening, player, **settings).run_test(
        size=size, notifications=True
    ) as pilot:
        driving = Driving(pilot)
        await driving.settled()
        yield driving

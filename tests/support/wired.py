"""Running the App behind its real driver and decoder, with the test as its terminal."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.display import Display
from tests.support.sessions import eventually, new_player
from tests.ui.driving import Driving
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.keyboard import Keyboard
from tetris_tui.ui.app import TetrisApp

KITTY = "\x1b[?31u"
"""The answer of a terminal that reports the release of keys."""


class Wire(Display):
    """A transport that shows the App's output on a `Display`."""

    share = None
    suspensions = 0

    def __init__(self, size, answer=""):
        super().__init__(*size)
        self.size = size
        self._answer = answer

    def open(self, driver):
        self.driver = driver
        if self._answer:
            asyncio.get_running_loop().call_soon(driver.feed, self._answer.encode())

    def send(self, data):
        self.take(data)

    def suspend(self):
        self.suspensions += 1

    def close(self):
        pass


class Wired(Driving):
    """A driver of the App that can also send it raw bytes, as a terminal does."""

    @property
    def wire(self):
        return self.app.transport

    async def send(self, *steps):
        """Feed each text to the driver as one read, and let each number of seconds go by."""
        for step in steps:
            if isinstance(step, str):
                self.wire.driver.feed(step.encode())
                await self.taken()
            else:
                # The decoder waits in real time for the rest of an escape sequence.
                await eventually(lambda: not self.wire.driver._decoder.flush_delay)
                await self.taken()
                self.app.player.time_source.seconds += step
                self.app.tick()
        await self.settled()


@asynccontextmanager
async def wired(opening=None, player=None, size=(80, 24), capabilities=None, answer="", **settings):
    """Run an App on a `Wire`, and yield its driver. The terminal gives `answer` as it starts."""
    player = player or new_player(**settings)
    app = TetrisApp(
        player, opening, capabilities=capabilities or Capabilities(), transport=Wire(size, answer)
    )
    async with app.run_test(size=size, notifications=True) as pilot:
        ui = Wired(pilot)
        ui.wire.driver._decoder.keyboard = Keyboard(player.time_source)
        await ui.settled()
        yield ui

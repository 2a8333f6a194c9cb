"""Running work that can be long, such as going through a replay, off the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Background:
    """Runs one player's long work in a thread. A server gives each player a metered one."""

    async def run(self, work: Callable[[], T]) -> T:
        """Run work that the player is waiting for.

        On a server, this raises `ValueError` if the player has to wait long for their turn.
        """
        return await asyncio.to_thread(work)

    async def wait_for_turn(self) -> None:
        """Wait for as long as it takes until `run` will accept work."""

    @contextmanager
    def charging(self) -> Iterator[None]:
        """Charge the player for the time that this thread spends in the block."""
        yield

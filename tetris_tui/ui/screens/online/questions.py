"""Asking the server from a screen, whose keys must work even when no answer comes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tetris_tui.online.client import KEYS_WAIT_SECONDS
from tetris_tui.ui.screens.base import BaseScreen

V = TypeVar("V")

SLOW = "The server is slow to answer."

_WORKER_GROUP = "question"


async def ask(screen: BaseScreen, question: Awaitable[V], on_answer: Callable[[V], object]) -> None:
    """Pass a question's answer to `on_answer`. Raises `ValueError` if it is promptly refused.

    Keys wait for a moment, so that those typed ahead reach whatever the answer opens. After that
    the screen goes on, and tells of any refusal in a notice. Closing it drops the question.
    """
    answer = asyncio.ensure_future(question)
    await _wait_a_moment(answer)
    if answer.done():
        on_answer(answer.result())
    else:
        screen.run_worker(_wait_for_late(screen, answer, on_answer), group=_WORKER_GROUP)


async def ask_or_tell(
    screen: BaseScreen, question: Awaitable[V], on_answer: Callable[[V], object]
) -> None:
    """Do what `ask` does, but tell of every refusal in a notice."""
    try:
        await ask(screen, question, on_answer)
    except ValueError as error:
        screen.player.tell(str(error))


def is_waiting(screen: BaseScreen) -> bool:
    """Tell whether a screen has a question whose answer is late."""
    return any(worker.node is screen and worker.group == _WORKER_GROUP for worker in screen.workers)


async def _wait_a_moment(answer: asyncio.Future[V]) -> None:
    try:
        await asyncio.wait([answer], timeout=KEYS_WAIT_SECONDS)
    except asyncio.CancelledError:
        answer.cancel()
        raise


async def _wait_for_late(
    screen: BaseScreen, answer: asyncio.Future[V], on_answer: Callable[[V], object]
) -> None:
    await _wait_a_moment(answer)
    if not answer.done():
        screen.player.tell(SLOW)
    try:
        on_answer(await answer)
    except ValueError as error:
        screen.player.tell(str(error))

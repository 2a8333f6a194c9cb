"""The lobby, as a player reaches it over a link."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from tetris_tui.online import views
from tetris_tui.online.client import LobbyClient
from tetris_tui.online.joining.link import LOST, ServerLink
from tetris_tui.online.protocol import messages

A = TypeVar("A")


class JoinedLobbyClient(LobbyClient):
    """A lobby client whose questions have ids, and fail if they are not answered in time."""

    def __init__(self, link: ServerLink, show_notice: Callable[[str], None]) -> None:
        super().__init__(link.send, show_notice)
        self._link = link
        self._ids = count(1)
        self._questions: dict[int, tuple[type, asyncio.Future[object]]] = {}
        """The questions that wait, each with the type of message that answers it."""

    async def ask(self, command: messages.ClientMessage, answer_type: type[A]) -> A:
        """Wait for a question's answer. Raises `ValueError` if it is refused, or none comes."""
        question = next(self._ids)
        answer: asyncio.Future[object] = asyncio.get_running_loop().create_future()
        self._questions[question] = answer_type, answer
        try:
            self._link.send(command, question)
            await self._link.wait_for(answer)
        finally:
            del self._questions[question]
        if not answer.done():
            raise ValueError(LOST if self._link.ended.done() else "The server did not answer.")
        message = answer.result()
        if isinstance(message, views.Refused):
            raise ValueError(message.reason)
        assert isinstance(message, answer_type)
        return message

    def take_answer(self, message: messages.ServerMessage, question: int | None) -> bool:
        """Give a message to the question that it answers, and return whether there was one."""
        if question is None or question not in self._questions:
            return False
        answer_type, answer = self._questions[question]
        if answer.done() or not isinstance(message, answer_type | views.Refused):
            return False
        answer.set_result(message)
        return True

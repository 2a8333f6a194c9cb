"""A player at their own machine, who has joined a server."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Self

from tetris_tui.formats.text import label
from tetris_tui.online import views
from tetris_tui.online.client import KEYS_WAIT_SECONDS, Latency, OnlinePlayer
from tetris_tui.online.joining import servers
from tetris_tui.online.joining.keys import AskPassphrase
from tetris_tui.online.joining.link import ServerLink
from tetris_tui.online.joining.lobby_client import JoinedLobbyClient
from tetris_tui.online.joining.match_feed import MatchFeed
from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.online.joining.ssh import AskTrust, SshDialer
from tetris_tui.online.protocol import messages, view_checks
from tetris_tui.online.protocol.codec import ProtocolError
from tetris_tui.play.player import LocalPlayer, Player
from tetris_tui.rate_limit import RateLimit
from tetris_tui.settings.values import Settings

_NOTICES_A_SECOND = 5
_NOTICES_AT_ONCE = 20


class JoinedPlayer(OnlinePlayer):
    """Has the settings, records and bots of a local player, and a place in a server's lobby.

    Once the link has ended, `is_online` is False and this is a local player like any other.
    """

    is_remote = False
    lobby: JoinedLobbyClient

    def __init__(self, home: LocalPlayer, server: ServerLink) -> None:
        super().__init__()
        self.home = home
        self.settings = home.settings
        self.storage = home.storage
        self.bot_pool = home.bot_pool
        self.stopwatch = home.stopwatch
        self.time_source = home.time_source
        self.unheard = home.unheard

        self.server = server
        self.lobby = JoinedLobbyClient(server, self._show_notice)
        self._notice_limit = RateLimit(_NOTICES_A_SECOND, _NOTICES_AT_ONCE)
        self.match_feed = MatchFeed()
        self.game_numbers = count(1, 2)
        self._name_on_server = home.name
        self._renaming: asyncio.Task[None] | None = None
        server.on_message = self._on_message
        server.ended.add_done_callback(self._on_link_end)
        server.send(messages.AllowSpectators(self.settings.spectators))

    @classmethod
    async def join(
        cls,
        player: Player,
        address: ServerAddress,
        ask_trust: AskTrust,
        ask_passphrase: AskPassphrase,
    ) -> Self:
        """Take a player to a server, and remember it. Raises `ValueError`."""
        home = player.home if isinstance(player, JoinedPlayer) else player
        if not isinstance(home, LocalPlayer):  # a guest would connect with the host's keys
            raise ValueError("Only a game on your own machine can join a server.")
        dialer = SshDialer(address, address.name or home.name)
        link = ServerLink(dialer.dial)
        link.ended.add_done_callback(lambda _: dialer.close())
        joined = cls(home, link)
        try:
            await link.open(await dialer.dial_first(ask_trust, ask_passphrase))
            with suppress(OSError):  # the list is only a convenience
                await asyncio.to_thread(servers.remember, address)
        except BaseException:
            link.close()
            raise
        return joined

    @property
    def name(self) -> str:
        return self._name_on_server if self.is_online else self.home.name

    @property
    def is_link_silent(self) -> bool:
        return self.server.is_frozen

    def linked_time(self) -> float:
        """Return real time for a game that the server follows, which stops only with the link."""
        self.time_source()  # a stopwatch that goes unread takes the game to have been asleep
        return self.server.game_time()

    def listen(self, listener: Callable[[str], object] | None) -> None:
        self.home.listen(listener)

    def tell(self, message: str) -> None:
        self.home.tell(message)

    async def leave(self) -> None:
        self.server.close()
        await super().leave()

    async def change_settings(self, settings: Settings) -> None:
        old = self.settings
        await self.home.change_settings(settings)
        self.settings = settings
        if settings.spectators != old.spectators:
            self.server.send(messages.AllowSpectators(settings.spectators))

    async def rename(self, name: str) -> None:
        """Change the name at home and on the server. The two may have differed until now."""
        await super().rename(name)
        if self.is_online:
            self._renaming = asyncio.ensure_future(self._rename_on_server(name))
            await asyncio.wait([self._renaming], timeout=KEYS_WAIT_SECONDS)

    async def _rename_on_server(self, name: str) -> None:
        try:
            await self.lobby.ask(messages.Rename(name), messages.Named)
        except ValueError as error:
            self.tell(str(error))

    def _on_message(self, message: messages.ServerMessage, question: int | None) -> None:
        if isinstance(message, messages.Ping):
            self.link = Latency(message.round_trip)
        elif isinstance(message, messages.MatchMessage):
            self.match_feed.take(message)
        elif isinstance(message, messages.Named):
            self._name_on_server = label(message.name) or self.home.name
            self.lobby.take_answer(message, question)
        elif isinstance(message, views.View):
            self._on_view(view_checks.unpack(message), question)
        else:
            raise ProtocolError("a second Welcome")

    def _on_view(self, view: views.View, question: int | None) -> None:
        if isinstance(view, views.MatchStarted):
            self.match_feed = MatchFeed()
        is_answer = self.lobby.take_answer(view, question)
        if not (is_answer and isinstance(view, views.Refused)):  # the asker tells of that
            self.lobby.receive(view)

    def _show_notice(self, text: str) -> None:
        """Show a server's notice, unless so many come that they would hold up the screen."""
        if self._notice_limit.try_spend(1):
            self.tell(text)

    def _on_link_end(self, _: object) -> None:
        self.is_online = False

"""Joined players and their server in one process, with no SSH, on a clock that a test moves."""

import asyncio
from collections import deque

from tests.support.sessions import ManualTime, new_player
from tests.support.waiting import run_ready_tasks
from tetris_tui.online import commands
from tetris_tui.online.joining.link import ServerLink
from tetris_tui.online.joining.player import JoinedPlayer
from tetris_tui.online.joining.sessions import JoinedRoomSession
from tetris_tui.online.protocol import limits, messages
from tetris_tui.online.protocol.codec import MessageReader, ProtocolError
from tetris_tui.server.joined.session import JoinedSession
from tetris_tui.server.limits import Limits
from tetris_tui.server.remote_player import RemotePlayer
from tetris_tui.server.state import ServerState
from tetris_tui.storage import places

_STEP = 0.125


class _ServerEnd:
    """The server's end of a `MemoryChannel`."""

    def __init__(self, channel):
        self._channel = channel

    def write(self, data):
        self._channel.post("server", data)

    def close(self):
        self.write(b"")


class MemoryChannel:
    """One connection, whose bytes arrive after its guest's `delay` unless the link is stalled."""

    def __init__(self, guest):
        self._guest = guest
        self._server_end = _ServerEnd(self)
        self._reader = MessageReader(messages.FROM_CLIENT, limits.MAX_CLIENT_MESSAGE_BYTES)
        self._arrived = asyncio.Queue()
        self._on_the_way = {"client": deque(), "server": deque()}
        self._is_cut = False

    async def read(self):
        return await self._arrived.get()

    def write(self, data):
        self.post("client", self._guest.tamper(data))

    def close(self):
        pass

    def cut(self):
        self._is_cut = True
        self._arrived.put_nowait(b"")
        self._guest.on_server.disconnect(self._server_end)

    def post(self, sender, data):
        guest = self._guest
        guest.transcript += [(sender, line) for line in data.splitlines()]
        self._on_the_way[sender].append((guest.time() + guest.delay, data))
        asyncio.get_running_loop().call_soon(self.deliver)

    def deliver(self):
        guest = self._guest
        for sender, waiting in self._on_the_way.items():
            if self._is_cut or sender in guest.stalled:
                continue
            while waiting and waiting[0][0] <= guest.time():
                _, data = waiting.popleft()
                if sender == "server":
                    self._arrived.put_nowait(data)
                else:
                    self._give_to_server(data)

    def _give_to_server(self, data):
        session = self._guest.on_server
        try:
            for received in self._reader.feed(data):
                if isinstance(received.message, messages.Hello):
                    session.connect(self._server_end, received.message.received)
                else:
                    session.receive(received)
        except ProtocolError as error:
            session.end(str(error))


class Guest:
    """A joined player, the server's session for them, and the link between the two."""

    def __init__(self, time):
        self.time = time
        self.delay = 0
        self.stalled = set()
        """The sides, "client" and "server", from which nothing gets through."""
        self.tamper = lambda data: data
        self.transcript = []
        self.session = None
        """The game that the player has open, which is ticked as time passes."""

    async def join(self, server_state, name, **settings):
        remote = RemotePlayer(server_state, f"key of {name}", "127.0.0.1")
        await remote.arrive(name)
        self.on_server = JoinedSession(server_state, remote, self.time)
        self.serving = asyncio.ensure_future(self._serve(remote))
        server_state.sessions[self.serving] = self.on_server
        self.speed = 1
        """How fast the player's own clock runs."""
        home = new_player(name=name, **settings)
        self.own_time = home.time_source
        self.player = JoinedPlayer(home, ServerLink(self._dial, self.own_time))
        await self.player.server.open(await self._dial())
        await run_ready_tasks()

    async def _serve(self, remote):
        farewell = await self.on_server.run()
        remote.depart()
        self.on_server.say_goodbye(farewell)
        return farewell

    async def _dial(self):
        if self.stalled:
            raise ValueError("The link is down.")
        self.channel = MemoryChannel(self)
        return self.channel

    def open(self, session):
        self.session = session
        session.open()
        return session

    @property
    def told(self):
        return " ".join(self.player.unheard)

    @property
    def game_on_server(self):
        return self.on_server._games._session.game


class JoinedServer:
    """A server's state, and the guests who have joined it."""

    def __init__(self):
        self.time = ManualTime()
        database = places.data_dir() / "server.sqlite3"
        self.state = ServerState(database, Limits(), daily_seed=len, only_ascii=False)
        self.guests = []

    async def join(self, name, **settings):
        guest = Guest(self.time)
        await guest.join(self.state, name, **settings)
        self.guests.append(guest)
        return guest

    async def wait(self, seconds):
        """Let time pass, with all that the timers of both sides would do."""
        await run_ready_tasks()
        for _ in range(round(seconds / _STEP)):
            self.time.seconds += _STEP
            for guest in self.guests:
                guest.own_time.seconds += _STEP * guest.speed
                guest.player.server.notice_silence()
                if guest.session:
                    guest.session.tick()
                guest.channel.deliver()
                if self.time() % limits.PING_SECONDS == 0 and not guest.serving.done():
                    guest.on_server.keep_in_touch()
            await run_ready_tasks()

    async def start_match(self, *guests, rounds=1, has_teams=False, custom_rules=""):
        """Start a match in a new room, and return each guest's session after the countdown."""
        host, *others = (guest.player.lobby for guest in guests)
        host.send(commands.OpenRoom(""))
        host.send(commands.Configure(rounds, is_listed=True, custom_rules=custom_rules))
        await self.wait(0)
        for lobby in others:
            lobby.send(commands.JoinRoom(host.room.code))
        await self.wait(0)
        host.send(commands.SetTeams(has_teams))
        await self.wait(0)
        for lobby in (host, *others):
            lobby.send(commands.SetReady(True))
        await self.wait(0)
        sessions = [guest.open(JoinedRoomSession(guest.player)) for guest in guests]
        await self.wait(2)
        return sessions

    async def close(self):
        for guest in self.guests:
            guest.player.server.close()
            guest.on_server.end("")
            await guest.serving
            await guest.on_server.player.storage.flush()

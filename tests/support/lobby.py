"""Players in a lobby with no server. All that passes between them and it goes through JSON."""

from tests.support.sessions import COUNTDOWN, ManualTime, wait
from tests.support.through_json import through_json
from tetris_tui.bot.process import BotPool
from tetris_tui.online.client import LobbyClient, OnlinePlayer
from tetris_tui.online.commands import Configure, JoinRoom, OpenRoom, SetReady
from tetris_tui.online.lobby import Lobby
from tetris_tui.online.sessions import RoomSession
from tetris_tui.storage import accounts, places
from tetris_tui.storage.client import new_worker
from tetris_tui.storage.server_storage import ServerStorage
from tetris_tui.training.meter import measure


class FakePlayer(OnlinePlayer):
    """A player whom a test plays by commands. `heard` lists every view that they got."""

    name = ""

    def __init__(self, server, name, address):
        super().__init__()
        self.name = name
        self.heard = []
        self.time_source = ManualTime()
        self.bot_pool = server.bot_pool
        self.open_saves = server.open_saves
        account_id = accounts.GUEST + name if name.endswith("~guest") else name
        self.storage = ServerStorage(
            places.database_file(), self.tell, measure, account_id=account_id, worker=server.worker
        )
        if not self.storage.is_guest:
            self.storage.client.write(
                lambda db, account_id: accounts.set_name(db, account_id, name)
            )
        self.lobby = LobbyClient(
            lambda command: server.lobby.handle(self.id, through_json(command)), self.tell
        )
        self.id = server.lobby.arrive(name, self.storage, self.bot_pool, self._receive, address)
        self.send = self.lobby.send

    def _receive(self, view):
        self.heard.append(view)
        self.lobby.receive(through_json(view))

    def last(self, kind):
        """Return the latest view of this type, or None."""
        return next((view for view in reversed(self.heard) if isinstance(view, kind)), None)

    @property
    def is_playing(self):
        return self.lobby.room.seats[self.lobby.room.own_seat].is_playing

    async def change_settings(self, settings):
        self.settings = settings


class FakeServer:
    """A lobby with what a server gives it: bots, a database thread and the open saves."""

    def __init__(self, bots=1, has_chat=True):
        self.bot_pool = BotPool(bots)
        self.worker = new_worker()
        self.lobby = Lobby(daily_seed=len, has_chat=has_chat)
        self.open_saves = set()

    def connect(self, *names, address=None):
        """Connect players, each from an address of their own unless one is given."""
        return [FakePlayer(self, name, address or f"{name}'s home") for name in names]


def players_in_a_room(server, *names, rounds=1):
    """Connect players, and put them all in a room that the first of them hosts."""
    host, *guests = players = server.connect(*names)
    host.send(OpenRoom(""))
    host.send(Configure(rounds, is_listed=True))
    for guest in guests:
        guest.send(JoinRoom(host.lobby.room.code.lower()))
    return players


def start_match(players):
    """Start the room's match, and return each player's session after the countdown."""
    for player in players:
        player.send(SetReady(True))
    sessions = [RoomSession(player) for player in players]
    for session in sessions:
        session.open()
        wait(session, COUNTDOWN)
    return sessions

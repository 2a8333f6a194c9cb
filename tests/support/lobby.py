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


class Member(OnlinePlayer):
    name = ""

    def __init__(self, club, name):
        super().__init__()
        self.name, self.heard, self.time_source = name, [], ManualTime()
        self.bot_pool, self.open_saves = club.bot_pool, club.open_saves
        owner = accounts.GUEST * name.endswith("~guest") + name
        self.storage = ServerStorage(
            places.database_file(), self.tell, measure, account_id=owner, worker=club.worker
        )
        if not self.storage.is_guest:
            self.storage.client.write(lambda db, owner: accounts.set_name(db, owner, name))
        self.lobby = LobbyClient(
            lambda command: club.lobby.handle(self.id, through_json(command)), self.tell
        )
        self.id = club.lobby.arrive(name, self.storage, self.bot_pool, self._hear)
        self.send = self.lobby.send

    def _hear(self, view):
        self.heard.append(view)
        self.lobby.receive(through_json(view))

    def last(self, kind):
        return next((it for it in reversed(self.heard) if isinstance(it, kind)), None)

    @property
    def is_playing(self):
        return self.lobby.room.seats[self.lobby.room.own_seat].is_playing

    async def change_settings(self, settings):
        self.settings = settings

    def code_for_another_key(self):
        return "FUNKYCAT"

    async def join_account(self, code):
        raise ValueError("That needs a server.")


class Club:
    def __init__(self, bots=1, has_chat=True):
        self.bot_pool, self.worker = BotPool(bots), new_worker()
        self.lobby = Lobby(daily_seed=len, has_chat=has_chat)
        self.open_saves = set()

    def arrivals(self, *names):
        return [Member(self, name) for name in names]


def in_a_room(club, *names, rounds=1):
    host, *guests = players = club.arrivals(*names)
    host.send(OpenRoom(""))
    host.send(Configure(rounds, is_listed=True))
    for guest in guests:
        guest.send(JoinRoom(host.lobby.room.code.lower()))
    return players


def under_way(players):
    for player in players:
        player.send(SetReady(True))
    sessions = [RoomSession(player) for player in players]
    for session in sessions:
        session.open()
        wait(session, COUNTDOWN)
    return sessions

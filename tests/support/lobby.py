"""Players in a lobby with no server. All that passes between them and it goes through JSON."""

from tests.support.sessions import ManualTime
from tests.support.through_json import through_json
from tetris_tui.bot.process import BotPool
from tetris_tui.online.client import Client, OnlinePlayer
from tetris_tui.online.lobby import Lobby
from tetris_tui.storage import places
from tetris_tui.storage.archive import Archive, new_worker
from tetris_tui.training.meter import measure


class Member(OnlinePlayer):
    name = ""

    def __init__(self, club, name):
        super().__init__()
        self.name, self.heard, self.time_source = name, [], ManualTime()
        self.bot_pool = club.bot_pool
        self.archive = Archive(
            places.database_file(), self.tell, measure, owner=name, worker=club.worker
        )
        self.lobby = Client(lambda command: club.lobby.handle(self.id, through_json(command)))
        self.id = club.lobby.arrive(name, self.archive, self._hear)
        self.send = self.lobby.send

    def _hear(self, view):
        self.heard.append(view)
        self.lobby.receive(through_json(view))

    def last(self, kind):
        return next((it for it in reversed(self.heard) if isinstance(it, kind)), None)

    @property
    def is_playing(self):
        return self.lobby.room.occupants[self.lobby.room.you].is_playing

    async def change_settings(self, settings):
        self.settings = settings


class Club:
    def __init__(self, bots=1):
        self.bot_pool, self.worker = BotPool(bots), new_worker()
        self.lobby = Lobby(self.bot_pool, daily_seed=len)

    def arrivals(self, *names):
        return [Member(self, name) for name in names]

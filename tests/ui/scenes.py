"""Every screen and mode, reached by keys on a controlled clock: for snapshots and for pictures."""

import math
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from tests.support.games import entry
from tests.support.lobby import FakeServer
from tests.support.outside import as_file, ttrm
from tests.support.seasons import player_with_a_season
from tests.support.sessions import COUNTDOWN, TETRIS_READY, new_player
from tests.ui.driving import Driving, new_app, playing
from tetris_tui import Outcome
from tetris_tui.formats import any_replay
from tetris_tui.formats.figures import Counts, Figures
from tetris_tui.formats.replay import replay_text
from tetris_tui.online import commands
from tetris_tui.online.joining import servers
from tetris_tui.online.snapshot import Snapshot
from tetris_tui.play.config import GameConfig
from tetris_tui.play.playback import Playback
from tetris_tui.play.status import GameResult
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import games, measures, places, ratings, saves
from tetris_tui.storage.database import Database
from tetris_tui.storage.records import GameEntry, Record, Standing
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.training.meter import measure
from tetris_tui.ui.destinations import (
    ToBot,
    ToGameOver,
    ToInsights,
    ToLobby,
    ToMenu,
    ToOnline,
    ToRecords,
    ToReplay,
    ToReview,
    ToRoom,
    ToRounds,
    ToSettings,
    ToTrain,
)
from tetris_tui.ui.messages import Go, Play

_RECORDED = Path(__file__).parents[1] / "cases" / "replays"
_NOON = 1_700_049_600


@dataclass(frozen=True)
class WaitFor:
    """A step that waits for a text."""

    text: str


@dataclass(frozen=True)
class Scene:
    """A way to reach a screen. A step is keys, seconds for the clock to pass, or a `WaitFor`."""

    opening: object = None
    steps: tuple = ()
    size: tuple = (80, 24)
    options: dict = field(default_factory=dict)
    player: object = None

    def app(self):
        player = self.player() if self.player else None
        return new_app(self.opening, player, **self.options)

    async def take_steps(self, driving):
        await driving.settled()
        for step in self.steps:
            if isinstance(step, WaitFor):
                await driving.until(step.text)
            elif isinstance(step, str):
                await driving.press(step)
            else:
                await driving.wait(step)

    async def act(self, pilot):
        """Take the steps, and wait until the screen stands still."""
        driving = Driving(pilot)
        await self.take_steps(driving)
        await driving.until(lambda: driving.footer.strip() or self.size[1] < 14)
        before = None
        while before != driving.strips:
            before = driving.strips
            await driving.settled()


def _recorded(mode):
    return replay_text.read((_RECORDED / f"{mode}.replay").read_bytes())


@cache
def _playback(mode):
    return Playback(_recorded(mode))


def _midgame(mode, seconds):
    """Return an opening that continues a recorded game from that moment."""
    replay = _playback(mode).until(int(seconds * 10**6))
    return Play(GameConfig.of(replay.setup), replay)


def _finished(mode, share):
    """Return an opening on a recorded game's result, beside a best game of that share of it."""
    replay = _recorded(mode)
    figures, pace = measure(replay)
    best_pace = tuple(
        round(value * (share + 0.04 * math.sin(index / 4))) for index, value in enumerate(pace)
    )
    entry = GameEntry(replay, replay.setup.category, True)
    standing = Future()
    best = Record(1, "ann", mode, "", 0, round(entry.merit * share), best_pace, replay.result)
    standing.set_result(Standing(2, 1, best))
    game = replay.final().ended(Outcome.GOAL)
    result = GameResult(game, GameConfig.of(replay.setup), entry, figures, standing, pace=pace)
    return Go(ToGameOver(result))


def _player_with_games(player=None):
    def fill(db):
        account_id = player.storage.client.account_id
        for day, seconds in enumerate([131, 118, 122, 104, 109, 96, 99, 88, 91, 84, 86, 77]):
            clock = SimpleNamespace(time=lambda day=day: _NOON + day * 86_400)
            game = entry("sprint", outcome="goal", time=seconds * 1_001_000, lines=40, pieces=102)
            with mock.patch.object(games, "time", clock):
                kept = games.insert(db, account_id, game)
            counts = Counts(
                keys=520 - 17 * day - 23 * (day % 3), judged=90, faults=26 - 2 * day + day % 4
            )
            figures = Figures(game.replay.result.time, 0, 40, 102, 0, 0, 0, 0, 0, 0, counts)
            measures.store(db, account_id, kept.id, (figures, ()))
        for mode, score in (("classic", 1200), ("ultra", 5400), ("marathon", 810)):
            saves.insert(
                db, account_id, entry(mode, outcome="unfinished", score=score, time=score * 20_000)
            )

    player = player or new_player()
    Database(places.database_file(), print).write(fill)
    return player


def _drilling(mode, topic=""):
    return Play(GameConfig(Setup.of(mode, 1), "", topic=topic))


def _player_on_a_server():
    ann, bo, cy = FakeServer().connect("ann", "bo", "cy")
    sprint = _recorded("sprint")
    bo.send(commands.Announce("sprint", allows_watching=True))
    bo.send(commands.Show(Snapshot.of(sprint.setup, _playback("sprint").at(20 * 10**6)[0])))
    with mock.patch("secrets.choice", side_effect="FUNK"):
        cy.send(commands.OpenRoom("Friday night"))
    bo.send(commands.Say("One more sprint, then I am in"))
    Database(places.database_file(), print).write(_rate)
    return _player_with_games(ann)


def _rate(db):
    for winner, loser in map(str.split, ["bo ann", "ann cy", "bo cy", "ann bo", "bo ann"]):
        ratings.rate_match(db, winner, loser)


def _player_who_has_joined_servers():
    for address in ("ann@friday.example:22", "tetris.example"):
        servers.remember(servers.ServerAddress.parse(address))
    return new_player()


async def refuse_to_connect(screen, request):
    """Stand in for the Online screen's connecting, where a test presses any key."""
    raise ValueError("This test has no network.")


def _player_with_a_notice():
    player = new_player()
    player.tell("You play as ann~guest. With an SSH key, your name and games are kept.")
    return player


def _player_hosting_a_room():
    (ann,) = FakeServer().connect("ann")
    with mock.patch("secrets.choice", side_effect="FUNK"):
        ann.send(commands.OpenRoom("Friday night"))
    return ann


_MARATHON = _midgame("marathon", 36.2)
_LOST = _recorded("../plans/lost-sprint")
_GO_ON = ("p", COUNTDOWN)
_TOP_OUT = "space " * 12
_LOBBY = Go(ToLobby())
_SIXTEEN = {"capabilities": Capabilities(ColourDepth.ANSI)}

SCENES = {
    "menu": Scene(steps=("down down left",), player=_player_with_games),
    "large-menu": Scene(steps=("down down",), player=_player_with_games, size=(120, 35)),
    "notice": Scene(steps=(WaitFor("guest"),), player=_player_with_a_notice),
    "options": Scene(steps=("1 2 down space",)),
    "custom-options": Scene(Go(ToMenu(row="custom")), ("tab", "right")),
    "saved-games": Scene(steps=("enter down",), player=_player_with_games),
    "marathon": Scene(_MARATHON, _GO_ON),
    "sprint": Scene(_midgame("sprint", 20), _GO_ON),
    "ultra": Scene(_midgame("ultra", 50), _GO_ON),
    "dig": Scene(playing("dig"), (2, "space r", 0.5)),
    "classic": Scene(_midgame("classic", 30), _GO_ON),
    "original": Scene(_midgame("original", 21), _GO_ON),
    "versus": Scene(_midgame("versus", 30), _GO_ON),
    "bot": Scene(Go(ToBot(Setup.of("versus", 1, {"level": 10})))),
    "practice": Scene(playing("practice", "IOTSZJL", TETRIS_READY), ("h", WaitFor("End"))),
    "finesse": Scene(playing("finesse"), ("left right left right left right space",)),
    "train": Scene(Go(ToTrain()), ("down " * 12, WaitFor("81.4%"))),
    "opener": Scene(_drilling("opener", "DT Cannon"), (WaitFor("Saves up"),)),
    "pc": Scene(_drilling("pc"), (WaitFor("Clear all"), "h", WaitFor("Piece 1"))),
    "tspin": Scene(playing("tspin"), (WaitFor("Seed 1,"), "h", WaitFor("Piece 1"))),
    "combo": Scene(_drilling("combo"), ("h", WaitFor("Way 1"))),
    "editor": Scene(playing("practice", "TSZ", TETRIS_READY), ("e up up up up l space h",)),
    "clear": Scene(playing("marathon", "I", TETRIS_READY), ("x shift+right space", 0.08)),
    "pause": Scene(_MARATHON),
    "confirm": Scene(playing("marathon"), ("space r",)),
    "help": Scene(playing("practice"), ("?",)),
    "game-over": Scene(playing("original"), (9, _TOP_OUT, WaitFor("ranked"))),
    "goal": Scene(
        playing("sprint", "I", ["XXX....XXX"], is_fair=True, lines=1), (3, "space", WaitFor("BEST"))
    ),
    "match-over": Scene(playing("versus", rounds=1), (COUNTDOWN, _TOP_OUT, WaitFor("again"))),
    "settings": Scene(Go(ToSettings()), ("down down",)),
    "keys": Scene(Go(ToSettings()), ("enter enter z",)),
    "prompt": Scene(playing("practice"), ("n t x enter",)),
    "records": Scene(Go(ToRecords()), player=_player_with_games),
    "replay": Scene(Go(ToReplay(_recorded("versus"))), ("space right right right",)),
    "review": Scene(Go(ToReview(_LOST)), (WaitFor("The fall"), "down space")),
    "summary": Scene(Go(ToReview(_LOST)), (WaitFor("The fall"),)),
    "puzzle": Scene(_drilling("puzzles"), (WaitFor("Find the best"),)),
    "link": Scene(playing("practice", "T", ["XXX....XXX"]), ("f", WaitFor("Fumen link"))),
    "rounds": Scene(Go(ToRounds(any_replay.read(as_file(ttrm())))), ("down", WaitFor("▝▀"))),
    "insights": Scene(Go(ToInsights()), (WaitFor("your T pieces"),), player=player_with_a_season),
    "large-insights": Scene(
        Go(ToInsights()), (WaitFor("your T pieces"),), size=(160, 44), player=player_with_a_season
    ),
    "survival": Scene(_midgame("survival", 25), _GO_ON),
    "online": Scene(Go(ToOnline()), player=_player_who_has_joined_servers),
    "lobby": Scene(_LOBBY, (WaitFor("Friday"),), player=_player_on_a_server),
    "room": Scene(Go(ToRoom()), ("b",), player=_player_hosting_a_room),
    "large-room": Scene(Go(ToRoom()), ("b b",), player=_player_hosting_a_room, size=(120, 35)),
    "watch": Scene(_LOBBY, (WaitFor("Friday"), "tab tab down enter"), player=_player_on_a_server),
    "leaders": Scene(_LOBBY, ("up enter right right",), player=_player_on_a_server),
    "ladder": Scene(_LOBBY, ("up up enter", WaitFor("Rating")), player=_player_on_a_server),
    "profile": Scene(_LOBBY, ("up up up enter", WaitFor("Won")), player=_player_on_a_server),
    "light": Scene(_MARATHON, _GO_ON, options={"look": "light"}),
    "light-settings": Scene(Go(ToSettings()), ("down enter",), options={"look": "light"}),
    "patterns": Scene(_MARATHON, _GO_ON, options={"look": "patterns"}),
    "16-colours": Scene(_MARATHON, _GO_ON, options=_SIXTEEN),
    "large": Scene(_MARATHON, _GO_ON, size=(120, 35)),
    "larger": Scene(_midgame("sprint", 42), _GO_ON, size=(170, 45)),
    "large-versus": Scene(_midgame("versus", 30), _GO_ON, size=(170, 45)),
    "large-records": Scene(Go(ToRecords()), player=_player_with_games, size=(120, 35)),
    "large-result": Scene(_finished("sprint", 1.05), size=(120, 35)),
    "result": Scene(_finished("marathon", 0.9)),
    "countdown": Scene(playing("sprint")),
    "looks": Scene(Go(ToSettings()), ("down " * 9 + "enter down down down",)),
    "nes": Scene(_midgame("classic", 50), _GO_ON, options={"look": "nes"}, size=(120, 35)),
    "gameboy": Scene(_MARATHON, _GO_ON, options={"look": "gameboy"}),
    "terminal": Scene(_MARATHON, _GO_ON, options={"look": "terminal"}),
    "nord": Scene(_MARATHON, _GO_ON, options={"look": "nord"}),
    "too-small": Scene(_MARATHON, size=(50, 12)),
    "tmux": Scene(_midgame("versus", 30), _GO_ON, size=(80, 23)),
    "phone": Scene(_midgame("sprint", 20), _GO_ON, size=(40, 24)),
    "pane": Scene(_MARATHON, _GO_ON, size=(40, 14)),
    "pane-menu": Scene(steps=("down",), size=(40, 14), player=_player_with_games),
    "pane-result": Scene(playing("original"), (9, _TOP_OUT, WaitFor("ranked")), size=(40, 14)),
}

"""Every screen and mode, reached by keys on a controlled clock: for snapshots and for pictures."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from tests.support.games import entry, topped_out
from tests.ui.driving import new_app, playing, until, wait
from tetris_tui.formats import replay_text
from tetris_tui.online.lobby import Lobby
from tetris_tui.play.playback import Playback
from tetris_tui.play.player import LocalPlayer
from tetris_tui.play.terms import Terms
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import places, records
from tetris_tui.storage.database import Database
from tetris_tui.terminal.abilities import Abilities, Depth
from tetris_tui.ui import launch

_RECORDED = Path(__file__).parents[1] / "cases" / "replays"
_NOON = 1_800_014_400


@dataclass(frozen=True)
class Sight:
    """A step that waits for a text."""

    text: str


@dataclass(frozen=True)
class Scene:
    """A step is keys, or seconds for the clock to pass, or a `Sight`."""

    opening: object = launch.menu
    steps: tuple = ()
    size: tuple = (80, 24)
    options: dict = field(default_factory=dict)
    prepare: object = None

    def app(self):
        player = LocalPlayer()
        if self.prepare:
            self.prepare(player)
        return new_app(self.opening, player, **self.options)

    async def act(self, pilot):
        await pilot.pause()
        for step in self.steps:
            if isinstance(step, Sight):
                await until(pilot, step.text)
            elif isinstance(step, str):
                await pilot.press(*step.split())
            else:
                await wait(pilot, step)
        await pilot.pause(0.05)


def _recorded(mode):
    return replay_text.read((_RECORDED / f"{mode}.replay").read_bytes())


def _midgame(mode, seconds):
    """A recorded game, continued from that moment."""
    replay = Playback(_recorded(mode)).until(int(seconds * 10**6))
    return partial(launch.play, terms=Terms.of(replay.setup), so_far=replay)


def _with_sprints(player):
    def fill(db, owner):
        for day, seconds in enumerate([131, 118, 122, 104, 109, 96, 99, 88, 91, 84, 86, 77]):
            clock = SimpleNamespace(time=lambda day=day: _NOON + day * 86_400)
            with mock.patch.object(records, "time", clock):
                records.keep(
                    db,
                    owner,
                    entry("sprint", outcome="goal", time=seconds * 1_001_000, lines=40, pieces=102),
                )

    Database(places.database_file(), print).write(lambda db: fill(db, ""))


def _on_a_server(player):
    lobby = Lobby(player.bot_pool, lambda day: 1)
    player.visitor, bo, cy = (lobby.arrive(name) for name in ("ann", "bo", "cy"))
    bo.announce("sprint", allows_watching=True)
    bo.show(Playback(_recorded("sprint")).at(20 * 10**6)[0])
    with mock.patch("secrets.choice", side_effect="FUNK"):
        lobby.open_room(cy, "Friday night")
    _with_sprints(player)


_MARATHON = _midgame("marathon", 36.2)
_TOP_OUT = "space " * 12

SCENES = {
    "menu": Scene(steps=("right tab",)),
    "marathon": Scene(_MARATHON, ("p",)),
    "sprint": Scene(_midgame("sprint", 20), ("p",)),
    "ultra": Scene(_midgame("ultra", 50), ("p",)),
    "dig": Scene(playing("dig"), (0.5,)),
    "classic": Scene(_midgame("classic", 30), ("p",)),
    "original": Scene(_midgame("original", 21), ("p",)),
    "versus": Scene(_midgame("versus", 30), ("p",)),
    "bot": Scene(partial(launch.bot, setup=Setup.of("versus", 1, {"level": 10}))),
    "practice": Scene(playing("practice", "IOTSZJL", ["XXXXXXXXX."] * 4), ("h", Sight("Shift"))),
    "finesse": Scene(playing("finesse"), ("left right left right left right space",)),
    "clear": Scene(playing("marathon", "I", ["XXXXXXXXX."] * 4), ("x shift+right space", 0.08)),
    "pause": Scene(_MARATHON),
    "help": Scene(playing("practice"), ("question_mark",)),
    "game-over": Scene(playing("original", is_fair=True), (9, _TOP_OUT, Sight("BEST"))),
    "goal": Scene(
        playing("sprint", "I", ["XXX....XXX"], is_fair=True, lines=1), (3, "space", Sight("BEST"))
    ),
    "match-over": Scene(playing("versus", rounds=1), (1.35, _TOP_OUT, Sight("rematch"))),
    "settings": Scene(steps=("up enter down down",)),
    "keys": Scene(steps=("up enter enter enter z",)),
    "prompt": Scene(playing("practice"), ("n t x enter",)),
    "records": Scene(steps=("up up enter",), prepare=_with_sprints),
    "replay": Scene(
        partial(launch.watch, replay=_recorded("versus")), ("space right right right",)
    ),
    "review": Scene(partial(launch.watch, replay=topped_out()), ("v", Sight("BETTER"))),
    "link": Scene(playing("practice", "T", ["XXX....XXX"]), ("f", Sight("FUMEN"))),
    "lobby": Scene(launch.lobby, prepare=_on_a_server),
    "room": Scene(launch.lobby, ("down " * 5 + "enter",), prepare=_on_a_server),
    "watch": Scene(launch.lobby, ("up up enter",), prepare=_on_a_server),
    "leaders": Scene(launch.lobby, ("down " * 4 + "enter right right",), prepare=_on_a_server),
    "light": Scene(_MARATHON, ("p",), options={"look": "light"}),
    "patterns": Scene(_MARATHON, ("p",), options={"look": "patterns"}),
    "16-colours": Scene(_MARATHON, ("p",), options={"abilities": Abilities(Depth.ANSI)}),
    "large": Scene(_MARATHON, ("p",), size=(120, 48)),
    "too-small": Scene(_MARATHON, size=(50, 12)),
}

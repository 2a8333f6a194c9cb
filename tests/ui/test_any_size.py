"""Every screen and dialog survives any window size, with random keys and clicks in between.

`SIZES_SEED=7 SIZES_ROUNDS=10 pytest tests/ui/test_any_size.py` tries more and other steps.
"""

import importlib
import os
import pkgutil
import random
from dataclasses import replace

import pytest
from textual import events
from textual.screen import Screen

import tetris_tui.ui
from tests.support.outside import as_file, ttrm
from tests.ui.driving import Driving, playing
from tests.ui.scenes import SCENES, Scene, WaitFor, refuse_to_connect
from tetris_tui.formats import any_replay
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import ToFiles, ToHabits, ToKeyBindings, ToMenu, ToReview, ToTrain
from tetris_tui.ui.messages import Go
from tetris_tui.ui.screens.coach.files import FilesScreen
from tetris_tui.ui.screens.online.servers import ServersScreen
from tetris_tui.ui.widgets.too_small import TooSmall

SEED = os.environ.get("SIZES_SEED", "1")
ROUNDS = int(os.environ.get("SIZES_ROUNDS", "1"))

MATCH = any_replay.read(as_file(ttrm()))


def insights_after(keys):
    return replace(SCENES["insights"], steps=(*SCENES["insights"].steps, keys))


# For each class of screen, the scenes that end on it.
STARTS = {
    "BotScreen": [SCENES["bot"]],
    "Confirm": [SCENES["confirm"]],
    "CustomOptionsDialog": [SCENES["custom-options"]],
    "EditorScreen": [SCENES["editor"]],
    "FilesScreen": [Scene(Go(ToFiles()))],
    "GameOver": [SCENES["result"], SCENES["match-over"]],
    "HabitsScreen": [Scene(Go(ToHabits(MATCH[:1])))],
    "HelpDialog": [SCENES["help"]],
    "ImportDialog": [Scene(Go(ToFiles()), (WaitFor("match.ttrm"), "a"))],
    "InsightsScreen": [insights_after(keys) for keys in ("", "right", "left", "left left")],
    "KeyBindingsScreen": [Scene(Go(ToKeyBindings()))],
    "KeyCapture": [Scene(Go(ToKeyBindings()), ("enter",))],
    "LadderScreen": [SCENES["ladder"]],
    "LeadersScreen": [SCENES["leaders"]],
    "LinkDialog": [SCENES["link"]],
    "LobbyScreen": [SCENES["lobby"]],
    "MenuScreen": [SCENES["menu"]],
    "MyNamesDialog": [insights_after("m")],
    "OptionsDialog": [SCENES["options"]],
    "PlayScreen": [
        *(SCENES[name] for name in ("marathon", "original", "versus", "finesse", "tspin")),
        replace(SCENES["opener"], steps=(*SCENES["opener"].steps, "space " * 7, WaitFor("YOURS"))),
        Scene(playing("practice", rules="classic")),
    ],
    "PositionsDialog": [
        Scene(playing("practice"), ("e space w a enter", WaitFor("Saved"), "b", WaitFor("delete")))
    ],
    "ProfileScreen": [SCENES["profile"]],
    "Prompt": [SCENES["prompt"]],
    "RecordsScreen": [SCENES["records"]],
    "ReplayScreen": [SCENES["replay"]],
    "ReviewScreen": [Scene(Go(ToReview(MATCH[0])))],
    "RoomScreen": [SCENES["room"]],
    "RoundsScreen": [SCENES["rounds"]],
    "SavedGamesDialog": [SCENES["saved-games"]],
    "SeasonRoundsScreen": [insights_after("enter")],
    "ServersScreen": [SCENES["online"]],
    "SettingsScreen": [SCENES["settings"]],
    "SharedSetDialog": [Scene(Go(ToMenu(row="custom")), ("tab", "up", "up", "enter"))],
    "TrainScreen": [Scene(Go(ToTrain()))],
    "WatchScreen": [SCENES["watch"]],
    "WholeLink": [Scene(playing("practice"), ("f", WaitFor("Fumen link"), "a"))],
}

KEYS = [
    *["up", "down", "left", "right", "enter", "space", "tab"] * 3,
    *["escape", "backspace", "home", "end", "pageup", "pagedown", "question_mark"],
    *"abcdefghijklmnopqrstuvwxyz019",
]


def screen_classes():
    """Find every class of screen in the interface, except those that are only bases."""
    for module in pkgutil.walk_packages(tetris_tui.ui.__path__, "tetris_tui.ui."):
        importlib.import_module(module.name)
    found = set()
    unseen = [Screen]
    while unseen:
        screen = unseen.pop()
        unseen += screen.__subclasses__()
        if screen.__module__.startswith("tetris_tui.ui."):
            found.add(screen.__name__)
    return found - {"BaseScreen", "Dialog"}


class Window:
    """A transport whose size a test can change. The App paints as it does on a real terminal."""

    share = None

    def __init__(self, size):
        self.size = size

    def open(self, driver):
        self.driver = driver

    def send(self, data):
        pass

    def close(self):
        pass


class RandomUser(Driving):
    """A user who resizes the window, presses keys and clicks, all at random."""

    def __init__(self, pilot, seed):
        super().__init__(pilot)
        self.chance = random.Random(seed)

    @property
    def has_left(self):
        return self.app.return_code is not None

    async def settled(self):
        await self.taken()

    async def resize(self, size):
        """Resize the window, and wait until the screen is laid out and drawn for it."""
        if self.has_left:
            return
        print("size", size)  # pytest shows these steps if the test fails
        self.app.transport.size = size
        self.app.transport.driver.resized()
        await self.until(lambda: self.has_left or self.app.screen.outer_size == size)
        if not self.has_left:
            await self.pilot.pause(0)
            await self.until(self.has_the_right_notice)

    def has_the_right_notice(self):
        """Whether the notice fills a window that is too small, and is absent from any other."""
        if self.has_left:
            return True
        notice = self.app.screen.query_one(TooSmall)
        window = self.app.size
        if sizes.holds(window, notice.needed):
            return not notice.display
        return notice.display and notice.region == window.region

    def size_between(self, least, most):
        return tuple(map(self.chance.randint, least, most))

    async def act_at_random(self):
        """Press a key, click somewhere or let time pass."""
        if self.has_left:
            return
        choice = self.chance.random()
        if choice < 0.6:
            key = self.chance.choice(KEYS)
            print("key", key)
            await self.press(key)
        elif choice < 0.9:
            x, y = map(self.chance.randrange, self.app.size)
            print("click", x, y)
            await self.mouse(events.MouseDown, x, y)
            await self.mouse(events.MouseUp, x, y)
        else:
            print("wait")
            await self.wait(self.chance.uniform(0, 2))


@pytest.fixture(autouse=True)
def stay_at_home(home, monkeypatch):
    """Keep random keys from opening anything outside the scratch home, or joining a server."""
    go_to = FilesScreen._go_to

    async def go_to_if_at_home(screen, path):
        if path.resolve().is_relative_to(home.resolve()):
            await go_to(screen, path)

    monkeypatch.setattr(FilesScreen, "_go_to", go_to_if_at_home)
    monkeypatch.setattr(ServersScreen, "_connect", refuse_to_connect)
    monkeypatch.chdir(home)
    (home / "match.ttrm").write_bytes(as_file(ttrm()))


def test_every_screen_and_dialog_is_tried():
    assert screen_classes() == set(STARTS), "give each screen a scene in STARTS"


@pytest.mark.parametrize(
    ("name", "number"),
    [(name, number) for name, scenes in STARTS.items() for number in range(len(scenes))],
)
async def test_no_size_key_or_click_crashes_a_screen(name, number):
    scene = STARTS[name][number]
    app = scene.app()
    app.transport = Window(scene.size)
    async with app.run_test(size=scene.size, notifications=True) as pilot:
        await scene.take_steps(Driving(pilot))
        user = RandomUser(pilot, f"{SEED} {name} {number}")
        await user.until(lambda: user.is_on(name))
        # First with no keys, which might lead to another screen.
        for size in ((20, 8), (120, 40), (1, 1)):
            await user.resize(size)
        for _ in range(ROUNDS):
            least, most = user.chance.choice(
                [((1, 1), sizes.SOLO), ((1, 1), (130, 40)), (sizes.SOLO, sizes.WHOLE)]
            )
            await user.resize(user.size_between(least, most))
            await user.act_at_random()
            await user.resize(user.size_between(sizes.WHOLE, (110, 36)))
            for _ in range(5):
                await user.act_at_random()
    assert not app.return_code

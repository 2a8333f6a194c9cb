"""One stray key loses nothing, on any screen.

Each screen is opened for a player who has something in every store. Every key that is bound there
is pressed, and no question is ever answered with yes.
"""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from typing import get_args

import pytest
from msgspec import structs
from textual.screen import ModalScreen
from textual.widgets import Input

from tests.support.games import entry, topped_out
from tests.support.outside import as_file, ttrm
from tests.support.sessions import TETRIS_READY, new_player
from tests.ui.driving import Driving, new_app, playing, running
from tests.ui.scenes import SCENES, Scene, WaitFor, refuse_to_connect
from tetris_tui.coach.puzzles import Puzzle
from tetris_tui.formats import any_replay
from tetris_tui.online.joining import servers
from tetris_tui.settings.values import FIELDS
from tetris_tui.storage import places
from tetris_tui.storage.drills import DrillKey
from tetris_tui.storage.records import GameEntry
from tetris_tui.ui import destinations
from tetris_tui.ui.destinations import ToHabits, ToMenu, ToReplay, ToReview
from tetris_tui.ui.messages import Go
from tetris_tui.ui.screens.online.servers import ServersScreen

MATCH = any_replay.read(as_file(ttrm()))
INSIGHTS = SCENES["insights"]
GAME = topped_out()
IN_THE_WELL = ((9, 0), (9, 1), (9, 2), (9, 3))
PUZZLE = Puzzle(
    "modern", "score", tuple(TETRIS_READY), "", "IO", "", IN_THE_WELL, (("I", IN_THE_WELL),)
)

# A screen that is not listed here is opened with no arguments.
STARTS = {
    "play": [
        Scene(playing("marathon"), ("space",)),
        Scene(playing("sprint"), ("space",)),
        Scene(playing("practice"), ("space",)),
        Scene(playing("puzzles"), (WaitFor("Find the best"),)),
        Scene(playing("downstack"), (WaitFor("Seed 1,"),)),
    ],
    "menu": [
        Scene(Go(ToMenu())),
        Scene(Go(ToMenu(row="custom")), ("tab", WaitFor("standard"), "left", WaitFor("my set"))),
    ],
    "editor": [Scene(playing("practice"), ("e",))],
    "gameover": [SCENES["result"]],
    "habits": [Scene(Go(ToHabits(MATCH[:1])))],
    "insights": [INSIGHTS, replace(INSIGHTS, steps=(*INSIGHTS.steps, "left", WaitFor("newest")))],
    "seasonrounds": [replace(INSIGHTS, steps=(*INSIGHTS.steps, "enter", WaitFor("Against")))],
    "replay": [Scene(Go(ToReplay(GAME)))],
    "review": [Scene(Go(ToReview(GAME)))],
    "room": [replace(SCENES["lobby"], steps=("down enter enter",))],
    **{name: [SCENES[name]] for name in ("bot", "rounds", "lobby", "watch")},
    **{name: [SCENES[name]] for name in ("leaders", "ladder", "profile", "online")},
}

ALWAYS_TRIED = ("backspace", "delete", "enter", "5")
NEVER_TRIED = ("press", "quit", "suspend_process", "help")
"""The actions that move the piece, end the App or show the help."""
CHANGED_BY_PLAY = {"saves", "totals", "attempts", "options", "drills", "puzzles", "ratings"}
"""Tables whose rows change in ordinary use, so that only their number is compared."""


class HastyDriving(Driving):
    """A driver that does not wait for painting, since this test never looks at the screen."""

    async def settled(self):
        """Wait only until the keys are handled, and not until the screen is painted."""
        await self.taken()


async def fill_stores(player):
    storage = player.storage
    puzzles = [structs.replace(PUZZLE, level=level).text for level in range(1, 5)]
    storage.games.keep(GameEntry(GAME, GAME.setup.category, True))
    storage.saves.save(entry("ultra", outcome="unfinished"))
    storage.reviews.keep("a game", "its verdicts", puzzles)
    storage.drills.add_try(DrillKey("combo", "modern", "a drill"), 3)
    await storage.positions.save("mine", "v115@9gF8DeF8DeF8DeF8NeAgH")
    await storage.option_sets.save("my set", {"width": 6})
    player.settings = player.settings.with_keys("left", ("left", "m"))


async def count_stored(player):
    """Count every row of every table, every key binding and every setting that is typed in."""
    await player.storage.flush()
    settings = player.settings
    found = Counter((command, key) for command, keys in settings.keys.items() for key in keys)
    typed = (field.name for field in FIELDS if field.high or field.name == "name")
    found.update((name, getattr(settings, name)) for name in typed)
    found.update(servers.remembered())
    with closing(sqlite3.connect(places.database_file())) as db:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for (table,) in db.execute(query).fetchall():
            rows = db.execute(f"SELECT * FROM {table}")
            found.update(table if table in CHANGED_BY_PLAY else (table, row) for row in rows)
    return found


async def reach(ui, scene):
    ui.app.post_message(replace(scene.opening))  # a message can be sent only once
    ui.app.input_queue.hold()
    await take_steps(ui, scene)


async def take_steps(ui, scene):
    await ui.settled()
    for step in scene.steps:
        await (ui.until(step.text) if isinstance(step, WaitFor) else ui.press(step))


def place_of(app):
    """Identify the screen and the game that a key would meet."""
    return app.screen, app.session and (app.session.run, app.status.is_paused)


def keys_to_try(screen):
    """List each key with the place of the widget that has the focus for it."""
    first_of_each_class = {}
    for place, widget in enumerate(screen.focus_chain):
        first_of_each_class.setdefault(type(widget), place)
    tries = []
    actions_seen = set()
    for place in first_of_each_class.values() or [None]:
        focus(screen, place)
        tries += [(place, key) for key in ALWAYS_TRIED]
        for key, (node, binding, *_) in screen.active_bindings.items():
            action = (type(node), binding.action)
            is_tried = action in actions_seen or key in (*ALWAYS_TRIED, "escape")
            actions_seen.add(action)
            if not is_tried and is_worth_trying(node, binding.action):
                tries.append((place, key))
    return [*tries, (None, "escape")]


def is_worth_trying(node, action):
    """Textual's own actions only move a cursor, scroll, or edit text that is not yet saved."""
    name = action.partition("(")[0]
    own_classes = (cls for cls in type(node).__mro__ if cls.__module__.startswith("tetris_tui"))
    is_ours = name.startswith("screen.") or any(
        f"action_{name}" in vars(cls) for cls in own_classes
    )
    return is_ours and name not in NEVER_TRIED


def focus(screen, place):
    if place is not None and place < len(screen.focus_chain):
        screen.set_focus(screen.focus_chain[place])


def every_start():
    """Yield a scene for each screen. One that needs no arguments needs no line in `STARTS`."""
    yield from (("play", scene) for scene in STARTS["play"])
    for destination in get_args(destinations.Destination):
        name = destination.__name__.removeprefix("To").lower()
        for scene in STARTS.get(name) or [Scene(Go(destination()))]:
            yield name, scene


@pytest.mark.parametrize(
    "scene",
    [pytest.param(scene, id=name) for name, scene in every_start()],
)
async def test_one_stray_key_loses_nothing(scene, home, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setattr(ServersScreen, "_connect", refuse_to_connect)
    player = scene.player() if scene.player else new_player(countdown_ms=0)
    await fill_stores(player)
    app = new_app(replace(scene.opening), player)
    async with app.run_test() as pilot:
        ui = HastyDriving(pilot)
        await take_steps(ui, scene)
        start = place_of(app)
        for place, key in keys_to_try(app.screen):
            if place_of(app) != start:
                await reach(ui, scene)
                start = place_of(app)
            focus(app.screen, place)
            before = await count_stored(player)
            run = app.session.run if app.session and app.game.tally.pieces else None
            typed = app.focused.value if isinstance(app.focused, Input) else None
            await ui.press(key)
            if run and not (app.session and app.session.run is run):
                is_kept = bool(await count_stored(player) - before)
                shown = {
                    active.binding.id
                    for active in app.screen.active_bindings.values()
                    if active.binding.show
                }
                assert is_kept or "undo" in shown, f"{key} lost the game"
            if isinstance(app.screen, ModalScreen):
                await ui.press("backspace enter")
            elif isinstance(app.focused, Input) and typed not in (None, app.focused.value):
                await ui.press("escape")
            while start[0] in app.screen_stack[:-1] and place_of(app)[1] == start[1]:
                await app.pop_screen()
            lost = before - await count_stored(player)
            assert not lost, f"{key} lost something"


async def test_a_puzzle_is_deleted_once_the_question_is_answered():
    player = new_player()
    await fill_stores(player)
    async with running(playing("puzzles"), player) as ui:
        await ui.until("Find the best")
        await ui.press("backspace y")
        assert (await player.storage.puzzles.deck()).size == 3

"""The App under Pilot, on a clock that moves only when a test moves it."""

from functools import partial

from tetris_tui.play.player import LocalPlayer
from tetris_tui.play.terms import Terms
from tetris_tui.rules.setup import Setup
from tetris_tui.terminal.abilities import Abilities
from tetris_tui.ui import launch
from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.widgets.canvas import Canvas


class ManualTime:
    seconds = 0.0

    def __call__(self):
        return self.seconds


def new_app(opening=launch.menu, player=None, abilities=None, **settings):
    player = player or LocalPlayer()
    for name, value in {"name": "ann", **settings}.items():
        player.settings = player.settings.with_value(name, value)
    return TetrisApp(player, opening, abilities=abilities or Abilities(), time_source=ManualTime())


def playing(mode, queue="", board=(), seed=1, is_fair=False, **options):
    """An opening. With `is_fair`, the game is ranked although its set-up is chosen."""
    setup = Setup.of(mode, seed, options, queue, board)
    return partial(
        launch.play,
        terms=Terms(setup, setup.category, "" if is_fair else "chosen", keeps_seed=True),
    )


async def wait(pilot, seconds):
    pilot.app.time_source.seconds += seconds
    pilot.app.tick()
    await pilot.pause()


async def until(pilot, condition):
    """Wait for what another thread or process does."""
    holds = condition if callable(condition) else lambda: condition in text_of(pilot.app)
    for _ in range(1000):
        await pilot.pause(0.02)
        if holds():
            return True
    raise AssertionError(f"never came: {condition}\n{text_of(pilot.app)}")


def text_of(app):
    shown = [it for it in app.screen.query(Canvas) if it.display and it.size]
    return "\n".join(line.text for it in shown for line in it.render_lines(it.size.region))


async def kept(app):
    """The games in the player's records, oldest first."""
    return list((await app.player.archive.sheet(None)).games[::-1])

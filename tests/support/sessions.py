"""Playing sessions with no interface, on a clock that moves only when a test moves it."""

import asyncio

from tetris_tui.formats.diagram import FumenPosition
from tetris_tui.online.sessions import new_online_session
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import LocalPlayer
from tetris_tui.play.sessions import new_session
from tetris_tui.rules.setup import Setup

COUNTDOWN = 1.35
"""The seconds that the default countdown takes."""
TETRIS_READY = ["XXXXXXXXX."] * 4


class ManualTime:
    """A time source that stands still until `seconds` is changed."""

    seconds = 0.0

    def __call__(self):
        return self.seconds


def new_player(**settings):
    """Return a local player called ann, who knows the keys, with a manual clock."""
    player = LocalPlayer()
    player.time_source = ManualTime()
    player.tips_due = set()
    for name, value in {"name": "ann", **settings}.items():
        player.settings = player.settings.with_value(name, value)
    return player


def config_of(mode, queue="", board=(), seed=1, is_fair=False, **options):
    """Return a game's config. With `is_fair`, it is ranked although its set-up is chosen."""
    setup = Setup.of(mode, seed, options, queue, board)
    if is_fair:
        return GameConfig(setup, setup.category, keeps_seed=True)
    return GameConfig.of(setup, chosen_seed=True)


async def open_session(config, player=None, **continuing):
    """Make a session of that config, and open it."""
    player = player or new_player()
    make_session = new_online_session if player.is_online else new_session
    session = await make_session(player, config, **continuing)
    session.open()
    return session


async def continue_saved_game(player):
    """Open a session on the player's newest saved game."""
    newest, *_ = await player.storage.saves.all()
    entry = await player.storage.saves.load(newest.id)
    fumen = FumenPosition.at(entry.fumen, entry.page) if entry.fumen else None
    config = GameConfig.continuing(entry)
    return await open_session(config, player, so_far=entry.replay, save_id=newest.id, fumen=fumen)


def press(session, commands):
    for command in commands.split():
        session.press(command)


def wait(session, seconds):
    """Move the session's clock on by that many seconds."""
    session.player.time_source.seconds += seconds
    session.tick()


def top_out(session):
    while not session.game.is_over:
        assert not session.status.countdown
        session.press("hard_drop")


def columns(game):
    """List the columns that the piece in play covers."""
    return sorted({x for x, _ in game.piece.cells})


async def kept_games(player):
    """List the games in the player's records, oldest first."""
    return list((await player.storage.progress.page(None)).games[::-1])


async def eventually(condition):
    """Wait until another task, thread or process has made the condition true."""
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
    return True

"""A session with no interface, on a clock that moves only when a test moves it."""

import asyncio

from tetris_tui.formats.diagram import FumenPosition
from tetris_tui.online.sessions import new_online_session
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import LocalPlayer
from tetris_tui.play.sessions import new_session
from tetris_tui.rules.setup import Setup

COUNTDOWN = 1.35
TETRIS_READY = ["XXXXXXXXX."] * 4


class ManualTime:
    seconds = 0.0

    def __call__(self):
        return self.seconds


def new_player(**settings):
    player = LocalPlayer()
    player.time_source = ManualTime()
    for name, value in {"name": "ann", **settings}.items():
        player.settings = player.settings.with_value(name, value)
    return player


def config_of(mode, queue="", board=(), seed=1, is_fair=False, **options):
    """With `is_fair`, the game is ranked although its set-up is chosen."""
    setup = Setup.of(mode, seed, options, queue, board)
    if is_fair:
        return GameConfig(setup, setup.category, keeps_seed=True)
    return GameConfig.of(setup, chosen_seed=True)


async def opened(config, player=None, **continuing):
    player = player or new_player()
    make_session = new_online_session if player.is_online else new_session
    session = await make_session(player, config, **continuing)
    session.open()
    return session


async def continued(player):
    """The player's newest saved game."""
    newest, *_ = await player.archive.saved_games()
    entry = await player.archive.saved_game(newest.id)
    bookmark = FumenPosition.at(entry.fumen, entry.page) if entry.fumen else None
    config = GameConfig.continuing(entry)
    return await opened(config, player, so_far=entry.replay, save_id=newest.id, fumen=bookmark)


def press(session, commands):
    for command in commands.split():
        session.press(command)


def wait(session, seconds):
    session.player.time_source.seconds += seconds
    session.tick()


def top_out(session):
    while not session.game.is_over:
        assert not session.status.countdown
        session.press("hard_drop")


def columns(game):
    return sorted({x for x, _ in game.piece.cells})


async def kept(player):
    """The games in the player's records, oldest first."""
    return list((await player.archive.sheet(None)).games[::-1])


async def eventually(holds):
    """Wait for what another task, thread or process does."""
    async with asyncio.timeout(60):
        while not holds():
            await asyncio.sleep(0.01)
    return True

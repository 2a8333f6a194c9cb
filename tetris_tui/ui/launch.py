"""Which screen a game opens on. Screens that plain play does not need are imported late."""

import asyncio
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tetris_tui.bot.process import BotError
from tetris_tui.formats.replay import Replay
from tetris_tui.online.assembly import parts_for
from tetris_tui.play.session import Session
from tetris_tui.play.terms import Terms
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from collections.abc import Sequence

    from tetris_tui.formats.fumen import Page
    from tetris_tui.ui.app import TetrisApp


@dataclass(slots=True)
class MenuChoice:
    """What the menu remembers from one visit to the next."""

    row: object = None
    options: dict[str, dict[str, int]] = field(default_factory=dict)


async def menu(app: "TetrisApp") -> None:
    from tetris_tui.ui.screens.menu import MenuScreen

    if app.player.visitor:
        app.player.visitor.leave_room()
    await app.go(MenuScreen())


async def lobby(app: "TetrisApp") -> None:
    from tetris_tui.ui.screens.lobby import LobbyScreen

    await app.go(LobbyScreen())


async def play(
    app: "TetrisApp",
    terms: Terms,
    so_far: Replay | None = None,
    save_id: int | None = None,
    pages: "Sequence[Page]" = (),
) -> None:
    """Start a game, or go on, paused, from the end of `so_far`."""
    from tetris_tui.ui.screens.play import PlayScreen

    if app.player.visitor:
        app.player.visitor.leave_room()
    try:
        parts = await parts_for(app.player, terms, so_far, save_id, pages)
    except BotError as error:
        app.tell(str(error))
        if app.page is None:
            await menu(app)
    else:
        await app.go(PlayScreen(Session(app.player, *parts)))


async def bot(app: "TetrisApp", setup: Setup, pieces: int | None = None) -> None:
    from tetris_tui.ui.screens.bot import BotScreen

    await app.go(BotScreen(app.player.new_loop(Terms.of(setup)), pieces))


async def saved_game(app: "TetrisApp", save_id: int) -> None:
    if entry := await app.player.archive.saved_game(save_id):
        await play(app, Terms.continuing(entry), entry.replay, entry.save_id)
    else:
        await menu(app)


async def watch(app: "TetrisApp", replay: Replay) -> None:
    from tetris_tui.play.playback import Playback
    from tetris_tui.ui.screens.replay import ReplayScreen

    screen = ReplayScreen(await asyncio.to_thread(Playback, replay))
    await (app.push_screen(screen) if app.page else app.go(screen))


async def review(app: "TetrisApp", replay: Replay) -> None:
    from tetris_tui.training.reviewing import check_reviewable
    from tetris_tui.ui.screens.review import ReviewScreen

    try:
        check_reviewable(replay)
    except ValueError as error:
        app.tell(str(error))
    else:
        await app.push_screen(ReviewScreen(replay))

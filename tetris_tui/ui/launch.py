"""Which screen a game opens on. Screens that plain play does not need are imported late."""

import asyncio
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tetris_tui.formats.replay import Replay, Track
from tetris_tui.play.recording import Recording, Terms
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


def new_recording(app: "TetrisApp", terms: Terms, so_far: Track | None = None) -> Recording:
    half_turns = app.player.settings.finesse_180
    return Recording(terms, so_far, half_turns=half_turns, source=app.time_source)


async def play(
    app: "TetrisApp", terms: Terms, so_far: Replay | None = None, save_id: int | None = None
) -> None:
    """Start a game, or go on, paused, from the end of `so_far`."""
    from tetris_tui.ui.screens.play import PlayScreen

    if app.player.visitor:
        app.player.visitor.leave_room()
    mode, screen_class = terms.setup.mode, PlayScreen
    if mode == "versus":
        from tetris_tui.ui.screens.versus import start_versus

        return await start_versus(app, terms, so_far, save_id)
    if mode == "practice":
        from tetris_tui.ui.screens.practice import PracticeScreen

        screen_class = PracticeScreen
    if mode == "finesse":
        from tetris_tui.ui.screens.finesse import FinesseScreen

        screen_class = FinesseScreen

    if so_far:  # a long game takes a while to run through
        recording = await asyncio.to_thread(new_recording, app, terms, so_far.tracks[0])
    else:
        recording = new_recording(app, terms)
    recording.save_id = save_id
    return await app.go(screen_class(recording, paused=so_far is not None))


async def practise_fumen(app: "TetrisApp", terms: Terms, pages: "Sequence[Page]") -> None:
    from tetris_tui.ui.screens.practice import PracticeScreen

    await app.go(PracticeScreen(new_recording(app, terms), pages=pages))


async def bot(app: "TetrisApp", setup: Setup, pieces: int | None = None) -> None:
    from tetris_tui.ui.screens.bot import BotScreen

    await app.go(BotScreen(new_recording(app, Terms.of(setup)), pieces))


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

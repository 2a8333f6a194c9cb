"""Putting a session together from what its mode needs. Parts are imported when they are used."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, TypeVar, cast

from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Part, Session
from tetris_tui.play.solo import Pace, Solo
from tetris_tui.rules.modes import FINESSE, TRAINING_ROOM_MODES, Kind

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition
    from tetris_tui.online.client import OnlinePlayer

T = TypeVar("T")

_TEACHERS = {
    "opener": "opener:OpenerDrill",
    "pc": "perfect_clear:PerfectClearDrill",
    "combo": "combo:ComboDrill",
    "puzzles": "puzzles:PuzzleDrill",
}


async def session_for(
    player: Player,
    config: GameConfig,
    so_far: Replay | None = None,
    save_id: int | None = None,
    bookmark: "FumenPosition | None" = None,
) -> Session:
    """With `so_far`, the game goes on, paused, from its end.

    Raises `BotError`, and `ValueError` for a saved game that is open elsewhere.
    """
    if not player.is_online:
        return Session(player, *await _parts_for(player, config, so_far, save_id, bookmark))
    from tetris_tui.online.commands import LeaveRoom
    from tetris_tui.online.presence import Broadcast, OpenSave

    member = cast("OnlinePlayer", player)
    claim = OpenSave(member.open_saves, save_id)
    try:
        parts = await _parts_for(player, config, so_far, save_id, bookmark)
    except BaseException:
        claim.closed()
        raise
    member.lobby.send(LeaveRoom())
    return Session(player, *parts, claim, Broadcast(member.lobby))


def session_in_room(player: "OnlinePlayer") -> Session:
    """For the match that has just started in the player's room. The others do not wait."""
    from tetris_tui.online.presence import Broadcast, RoomMatch

    match = RoomMatch(player.lobby)
    return Session(player, match, match.play, Broadcast(player.lobby), can_pause=False)


async def _parts_for(
    player: Player,
    config: GameConfig,
    so_far: Replay | None,
    save_id: int | None,
    bookmark: "FumenPosition | None",
) -> list[Part]:
    if config.setup.is_match:
        from tetris_tui.play.bots import ExternalBot
        from tetris_tui.play.match.versus import Versus, continue_games

        continued = []
        if so_far:
            continued = await player.background.run(partial(continue_games, player, config, so_far))
        outsider = None
        if config.opponent and not player.is_online:
            outsider = await ExternalBot.started(config.opponent, config.setup)
        versus = Versus(player, config, continued, save_id, outsider)
        return [versus, versus.play]
    if config.setup.played_as is FINESSE:
        from tetris_tui.play.drills.finesse import FinesseDrill

        return [FinesseDrill(config)]
    if config.setup.played_as in TRAINING_ROOM_MODES:
        drill = _TEACHERS[config.setup.mode]
        marks = await player.archive.marks()
        return [resolve_name(f"tetris_tui.play.drills.{drill}")(config, marks)]

    def first_run() -> GameRun:
        run = player.new_run(config, so_far.tracks[0] if so_far else None)
        run.save_id = save_id
        return run

    async def prepare(work: Callable[[], T]) -> T:
        """A continued game is run through from its start, which can take a while."""
        return await player.background.run(work) if so_far else work()

    if config.setup.played_as.kind is Kind.PRACTICE:
        from tetris_tui.play.hints import Hints
        from tetris_tui.play.practice import Practice
        from tetris_tui.play.undo import UndoHistory

        history = await prepare(lambda: UndoHistory(first_run()))
        return [Practice(history, bookmark, paused=so_far is not None), Hints()]
    return [Solo(await prepare(first_run), paused=so_far is not None), Pace()]

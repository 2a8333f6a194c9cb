"""Putting a session together from what its mode needs. Parts are imported when they are used."""

import asyncio
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from tetris_tui.formats.replay import Replay
from tetris_tui.play.player import Player
from tetris_tui.play.session import Part, Session
from tetris_tui.play.solo import Pace, Solo
from tetris_tui.play.terms import Terms
from tetris_tui.rules.modes import Need

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import Bookmark
    from tetris_tui.online.client import OnlinePlayer

_TEACHERS = {
    Need.OPENERS: "opener:OpenerDrill",
    Need.PERFECT_CLEARS: "perfect_clear:PerfectClearDrill",
    Need.COMBOS: "combo:ComboDrill",
    Need.PUZZLES: "puzzles:PuzzleDrill",
}


async def session_for(
    player: Player,
    terms: Terms,
    so_far: Replay | None = None,
    save_id: int | None = None,
    bookmark: "Bookmark | None" = None,
) -> Session:
    """With `so_far`, the game goes on, paused, from its end.

    Raises `BotError`, and `ValueError` for a saved game that is open elsewhere.
    """
    if not player.is_online:
        return Session(player, *await _parts_for(player, terms, so_far, save_id, bookmark))
    from tetris_tui.online.commands import LeaveRoom
    from tetris_tui.online.presence import Broadcast, OpenSave

    member = cast("OnlinePlayer", player)
    claim = OpenSave(member.open_saves, save_id)
    try:
        parts = await _parts_for(player, terms, so_far, save_id, bookmark)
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
    terms: Terms,
    so_far: Replay | None,
    save_id: int | None,
    bookmark: "Bookmark | None",
) -> list[Part]:
    if terms.setup.needs(Need.OPPONENT):
        from tetris_tui.online.versus import Versus
        from tetris_tui.play.minds import OutsideMind

        outsider = None
        if terms.opponent and not player.is_online:
            outsider = await OutsideMind.started(terms.opponent, terms.setup)
        versus = Versus(player, terms, so_far, save_id, outsider)
        return [versus, versus.play]
    if terms.setup.needs(Need.DRILL):
        from tetris_tui.play.drilling import Drilling

        return [Drilling(terms)]
    if terms.setup.needs(Need.LESSONS):
        teacher = next(it for need, it in _TEACHERS.items() if terms.setup.needs(need))
        marks = await player.archive.marks()
        return [resolve_name(f"tetris_tui.play.lessons.{teacher}")(terms, marks)]

    if so_far:  # a long game takes a while to run through
        first = await asyncio.to_thread(player.new_loop, terms, so_far.tracks[0])
    else:
        first = player.new_loop(terms)
    first.save_id = save_id
    if terms.setup.needs(Need.PRACTICE_TOOLS):
        from tetris_tui.play.hints import Hints
        from tetris_tui.play.practice import Practice

        return [Practice(first, bookmark, paused=so_far is not None), Hints()]
    return [Solo(first, paused=so_far is not None), Pace()]

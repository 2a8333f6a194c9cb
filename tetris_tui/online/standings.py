"""The lobby's answers that come from the records: boards, the ladder, profiles and ratings."""

import time
from collections.abc import Callable

from tetris_tui.online import commands, views
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.play.config import GameConfig
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.rules.setup import Setup


def today(daily_seed: Callable[[str], int]) -> views.Daily:
    """The same pieces for everyone, until midnight UTC."""
    day = time.strftime("%Y-%m-%d", time.gmtime())
    return views.Daily(day, daily_seed(day))


async def answer(asker: LobbyPlayer, question: commands.Question, daily: views.Daily) -> views.View:
    archive = asker.archive
    match question:
        case commands.AskDaily():
            return daily
        case commands.AskLadder():
            return views.Ladder(tuple(await archive.ladder()))
        case commands.AskProfile(name):
            missing = views.Refused(f"{name} has no profile: only a key has one.")
            return await archive.profile(name) or missing
        case commands.AskLeaders(table):
            ranked = (it.name for it in MODES.values() if it.ranking is not Ranking.NONE)
            tables = [GameConfig.daily(daily.day, daily.seed).table]
            tables += [(mode, Setup.of(mode).category) for mode in ranked]
            tables += [it for it in await archive.tables_played() if it not in tables]
            shown = table if table and table in tables else tables[0]
            keys, guests = await archive.leaders(shown)
            return views.Leaderboard(tuple(tables), shown, tuple(keys), tuple(guests))


async def rated(winner: LobbyPlayer, loser: LobbyPlayer) -> dict[LobbyPlayer, str]:
    """What a match between these two has done to each one's rating, in words."""
    archives = winner.archive, loser.archive
    if any(it.is_guest for it in archives) or archives[0].owner == archives[1].owner:
        return {}
    if (result := await winner.archive.beat(loser.archive.owner)) is None:
        return {}
    changes, (won, lost) = result
    scores = f"{won}-{lost} against {loser.name}", f"{lost}-{won} against {winner.name}"
    return {
        player: f"Rating {rating} ({change:+}). You are {score}."
        for player, (rating, change), score in zip((winner, loser), changes, scores, strict=True)
    }

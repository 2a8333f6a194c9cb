"""The lobby's answers that come from the records: boards, the ladder, profiles and ratings."""

import time
from collections.abc import Callable

from tetris_tui.online import commands, views
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.play.config import GameConfig
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import TableKey

_SECONDS_A_DAY = 24 * 3600


def today(daily_seed: Callable[[str], int]) -> views.Daily:
    """Return the daily sprint, which has the same pieces for everyone until midnight UTC."""
    day = time.strftime("%Y-%m-%d", time.gmtime(time.time()))
    return views.Daily(day, daily_seed(day))


def seconds_until_tomorrow() -> float:
    """Return the time that is left of today's daily sprint."""
    return _SECONDS_A_DAY - time.time() % _SECONDS_A_DAY


async def answer(
    player: LobbyPlayer, question: commands.RecordsQuestion, daily: views.Daily
) -> views.View:
    """Look up the answer to a player's question."""
    match question:
        case commands.AskDaily():
            return daily
        case commands.AskLadder():
            return views.Ladder(tuple(await player.storage.ratings.ladder()))
        case commands.AskProfile(name):
            profile = await player.storage.profiles.find(name)
            return profile or views.Refused(f"{name} has no profile: only a key has one.")
        case commands.AskLeaders(table):
            return await _load_leaderboard(player, table, daily)


async def _load_leaderboard(
    player: LobbyPlayer, table: TableKey | None, daily: views.Daily
) -> views.Leaderboard:
    """Return the leaderboard of a table, or that of the daily sprint if there is no such table."""
    tables = [GameConfig.daily(daily.day, daily.seed).table]
    for mode in MODES.values():
        if mode.ranking is not Ranking.NONE:
            tables.append((mode.name, Setup.of(mode.name).category))
    most_played = await player.storage.leaderboards.most_played()
    tables += [played for played in most_played if played not in tables]
    if table is None or table not in tables:
        table = tables[0]
    leaders, guests = await player.storage.leaderboards.leaders(table)
    return views.Leaderboard(tuple(tables), table, tuple(leaders), tuple(guests))


async def rate_match(winner: LobbyPlayer, loser: LobbyPlayer) -> dict[LobbyPlayer, str]:
    """Update both ratings, and return a sentence for each player. An unrated match gives none."""
    if winner.storage.is_guest or loser.storage.is_guest or winner.account_id == loser.account_id:
        return {}
    result = await winner.storage.ratings.record_win(loser.account_id)
    if result is None:
        return {}
    (winner_change, loser_change), (won, lost) = result
    return {
        winner: _describe_rating(*winner_change, f"{won}-{lost} against {loser.name}"),
        loser: _describe_rating(*loser_change, f"{lost}-{won} against {winner.name}"),
    }


def _describe_rating(rating: int, change: int, head_to_head: str) -> str:
    return f"Rating {rating} ({change:+}). You are {head_to_head}."

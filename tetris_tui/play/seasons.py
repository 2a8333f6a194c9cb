"""Loading a player's season from the database, and opening the games in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from sqlite3 import Connection

from tetris_tui.coach.insights.examples import write_examples
from tetris_tui.coach.insights.season import (
    Season,
    SeasonRound,
    SummedGame,
    find_my_side,
    guess_my_names,
    season_of_imports,
    season_of_own_rounds,
)
from tetris_tui.coach.insights.summary import GameSummary, read_summary, write_summary
from tetris_tui.formats.imported import AnyReplay, Rounds
from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.storage import imports
from tetris_tui.storage.imports import SummaryRow
from tetris_tui.storage.insights import own_number
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.storage.records import OWN_MARK

OnProgress = Callable[[int, int], object]
"""Hears how many games have been counted, and how many there are to count."""


class GameSource(StrEnum):
    """The place that the games of a season come from."""

    IMPORTED = "imported"
    OWN = "own"
    """The games played here, against bots and on a server alike."""
    BOTS = "bots"
    SERVER = "server"


@dataclass(frozen=True, repr=False)  # `asyncio.run` takes the repr of its result, which is huge
class LoadedSeason:
    """A season, with what else Insights says about the player."""

    source: GameSource
    me: Sequence[str]
    """The player's names. There are none if it is not clear who they are in the imported games."""
    season: Season
    imported: Sequence[SummedGame]
    """Every imported game, whoever played it."""
    other_games: Sequence[SummedGame]
    """Those of them that have no round of the player's, such as solo games."""
    best_sprint: int | None

    @property
    def needs_a_name(self) -> bool:
        return self.source is GameSource.IMPORTED and not self.me and bool(self.imported)


async def load_season(
    storage: PlayerStorage,
    source: GameSource | None = None,
    last: int | None = None,
    on_progress: OnProgress | None = None,
) -> LoadedSeason:
    """Load the `last` matches of a source, which by default is the imported ones if there are any.

    A game that has no summary yet is played through first, once.
    """
    imported = await load_imported(storage, on_progress)
    me = await storage.imports.my_names() or guess_my_names(imported)
    sprints = [_my_sprint_time(game.summary, me) for game in imported]
    best_sprint = min(filter(None, [*sprints, await storage.insights.best_sprint()]), default=None)
    if source is None:
        has_matches = any(game.summary.rounds for game in imported)
        source = GameSource.IMPORTED if has_matches else GameSource.OWN

    season = season_of_imports(imported, me)
    in_season = {match.rounds[0].game.id for match in season.matches}
    other_games = [game for game in imported if game.id not in in_season]

    if source is not GameSource.IMPORTED:
        await storage.client.wait_for_queue()
        rows = [
            row
            for row, is_in_a_room in await storage.insights.own_summaries()
            if source is GameSource.OWN or is_in_a_room == (source is GameSource.SERVER)
        ]
        season = season_of_own_rounds(await _read_summaries(storage, rows, on_progress))
        me = [played.mine.name for played in season.all.rounds[-1:]]
    if last:
        season = Season(season.matches[-last:])
    return LoadedSeason(source, me, season, imported, other_games, best_sprint)


async def load_imported(
    storage: PlayerStorage, on_progress: OnProgress | None = None
) -> list[SummedGame]:
    """Load every imported game, oldest first."""
    return await _read_summaries(storage, await storage.imports.summaries(), on_progress)


def _my_sprint_time(summary: GameSummary, me: Sequence[str]) -> int | None:
    """Return the time of a sprint that is mine. One that names no player is taken to be."""
    if summary.sprint_time and (not summary.names or find_my_side(summary.names, me) is not None):
        return summary.sprint_time
    return None


async def _read_summaries(
    storage: PlayerStorage, rows: Sequence[SummaryRow], on_progress: OnProgress | None
) -> list[SummedGame]:
    summaries = [read_summary(row.summary) for row in rows]
    missing = summaries.count(None)
    counted = 0
    games = []
    for row, summary in zip(rows, summaries, strict=True):
        if summary is None:
            if on_progress:
                on_progress(counted, missing)
            summary = await _count_again(storage, row.id)
            counted += 1
        games.append(SummedGame(row.id, row.played_at, row.batch, summary))
    return games


async def _count_again(storage: PlayerStorage, game_id: str) -> GameSummary:
    """Make and store a game's summary. That of a damaged game has no rounds."""
    from tetris_tui.coach.insights.summarise import summarise  # a usual opening does not need it

    background = storage.client.background
    await background.wait_for_turn()
    summary = GameSummary(1, "damaged", [], [])
    examples = write_examples([])
    rounds = await open_game(storage, game_id)
    if not rounds:
        return summary

    def count() -> tuple[GameSummary, bytes]:
        try:
            found, found_examples = summarise(rounds, WorkLimit())
        except ValueError:
            return summary, examples
        return found, write_examples(found_examples)

    await background.wait_for_turn()
    summary, examples = await background.run(count)
    if game_id.startswith(OWN_MARK):
        storage.insights.keep_summary(game_id, write_summary(summary), examples)
    else:
        storage.imports.replace_summary(game_id, write_summary(summary), examples)
    return summary


async def open_game(storage: PlayerStorage, game_id: str) -> tuple[Replay] | Rounds:
    """Return a stored game's rounds. If there are none, the player has been told why."""
    from tetris_tui.formats import any_replay  # the figures do not need it

    found: Replay | Rounds | None
    if game_id.startswith(OWN_MARK):
        found = await storage.replays.load(own_number(game_id))
    else:
        try:
            data = await storage.imports.file(game_id)
        except ValueError as error:
            storage.client.tell_unreadable(error)
            return ()
        found = await storage.client.parse_game(partial(any_replay.read, data))
    return (found,) if isinstance(found, Replay) else found or ()


async def open_round(storage: PlayerStorage, played: SeasonRound) -> AnyReplay | None:
    """Return a round from the player's side, or tell them why it cannot be opened."""
    rounds = await open_game(storage, played.game.id)
    return rounds[played.number].seen_by(played.side) if rounds else None


def select_me(db: Connection, account_id: str) -> list[str]:
    """Return the player's names in other games: those that they gave, or else the likeliest."""
    if names := imports.select_my_names(db, account_id):
        return names
    return guess_my_names(
        SummedGame(row.id, row.played_at, row.batch, summary)
        for row in imports.select_summaries(db, account_id)
        if (summary := read_summary(row.summary))
    )


def side_to_follow(replay: AnyReplay, me: Sequence[str]) -> int:
    """Return the side on which a file opens: mine, or else the first."""
    return find_my_side([track.name for track in replay.tracks], me) or 0

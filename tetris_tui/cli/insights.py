"""`tetris-tui insights`: figures over many matches, and what to work on."""

import asyncio
import json
import sys
import textwrap
from functools import partial
from typing import TYPE_CHECKING

import click

from tetris_tui.cli.common import run_app
from tetris_tui.cli.insights_json import insights_as_json
from tetris_tui.cli.output import complain
from tetris_tui.coach.insights import ranks
from tetris_tui.coach.insights.figures import STATISTICS
from tetris_tui.coach.insights.skills import assess
from tetris_tui.play.player import measure
from tetris_tui.play.season_reviews import SeasonReviews
from tetris_tui.play.seasons import GameSource, LoadedSeason, load_season
from tetris_tui.storage import places
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.terminal.own import why_unplayable
from tetris_tui.ui.text import insight_words

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate

_WIDTH = 78


@click.command("insights")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest N matches.")
@click.option(
    "--source",
    type=click.Choice(["imported", "bots", "server"]),
    help="Which games. By default the imported ones, or your own if there are none.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(last: int | None, source: str | None, as_json: bool) -> None:
    """Show your figures over many matches, and what to work on.

    Bring matches in with `tetris-tui import`. Without a terminal, this prints a report.
    """
    chosen = GameSource(source) if source else None
    if not as_json and not why_unplayable():
        run_app(partial(_opening, chosen, last))
    storage = PlayerStorage(places.database_file(), complain, measure)
    loaded, reviews = asyncio.run(_load(storage, chosen, last))
    if loaded.needs_a_name:
        complain("say which player you are with: tetris-tui import --me NAME")
    if as_json:
        click.echo(json.dumps(insights_as_json(loaded, reviews)))
    else:
        click.echo("\n".join(_describe(loaded)).replace("–", "-"))
    if storage.client.has_failed:
        sys.exit(1)


def _opening(source: GameSource | None, last: int | None) -> "Navigate":
    from tetris_tui.ui.destinations import ToInsights
    from tetris_tui.ui.messages import Go

    return Go(ToInsights(source, last))


async def _load(
    storage: PlayerStorage, source: GameSource | None, last: int | None
) -> tuple[LoadedSeason, SeasonReviews]:
    loaded = await load_season(storage, source, last)
    reviews = SeasonReviews(storage, loaded.season)
    await reviews.load()
    await storage.flush()
    return loaded, reviews


def _describe(loaded: LoadedSeason) -> list[str]:
    """Return the lines of a report with the findings, the figures and the ranks."""
    season = loaded.season
    assessment = assess(season)
    verdict = insight_words.describe_verdict(loaded, assessment)
    if not season.matches:
        return [verdict]
    lines = [f"{' and '.join(loaded.me)}: {insight_words.describe_record(season)}", "", verdict]
    for (label, _), gap in insight_words.list_findings(assessment):
        change = insight_words.describe_change(loaded, assessment, gap)
        words = f"{label}: {gap.skill.title}. {insight_words.describe_gap(gap)} {change}"
        lines += textwrap.wrap(words, _WIDTH, initial_indent="- ", subsequent_indent="  ")
        if gap in assessment.to_work_on:
            lines.append(f"  To train it: tetris-tui play {gap.skill.drill}")

    lines += ["", f"{'':24}{'You':>10}{'Opponents':>11}{'You, won':>11}{'You, lost':>11}"]
    for statistic in STATISTICS:
        mine, theirs, won, lost = (
            statistic.format(statistic.value(counts))
            for counts in (season.all.mine, season.all.theirs, season.won.mine, season.lost.mine)
        )
        lines.append(f"{statistic.label:24}{mine:>10}{theirs:>11}{won:>11}{lost:>11}")

    estimates = insight_words.estimate_ranks(season.all.mine, loaded.best_sprint)
    typical = [f"{insight_words.RANKED_FIGURES[key]} {rank}" for key, rank in estimates.items()]
    words = f"Typical of these ranks: {', '.join(typical)}. {ranks.SOURCES}"
    return [*lines, "", *textwrap.wrap(words, _WIDTH)]

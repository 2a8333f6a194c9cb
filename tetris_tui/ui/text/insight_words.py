"""Insights in words, for the screen and the command line alike."""

from tetris_tui.coach.insights import figures
from tetris_tui.coach.insights.ranks import find_bot_level, find_rank
from tetris_tui.coach.insights.season import Season, SeasonRound
from tetris_tui.coach.insights.skills import FEWEST_ROUNDS, Assessment, SkillGap
from tetris_tui.coach.insights.summary import RoundCounts
from tetris_tui.engine.actions import SECOND
from tetris_tui.play.seasons import GameSource, LoadedSeason
from tetris_tui.rules.plural import plural
from tetris_tui.ui.drawing.lines import Span

SOURCE_NAMES = {
    GameSource.IMPORTED: "imported matches",
    GameSource.OWN: "matches played here",
    GameSource.BOTS: "matches against bots",
    GameSource.SERVER: "matches in a server's rooms",
}
BRIEF_SOURCE_NAMES = {
    GameSource.IMPORTED: "imported",
    GameSource.OWN: "played here",
    GameSource.BOTS: "against bots",
    GameSource.SERVER: "in rooms",
}
RANKED_FIGURES = {"pps": "Speed", "apm": "Attack", "vs": "VS", "sprint": "Sprint"}
TOO_CLOSE = "Too close to call."


def describe_record(season: Season) -> str:
    """Give a season's wins and losses, as in "3-1 in matches, 14-9 in rounds"."""
    rounds = season.all
    return (
        f"{season.matches_won}-{season.matches_lost} in matches, "
        f"{rounds.wins}-{rounds.losses} in rounds"
    )


def describe_verdict(loaded: LoadedSeason, assessment: Assessment) -> str:
    """Say in a sentence what the comparison with the opponents comes to."""
    rounds = len(loaded.season.all)
    if loaded.needs_a_name:
        return "It is not clear which of the players in the imported games you are."
    if not rounds:
        whose = f" with {' or '.join(loaded.me)} in them" if loaded.me else ""
        return f"There are no {SOURCE_NAMES[loaded.source]}{whose} yet."
    if not assessment.gaps:
        return (
            f"Too few games to say what to work on: there {'is' if rounds == 1 else 'are'} "
            f"{plural(rounds, 'round')}, and it takes {FEWEST_ROUNDS}."
        )
    if not assessment.weaknesses:
        return "No clear weakness against these opponents."
    return "What to work on"


def list_findings(assessment: Assessment) -> list[tuple[Span, SkillGap]]:
    """Return the things to work on, the strength and any former weakness, each with its label."""
    findings: list[tuple[Span, SkillGap]] = []
    for gap in assessment.to_work_on:
        if gap.is_clear:
            findings.append((("Work on", "bad"), gap))
        else:
            findings.append((("Perhaps" if gap.score < 0 else "Even", "accent"), gap))
    if best := assessment.strength:
        is_clear = best.is_clear and best.score > 0
        findings.append((("Strength" if is_clear else "Your best", "good"), best))
    findings += [(("Was weak", "dim"), gap) for gap in assessment.former]
    return findings


def describe_gap(gap: SkillGap) -> str:
    return gap.sentence if gap.is_clear else f"{gap.sentence} {TOO_CLOSE}"


def describe_change(loaded: LoadedSeason, assessment: Assessment, gap: SkillGap) -> str:
    """Say whether a skill has moved in the latest games. With no earlier ones, say nothing."""
    change = assessment.changes.get(gap.skill.name)
    if change is None:
        return ""
    write = gap.skill.statistic.format
    matches = len(loaded.season.latest.matches)
    when = "in the latest match" if matches == 1 else f"in the latest {matches} matches"
    if not change.has_enough_rounds:
        verdict = "too few rounds to tell"
    elif not change.is_clear:
        verdict = "within the noise"
    else:
        verdict = "clearly better" if change.is_better else "clearly worse"
    return f"You went from {write(change.before)} to {write(change.after)} {when}: {verdict}."


def number_round(played: SeasonRound) -> str:
    """Give a round's number in its match. One of our own is a game by itself, and has none."""
    return str(played.number + 1) if len(played.game.summary.rounds) > 1 else ""


def list_ranked_figures(counts: RoundCounts, best_sprint: int | None = None) -> dict[str, float]:
    """Return those of a player's figures that have published averages."""
    values = {
        statistic.key: statistic.value(counts)
        for statistic in (figures.PPS, figures.APM, figures.VS)
    }
    values["sprint"] = best_sprint / SECOND if best_sprint else None
    return {key: value for key, value in values.items() if value is not None}


def estimate_ranks(counts: RoundCounts, best_sprint: int | None = None) -> dict[str, str]:
    ranked = list_ranked_figures(counts, best_sprint)
    return {key: find_rank(key, value) for key, value in ranked.items()}


def bot_like_opponents(season: Season) -> int | None:
    """Return the bot's level that is most like the season's opponents, if it has any."""
    theirs = list_ranked_figures(season.all.theirs)
    return find_bot_level(theirs["apm"], theirs["pps"]) if theirs else None

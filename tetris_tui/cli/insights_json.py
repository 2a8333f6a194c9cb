"""The JSON of `tetris-tui insights`. docs/insights.md lists its keys."""

from tetris_tui.coach.insights import ranks
from tetris_tui.coach.insights.figures import STATISTICS
from tetris_tui.coach.insights.season import RoundGroup
from tetris_tui.coach.insights.skills import SkillGap, assess
from tetris_tui.coach.insights.summary import RoundCounts
from tetris_tui.engine.board import GARBAGE, GREY
from tetris_tui.play.season_reviews import PlacedExample, SeasonReviews
from tetris_tui.play.seasons import LoadedSeason
from tetris_tui.ui.text import insight_words

_DIGITS = 4


def insights_as_json(loaded: LoadedSeason, reviews: SeasonReviews) -> dict[str, object]:
    season = loaded.season
    assessment = assess(season)

    def describe(gap: SkillGap) -> dict[str, object]:
        change = assessment.changes.get(gap.skill.name)
        return {
            "name": gap.skill.name,
            "title": gap.skill.title,
            "figure": gap.skill.statistic.key,
            "mine": round(gap.mine, _DIGITS),
            "theirs": round(gap.theirs, _DIGITS),
            "score": round(gap.score, _DIGITS),
            "is_clear": gap.is_clear,
            "sentence": gap.sentence,
            "drill": gap.skill.drill,
            "change": change._asdict() if change else None,
            "positions": [_position(placed) for placed in reviews.clearest(gap.skill.name)],
        }

    return {
        "me": loaded.me,
        "source": loaded.source,
        "matches": len(season.matches),
        "matches_won": season.matches_won,
        "rounds": len(season.all),
        "won": season.all.wins,
        "figures": _figures(season.all.mine),
        "opponents": _figures(season.all.theirs),
        "in_won_rounds": _both_sides(season.won),
        "in_lost_rounds": _both_sides(season.lost),
        "trend": [_both_sides(period) for period in season.periods],
        "openers": _groups(season.by_opener),
        "wells": [round(share, _DIGITS) for share in season.my_wells],
        "lost_by": {cause: len(group) for cause, group in season.losses_by_cause.items()},
        "won_by": {cause: len(group) for cause, group in season.wins_by_cause.items()},
        "records": _groups(season.by_opponent),
        "ranks": {
            **insight_words.estimate_ranks(season.all.mine, loaded.best_sprint),
            "note": ranks.SOURCES,
        },
        "bot_level": insight_words.bot_like_opponents(season),
        "reviewed": round(reviews.share_done, _DIGITS),
        "accuracy": reviews.accuracy,
        "verdict": insight_words.describe_verdict(loaded, assessment),
        "has_enough_games": bool(assessment.gaps),
        "weaknesses": [describe(gap) for gap in assessment.weaknesses],
        "possible_weaknesses": [describe(gap) for gap in assessment.to_work_on if not gap.is_clear],
        "former_weaknesses": [describe(gap) for gap in assessment.former],
        "strength": describe(assessment.strength) if assessment.strength else None,
    }


def _figures(counts: RoundCounts) -> dict[str, float | None]:
    values = {statistic.key: statistic.value(counts) for statistic in STATISTICS}
    return {key: None if value is None else round(value, _DIGITS) for key, value in values.items()}


def _both_sides(group: RoundGroup) -> dict[str, object]:
    return {"figures": _figures(group.mine), "opponents": _figures(group.theirs)}


def _groups(groups: dict[str, RoundGroup]) -> list[dict[str, object]]:
    return [
        {"name": name, "rounds": len(group), "won": group.wins} for name, group in groups.items()
    ]


def _position(placed: PlacedExample) -> dict[str, object]:
    played, example = placed
    return {
        "game": played.game.id,
        "round": played.number + 1,
        "piece": example.piece_number,
        "sentence": example.words,
        "board": [row.replace(GARBAGE, GREY) for row in reversed(example.board)],
        "kind": example.kind,
        "played": example.cells,
        "better": example.better or None,
    }

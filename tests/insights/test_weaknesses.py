"""What Insights finds in a season, and what `tetris-tui insights` prints of it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.games import replay_of
from tests.support.seasons import make_games, store_games
from tests.support.terminal import invoke
from tetris_tui import Action
from tetris_tui.coach.insights.ranks import BOT_LEVELS, find_bot_level
from tetris_tui.coach.insights.season import season_of_imports
from tetris_tui.coach.insights.skills import SKILLS, assess
from tetris_tui.coach.insights.summarise import summarise
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.rules.modes import MODES
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import games, places
from tetris_tui.storage.database import Database
from tetris_tui.storage.records import IN_A_ROOM, GameEntry

VERSUS = replay_text.read((Path(__file__).parents[1] / "cases/replays/versus.replay").read_bytes())


def assess_games(stored):
    return assess(season_of_imports(stored, ["ANN"]))


def names(gaps):
    return [gap.skill.name for gap in gaps]


def insights(*flags):
    done = invoke("insights", "--json", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_weakness_and_a_strength_are_found():
    found = assess_games(make_games(10, t_rate=0.15, pps=1.8))
    assert (names(found.weaknesses), found.strength.skill.name) == (["t_spins"], "speed")


def test_equal_players_are_seldom_told_of_a_weakness():
    told = [seed for seed in range(100) if assess_games(make_games(8, seed)).weaknesses]
    assert len(told) <= 2


def test_the_same_gap_counts_for_more_with_more_rounds():
    few = make_games(5, t_rate=0.35)
    scores = [
        next(gap.score for gap in assess_games(few * times).gaps if gap.skill.name == "t_spins")
        for times in (1, 10)
    ]
    assert scores[1] < scores[0] < 0


def test_a_tiny_gap_is_no_weakness_however_sure_it_is():
    assert "speed" not in names(assess_games(make_games(300, pps=1.46)).weaknesses)


@pytest.mark.parametrize(
    ("t_rate", "is_clear", "is_better"), [(0.5, True, True), (0.02, True, False)]
)
def test_the_latest_import_shows_a_change(t_rate, is_clear, is_better):
    found = assess_games(make_games(10, t_rate=0.2) + make_games(10, 2, batch=2, t_rate=t_rate))
    change = found.changes["t_spins"]
    assert (change.is_clear, change.is_better) == (is_clear, is_better)
    assert change.after == pytest.approx(t_rate, abs=0.07)


def test_old_games_that_are_imported_late_count_as_before():
    last_year = [game._replace(batch=3) for game in make_games(10, t_rate=0.1)]
    store_games(make_games(4, 2, batch=2, t_rate=0.4) + last_year)
    (weakness,) = insights()["weaknesses"]
    change = weakness["change"]
    assert (change["before"], change["after"]) == pytest.approx((0.1, 0.4), abs=0.07)
    assert "in the latest 4 matches: clearly better." in " ".join(invoke("insights").stdout.split())


def test_a_change_can_be_within_the_noise():
    store_games(make_games(10, t_rate=0.2) + make_games(10, 2, batch=2, t_rate=0.2))
    assert ": within the noise." in " ".join(invoke("insights").stdout.split("Work on")[1].split())


def test_a_large_change_in_two_rounds_is_not_called_noise():
    store_games(make_games(10, t_rate=0.2) + make_games(1, 2, batch=2, t_rate=0.9))
    report = " ".join(invoke("insights").stdout.split())
    assert "too few rounds" in report
    assert "within the noise" not in report


def test_a_weakness_that_is_put_right_is_still_reported_on():
    found = assess_games(make_games(6, t_rate=0.1) + make_games(6, 2, batch=2, t_rate=0.95))
    listed = [*found.to_work_on, found.strength, *found.former]
    assert "t_spins" not in names(found.weaknesses)
    assert "t_spins" in names(listed)


def test_every_skill_has_a_mode_that_trains_it():
    assert {skill.drill for skill in SKILLS} <= MODES.keys()


def test_each_level_is_most_like_itself():
    assert [find_bot_level(bot.apm, bot.pps) for bot in BOT_LEVELS] == list(range(1, 11))


def test_the_json_of_a_season():
    store_games(make_games(12, t_rate=0.15, pps=1.8))
    found = insights()
    assert [found[key] for key in ("me", "matches", "rounds", "won")] == [["ann"], 12, 24, 16]
    assert found["figures"]["pps"] == pytest.approx(1.8, abs=0.05)
    assert found["opponents"]["pps"] == pytest.approx(1.5, abs=0.05)
    assert (found["ranks"]["pps"], "2026-06-24" in found["ranks"]["note"]) == ("S+", True)
    assert (found["lost_by"], found["won_by"]) == ({"pressure": 8}, {"spike": 16})
    assert found["records"][0] == {"name": "bo", "rounds": 8, "won": 4}
    (weakness,) = found["weaknesses"]
    assert (weakness["drill"], len(weakness["positions"])) == ("tspin", 5)
    assert weakness["positions"][0]["board"][-1] == "XXXXXXX.XX"


def test_with_too_few_games_it_says_so():
    store_games(make_games(12, t_rate=0))
    found = insights("--last", "4")
    assert (found["rounds"], found["weaknesses"], found["has_enough_games"]) == (8, [], False)
    assert "Too few games" in invoke("insights", "--last", "4").stdout


def test_with_no_games_there_are_no_figures_and_no_database_is_made():
    found = insights()
    assert (found["matches"], found["figures"]["apm"], found["bot_level"]) == (0, None, None)
    assert not places.database_file().exists()


def test_my_own_rounds_are_joined_into_matches_until_any_are_imported():
    own, other = (replace(track, wins=0) for track in VERSUS.tracks)
    first = replace(VERSUS, tracks=(own, other))
    second = replace(VERSUS, tracks=(replace(own, wins=1), other))
    entries = [GameEntry(first, "", True), GameEntry(second, "", True)]
    entries.append(GameEntry(first, IN_A_ROOM, False))
    database = Database(places.database_file(), pytest.fail)
    database.write(lambda db: [games.insert(db, "", entry) for entry in entries])

    def count(*flags):
        found = insights(*flags)
        return found["matches"], found["rounds"]

    assert [count(), count("--source", "bots"), count("--source", "server")] == [
        (2, 3),
        (1, 2),
        (1, 1),
    ]
    result = own.result
    assert insights()["figures"]["app"] == pytest.approx(result.attack / result.pieces, abs=1e-4)
    store_games(make_games(3))
    assert count() == (3, 6)


def test_a_round_in_a_narrow_well_is_left_out():
    setup = Setup.of("versus", 1, {"width": 4})
    moves = ((0, Action.RESIGN),)
    track = replay_of(setup, moves).tracks[0]
    summary, _ = summarise([Replay(setup, (track, track))], WorkLimit())
    assert summary.rounds == []


@pytest.mark.parametrize("flags", ["--last 0", "--last x", "--source tetrio"])
def test_bad_flags_get_one_line(flags):
    done = invoke("insights", *flags.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

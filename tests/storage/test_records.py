"""The queries for kept and saved games."""

from dataclasses import replace

import pytest

from tests.support.games import entry, topped_out
from tetris_tui.formats.replay import replay_text
from tetris_tui.storage import games, leaderboards, records, replays, saves
from tetris_tui.storage.database import Database
from tetris_tui.storage.records import GameEntry

MARATHON = ("marathon", "level=1 endless=0 fixed_level=0")


@pytest.fixture
def run(tmp_path):
    """Give a function that runs a query function in a transaction of its own."""
    database = Database(tmp_path / "records", pytest.fail)
    return lambda function, *args, **options: database.write(
        lambda connection: function(connection, *args, **options)
    )


def test_scores_rank_highest_first_and_a_tie_goes_to_the_earlier(run):
    places = [run(games.insert, "", entry(score=score)).place for score in (100, 300, 200, 300)]
    assert places == [1, 1, 2, 2]
    assert [game.id for game in run(games.top, "", *MARATHON)] == [2, 4, 3, 1]


def test_races_rank_fastest_first_and_only_if_finished(run):
    run(games.insert, "", entry("sprint", outcome="goal", time=50))
    unfinished = run(games.insert, "", entry("sprint", time=1))
    faster = run(games.insert, "", entry("sprint", outcome="goal", time=40))
    assert (unfinished.place, faster.place, faster.best_before.result.time) == (None, 1, 50)


def test_a_chosen_set_up_is_kept_but_not_ranked(run):
    assert run(games.insert, "", entry(fair=False, score=9)).place is None
    assert run(games.top, "", *MARATHON) == []
    assert len(run(games.finished, "", None)) == 1


def test_options_and_players_have_tables_of_their_own(run):
    run(games.insert, "", entry(score=900))
    assert run(games.insert, "", replace(entry(score=1), category="level=5")).place == 1
    assert run(games.insert, "bo", entry(score=1)).place == 1
    assert run(replays.find_text, "bo", 1) is None


def test_totals_add_up(run):
    for _ in range(3):
        run(games.insert, "", entry())
    assert run(games.totals, "") == [records.Totals(*MARATHON, 3, 0, 3_000_000, 6, 30)]


def test_a_player_who_equals_their_best_keeps_their_place_on_the_leaderboard(run):
    for name in ("ann", "bo", "ann"):
        run(games.insert, name, entry(score=5, name=name))
    assert [game.name for game in run(leaderboards.select_leaders, *MARATHON)] == ["ann", "bo"]


def test_a_leaderboard_has_each_players_best_once(run):
    for name, score in [("ann", 1), ("bo", 5), ("ann", 7), ("ann", 2)]:
        run(games.insert, name, entry(score=score, name=name))
    assert [
        (game.name, game.result.score) for game in run(leaderboards.select_leaders, *MARATHON)
    ] == [
        ("ann", 7),
        ("bo", 5),
    ]


def test_pruning_keeps_the_latest_replays_and_the_best(run):
    for score in (1, 9, 2, 3, 4):
        run(games.insert, "", entry(score=score))
    run(replays.prune, "", 2)
    assert [n for n in range(1, 6) if run(replays.find_text, "", n)] == [2, 4, 5]
    assert len(run(games.finished, "", None)) == 5


def test_a_saved_game_goes_when_it_is_finished(run):
    run(saves.insert, "", entry(outcome="unfinished"))
    saved = run(saves.find, "", 1).parse()
    run(games.insert, "", GameEntry(topped_out(), saved.category, saved.is_fair, saved.save_id))
    assert run(saves.select_all, "") == []


def test_a_second_saved_game_of_a_mode_leaves_the_first_as_it_is(run):
    run(saves.insert, "", entry(outcome="unfinished", score=1))
    run(saves.insert, "", entry(outcome="unfinished", score=2, fair=False))
    assert [(saved.score, saved.is_fair) for saved in run(saves.select_all, "")] == [
        (2, False),
        (1, True),
    ]
    assert run(saves.find, "bo", 1) is None


def test_past_the_limit_the_save_with_least_to_lose_becomes_a_replay(run):
    unranked = entry(outcome="unfinished", time=9000, fair=False)
    practice = entry("practice", outcome="unfinished", time=9500)
    shortest = entry(outcome="unfinished", time=1000)
    for game in [entry(outcome="unfinished", time=5000)] * 17 + [shortest, practice, unranked]:
        assert run(saves.insert, "", game) is None
    for loser in (unranked, practice, shortest):
        replay_id = run(saves.insert, "", entry(outcome="unfinished", time=2000))
        assert replay_text.read(run(replays.find_text, "", replay_id).encode()) == loser.replay
    assert len(run(saves.select_all, "")) == 20
    assert run(games.finished, "", None) == run(games.totals, "") == []


def test_a_saved_game_that_is_continued_twice_is_ranked_once(run):
    run(saves.insert, "", entry(outcome="unfinished"))
    continued = replace(entry(), save_id=run(saves.find, "", 1).id)
    assert [run(games.insert, "", continued).place for _ in range(2)] == [1, None]
    run(saves.insert, "", continued)
    assert not run(saves.find, "", 2).is_fair


def test_an_unreadable_saved_game_can_be_set_aside_with_its_text(run):
    run(saves.insert, "", entry(outcome="unfinished", score=1))
    run(lambda connection: connection.execute("UPDATE saves SET text = 'junk'"))
    assert run(replays.find_text, "", run(saves.turn_into_replay, "", 1)) == "junk"
    assert run(saves.select_all, "") == []


def test_a_mode_from_a_later_release_is_skipped(run):
    run(games.insert, "", entry())
    run(lambda connection: connection.execute("UPDATE games SET mode = 'zen'"))
    assert run(games.latest, "", 9) == run(games.finished, "", None) == []

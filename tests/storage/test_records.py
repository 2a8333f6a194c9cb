from dataclasses import replace

import pytest

from tests.support.games import entry, topped_out
from tetris_tui.formats.replay import replay_text
from tetris_tui.storage import options, records, saves
from tetris_tui.storage.database import Database
from tetris_tui.storage.records import GameEntry

MARATHON = ("marathon", "level=1 endless=0 fixed_level=0")


@pytest.fixture
def db(tmp_path):
    database = Database(tmp_path / "records", pytest.fail)
    return lambda function, *args, **options: database.write(
        lambda it: function(it, *args, **options)
    )


def test_scores_rank_highest_first_and_a_tie_goes_to_the_earlier(db):
    places = [db(records.keep, "", entry(score=score)).place for score in (100, 300, 200, 300)]
    assert places == [1, 1, 2, 2]
    assert [game.id for game in db(records.top, "", *MARATHON)] == [2, 4, 3, 1]


def test_races_rank_fastest_first_and_only_if_finished(db):
    db(records.keep, "", entry("sprint", outcome="goal", time=50))
    unfinished = db(records.keep, "", entry("sprint", time=1))
    faster = db(records.keep, "", entry("sprint", outcome="goal", time=40))
    assert (unfinished.place, faster.place, faster.best_before.result.time) == (None, 1, 50)


def test_a_chosen_set_up_is_kept_but_not_ranked(db):
    assert db(records.keep, "", entry(fair=False, score=9)).place is None
    assert db(records.top, "", *MARATHON) == []
    assert len(db(records.finished, "", None)) == 1


def test_options_and_players_have_tables_of_their_own(db):
    db(records.keep, "", entry(score=900))
    assert db(records.keep, "", replace(entry(score=1), category="level=5")).place == 1
    assert db(records.keep, "bo", entry(score=1)).place == 1
    assert db(records.replay, "bo", 1) is None


def test_totals_add_up(db):
    for _ in range(3):
        db(records.keep, "", entry())
    assert db(records.totals, "") == [records.Totals(*MARATHON, 3, 0, 3_000_000, 6, 30)]


def test_a_leaderboard_has_each_players_best_once(db):
    for name, score in [("ann", 1), ("bo", 5), ("ann", 7), ("ann", 2)]:
        db(records.keep, name, entry(score=score, name=name))
    assert [(it.name, it.result.score) for it in db(records.leaders, *MARATHON)] == [
        ("ann", 7),
        ("bo", 5),
    ]


def test_pruning_keeps_the_latest_replays_and_the_best(db):
    for score in (1, 9, 2, 3, 4):
        db(records.keep, "", entry(score=score))
    db(records.prune_replays, "", 2)
    assert [n for n in range(1, 6) if db(records.replay, "", n)] == [2, 4, 5]
    assert len(db(records.finished, "", None)) == 5


def test_a_saved_game_goes_when_it_is_finished(db):
    db(saves.save, "", entry(outcome="unfinished"))
    saved = db(saves.load, "", 1).parse()
    db(records.keep, "", GameEntry(topped_out(), saved.category, saved.is_fair, saved.save_id))
    assert db(saves.listing, "") == []


def test_a_second_saved_game_of_a_mode_leaves_the_first_as_it_is(db):
    db(saves.save, "", entry(outcome="unfinished", score=1))
    db(saves.save, "", entry(outcome="unfinished", score=2, fair=False))
    assert [(it.score, it.is_fair) for it in db(saves.listing, "")] == [(2, False), (1, True)]
    assert db(saves.load, "bo", 1) is None


def test_past_the_limit_the_save_with_least_to_lose_becomes_a_replay(db):
    unranked = entry(outcome="unfinished", time=9000, fair=False)
    practice = entry("practice", outcome="unfinished", time=9500)
    shortest = entry(outcome="unfinished", time=1000)
    for game in [entry(outcome="unfinished", time=5000)] * 17 + [shortest, practice, unranked]:
        assert db(saves.save, "", game) is None
    for loser in (unranked, practice, shortest):
        replay_id = db(saves.save, "", entry(outcome="unfinished", time=2000))
        assert replay_text.read(db(records.replay, "", replay_id).encode()) == loser.replay
    assert len(db(saves.listing, "")) == 20
    assert db(records.finished, "", None) == db(records.totals, "") == []


def test_options_are_remembered_for_each_player_and_odd_ones_are_passed_over(db):
    db(options.remember, "", "versus", {"level": 7, "rounds": 1000, "later": 1, "rules": "league"})
    usual = options.defaults()["versus"]
    assert db(options.load, "")["versus"] == usual | {"level": 7, "rules": "league"}
    assert db(options.load, "bo")["versus"] == usual


def test_a_saved_game_that_is_continued_twice_is_ranked_once(db):
    db(saves.save, "", entry(outcome="unfinished"))
    continued = replace(entry(), save_id=db(saves.load, "", 1).id)
    assert [db(records.keep, "", continued).place for _ in range(2)] == [1, None]
    db(saves.save, "", continued)
    assert not db(saves.load, "", 2).is_fair


def test_an_unreadable_saved_game_can_be_set_aside_with_its_text(db):
    db(saves.save, "", entry(outcome="unfinished", score=1))
    db(lambda it: it.execute("UPDATE saves SET text = 'junk'"))
    assert db(records.replay, "", db(saves.set_aside, "", 1)) == "junk"
    assert db(saves.listing, "") == []


def test_a_mode_from_a_later_release_is_passed_over(db):
    db(records.keep, "", entry())
    db(lambda it: it.execute("UPDATE games SET mode = 'zen'"))
    assert db(records.recent, "", 9) == db(records.finished, "", None) == []

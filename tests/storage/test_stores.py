"""The stores, used as the game uses them."""

import time
from unittest import mock

import pytest

from tests.support.games import entry
from tetris_tui.storage import hosting, options, positions
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.storage.progress import Attempts
from tetris_tui.storage.server_storage import ServerStorage
from tetris_tui.training.meter import measure

COMBO = DrillKey("combo", "modern", "four wide")
OPENER = DrillKey("opener", "modern", "MKO")
SPRINT = ("sprint", "lines=40")


@pytest.fixture
def ann(tmp_path):
    return ServerStorage(tmp_path / "records", pytest.fail, measure, account_id="ann")


@pytest.fixture
def bo(tmp_path, ann):
    worker = ann.client.worker
    return ServerStorage(tmp_path / "records", pytest.fail, measure, account_id="bo", worker=worker)


async def test_options_are_remembered_for_each_player_and_odd_ones_are_skipped(ann, bo):
    ann.options.save("versus", {"level": 7, "rounds": 1000, "later": 1, "rules": "league"})
    usual = options.defaults()["versus"]
    assert (await ann.options.load())["versus"] == usual | {"level": 7, "rules": "league"}
    assert (await bo.options.load())["versus"] == usual


async def test_a_full_list_of_positions_takes_a_new_fumen_but_no_new_name(ann, monkeypatch):
    monkeypatch.setattr(positions, "MAX_POSITIONS", 1)
    assert await ann.positions.save("well", "old")
    assert await ann.positions.save("other", "new") is False
    assert await ann.positions.save("well", "new")
    assert await ann.positions.all() == {"well": "new"}


async def test_a_full_deck_loses_the_best_known_puzzle_and_then_the_oldest(ann):
    unsolved = [f"puzzle {number}" for number in range(999)]
    ann.puzzles.add([*unsolved, "solved"])
    ann.puzzles.answer("solved", is_solved=True)
    ann.puzzles.add(["new"])
    assert set(await ann.puzzles.texts()) == {*unsolved, "new"}
    ann.puzzles.add(["newer"])
    assert set(await ann.puzzles.texts()) == {*unsolved[1:], "new", "newer"}


async def test_a_well_known_puzzle_that_is_missed_comes_back_after_ten_minutes(ann):
    ann.puzzles.add(["a puzzle"])
    for is_solved in (True, True, False):
        ann.puzzles.answer("a puzzle", is_solved)
    assert (await ann.puzzles.deck()).due == 0
    with mock.patch("tetris_tui.storage.puzzles.time") as clock:
        clock.time.return_value = time.time() + 11 * 60
        assert (await ann.puzzles.deck()).due == 1


async def test_deleting_a_position_or_a_puzzle_spares_another_players(ann, bo):
    for storage in (ann, bo):
        await storage.positions.save("well", "a fumen")
        storage.reviews.keep("a game", "its verdicts", ["a puzzle"])
    ann.positions.delete("well")
    ann.puzzles.remove("a puzzle")
    assert (await ann.positions.all(), (await ann.puzzles.deck()).size) == ({}, 0)
    assert (await bo.positions.all(), (await bo.puzzles.deck()).size) == ({"well": "a fumen"}, 1)


async def test_joining_an_account_adds_up_the_counts_and_keeps_both_positions(ann, bo):
    for storage, combo in ((ann, 3), (bo, 5)):
        await storage.accounts.sign_in(lambda others: f"player {len(others)}")
        await storage.positions.save("well", f"fumen {combo}")
        await storage.option_sets.save("mine", {"previews": combo - 1})
        storage.drills.add_try(COMBO, combo)
        storage.progress.add_attempts(SPRINT, tried=combo)
    await bo.ratings.record_win("ann")
    assert (await bo.accounts.join("ann")).name == "player 0"
    stats = (await ann.drills.stats())[COMBO]
    assert (stats.tried, stats.passed, stats.total) == (2, 2, 8)
    assert (await ann.progress.page(None)).today == ((SPRINT, Attempts(tried=8)),)
    assert await ann.positions.all() == {"well": "fumen 3", "well (2)": "fumen 5"}
    assert await ann.option_sets.all() == {"mine": {"previews": 2}, "mine (2)": {"previews": 4}}
    assert await ann.ratings.ladder() == []


async def sign_in(*storages):
    for storage in storages:
        await storage.accounts.sign_in(lambda others: f"player {len(others)}")


async def test_the_account_that_stays_keeps_its_own_rating(ann, bo):
    await sign_in(ann, bo)
    ann.client.execute("INSERT INTO ratings VALUES ('ann', 40, 8), ('bo', 25, 2)")
    await bo.accounts.join("ann")
    (row,) = await ann.ratings.ladder()
    assert row.rating == 1000 + 40 * (40 - 3 * 8)


async def test_mutes_follow_a_joined_account(ann, bo):
    await sign_in(ann, bo)
    ann.client.execute("INSERT INTO mutes VALUES ('bo', 'cy'), ('ann', 'bo'), ('cy', 'bo')")
    await bo.accounts.join("ann")
    assert set(await ann.client.fetch_all("SELECT * FROM mutes")) == {("ann", "cy"), ("cy", "ann")}


async def test_a_ban_of_an_account_holds_for_a_key_that_has_joined_it(ann, bo):
    await sign_in(ann, bo)
    await bo.accounts.join("ann")
    assert not await bo.accounts.is_banned()
    ann.client.write(hosting.ban)
    assert await bo.accounts.is_banned()


@pytest.mark.parametrize("mode", ["marathon", "survival"])
async def test_a_game_that_was_left_unfinished_is_no_record(ann, mode):
    finished = entry(mode, score=5, time=5_000_000)
    ann.games.keep(finished)
    ann.games.keep(entry(mode, outcome="unfinished", score=9, time=9_000_000))
    page = await ann.progress.page((mode, finished.category))
    assert page.merits == (finished.merit,)


async def test_a_damaged_drill_costs_only_itself(ann):
    ann.drills.add_try(COMBO, 3)
    ann.drills.add_try(OPENER, None)
    ann.client.execute("UPDATE drills SET tried = 'many' WHERE mode = 'combo'")
    assert await ann.drills.stats() == {OPENER: DrillStats(tried=1, recent="0")}


async def test_damaged_totals_and_merits_cost_only_themselves(ann):
    marathon = entry(score=5)
    for game in (marathon, entry(score=7), entry("ultra")):
        ann.games.keep(game)
    ann.client.execute("UPDATE totals SET games = x'ff' WHERE mode = 'ultra'")
    ann.client.execute("UPDATE games SET merit = 'high' WHERE score = 7")
    page = await ann.progress.page(("marathon", marathon.category))
    assert [total.mode for total in page.totals] == ["marathon"]
    assert page.merits == (5,)


async def test_a_save_with_damaged_figures_is_still_listed_and_opens(ann):
    game = entry(outcome="unfinished", score=9)
    ann.saves.save(game)
    ann.client.execute("UPDATE saves SET time = 'soon', page = x'ff'")
    (saved,) = await ann.saves.all()
    assert (saved.time, saved.score) == (0, 9)
    assert (await ann.saves.load(saved.id)).replay == game.replay


async def test_a_puzzle_in_a_damaged_box_can_be_solved(ann):
    ann.reviews.keep("a game", "its verdicts", ["a puzzle"])
    ann.client.execute("UPDATE puzzles SET box = 'x'")
    ann.puzzles.answer("a puzzle", is_solved=True)
    assert await ann.puzzles.deck() == (1, 0, "")

"""Puzzles: how a review fills the deck, and how an answer is judged."""

import asyncio
import time
from unittest import mock

import msgspec
import pytest

from tests.support.games import bot_game
from tests.support.reviews import review_of
from tests.support.scripted import Script
from tests.support.sessions import config_of, eventually, new_player, open_session, press
from tetris_tui import Action, reduce
from tetris_tui.bot.process import BotPool
from tetris_tui.coach.puzzles import Puzzle, make_puzzles, review_answer
from tetris_tui.play.reviewer import add_to_deck, review_game
from tetris_tui.rules.setup import Setup
from tetris_tui.search.placements import Placement
from tetris_tui.search.progress import finish
from tetris_tui.storage.records import GameEntry

DAY = 86_400
WELL = ["XXXXXXXXX."] * 6
COVERED = (
    Script("marathon", 1, queue="OIOOOOO", board=WELL)
    .press([Action.TO_RIGHT_WALL, Action.HARD_DROP])
    .replay
)


@pytest.fixture(autouse=True)
def short_delays(monkeypatch):
    for name in ("SECONDS_BETWEEN_TRIES", "_SECONDS_PER_PIECE"):
        monkeypatch.setattr(f"tetris_tui.play.drills.puzzles.{name}", 0.01)


async def review(player, replay=COVERED, *, adds_puzzles=True):
    heard = []
    return await review_game(
        replay, player.storage, player.bot_pool, heard.append, adds_puzzles=adds_puzzles
    ), heard


async def open_puzzle(player):
    session = await open_session(config_of("puzzles"), player)
    await eventually(lambda: not session.state.is_frozen)
    return session


async def due_after(player, seconds):
    await player.storage.flush()  # or an answer that is on its way would get the later time
    with mock.patch("tetris_tui.storage.puzzles.time") as clock:
        clock.time.return_value = time.time() + seconds
        return (await player.storage.puzzles.deck()).due


async def test_a_review_is_kept_and_needs_no_bot_the_second_time():
    player = new_player()
    first, heard = await review(player)
    player.bot_pool = BotPool(0)
    again, unheard = await review(player)
    assert (again.verdicts, len(heard), unheard) == (first.verdicts, 2, [])
    assert (await player.storage.puzzles.deck()).size == 1


async def test_another_games_mistakes_join_the_deck_only_when_asked_for_and_only_once():
    player = new_player()
    done, _ = await review(player, adds_puzzles=False)
    assert (await player.storage.puzzles.deck()).size == 0
    assert [await add_to_deck(player.storage, [done]) for _ in range(2)] == [1, 0]
    assert (await player.storage.puzzles.deck()).size == 1


async def test_a_review_that_is_made_anew_leaves_an_old_puzzle_and_its_schedule_alone():
    player = new_player()
    old = msgspec.structs.replace(next(make_puzzles(review_of(COVERED))), source="").text
    player.storage.puzzles.add([old])
    player.storage.puzzles.answer(old, True)
    await review(player)
    assert (await player.storage.puzzles.texts(), await due_after(player, 700)) == ([old], 0)


async def test_a_puzzle_states_its_goal_and_its_game_and_faults_the_answer_that_is_given():
    player = new_player()
    await review(player)
    session = await open_puzzle(player)
    assert session.state.verdict in ("Find the Tetris", "Keep the stack clean")
    assert "From ann, marathon, piece 1." in session.state.remark
    press(session, "hold hard_drop")  # the game's O covered the well, and this lays the I flat
    await eventually(lambda: session.state.verdict == "There is a better move")
    session.close()
    assert "Tetris" in session.state.remark
    assert "covered" not in session.state.remark.lower()


async def test_cancelling_stops_the_reading_and_the_bots():
    player = new_player()
    long = bot_game(Setup.of("marathon", 1), 60, level=3)
    for has_begun in (lambda: True, lambda: player.bot_pool.hired):
        task = asyncio.create_task(review(player, long))
        await asyncio.sleep(0)
        await eventually(has_begun)
        task.cancel()
        assert await eventually(lambda: not player.bot_pool.hired)
    assert (await player.storage.puzzles.deck()).size == 0


@pytest.mark.parametrize("keys", ["hold rotate right_wall", "left_wall"])
async def test_any_placement_as_good_as_the_best_is_right_and_the_line_follows(keys):
    player = new_player()
    await review(player)
    session = await open_puzzle(player)
    press(session, f"{keys} hard_drop")
    await eventually(lambda: session.state.target)
    session.close()
    assert (session.state.verdict, session.game.tally.pieces) == ("Right", 0)
    assert [await due_after(player, seconds) for seconds in (DAY - 100, DAY + 100)] == [0, 1]


async def test_the_line_is_shown_with_no_ghost_to_hide_it():
    player = new_player()
    await review(player)
    session = await open_puzzle(player)
    assert session.game.rules.has_ghost
    press(session, "left_wall hard_drop")
    await eventually(lambda: session.state.target)
    session.close()
    assert not session.game.rules.has_ghost


@pytest.mark.parametrize("key", ["restart", "deal_next", "ask_for_hint"])
async def test_a_key_while_the_answer_is_looked_at_does_not_lose_it(key):
    player = new_player()
    await review(player)
    session = await open_puzzle(player)
    press(session, "left_wall hard_drop")
    getattr(session, key)()
    await eventually(lambda: session.state.verdict == "Right")
    session.close()
    assert await due_after(player, 700) == 0


def test_garbage_that_is_cleared_in_a_puzzle_stays_away():
    cells = ((9, 0), (9, 1), (9, 2), (9, 3))
    puzzle = Puzzle("modern", "attack", ("GGGGGGGGG.",) * 4, "", "IO", "", cells, (("I", cells),))
    game = puzzle.game
    assert finish(review_answer(puzzle, Placement(puzzle.pieces[0]))).is_right
    for action in (Action.ROTATE, Action.TO_RIGHT_WALL, Action.HARD_DROP):
        game = reduce(game, action)
    assert (game.lines, game.board.rows) == (4, ())


def test_a_puzzle_that_asks_for_the_tetris_is_not_solved_by_putting_it_off():
    cells = ((9, 0), (9, 1), (9, 2), (9, 3))
    puzzle = Puzzle("modern", "score", tuple(WELL), "I", "OOLJSZ", "", (), (("I", cells),))
    game = reduce(reduce(puzzle.game, Action.TO_LEFT_WALL), Action.HARD_DROP)
    answer = finish(review_answer(puzzle, Placement.of(game.last_lock)))
    assert (puzzle.goal, answer.is_right) == ("Find the Tetris", False)
    assert "the Tetris is there to be made now" in answer.words


async def test_the_same_mistake_is_wrong_and_comes_back_soon():
    player = new_player()
    player.storage.games.keep(GameEntry(COVERED, "", False))  # which is reviewed for the purpose
    session = await open_puzzle(player)
    press(session, "right_wall hard_drop")
    await eventually(lambda: session.state.verdict == "There is a better move")
    session.close()
    assert [await due_after(player, seconds) for seconds in (0, 700)] == [0, 1]


async def test_with_no_games_the_puzzles_are_a_bots():
    session = await open_puzzle(new_player())
    session.close()
    assert session.state.subject.item == "A bot's mistakes"
    assert bool(session.game.board.rows)


async def test_a_damaged_puzzle_is_passed_over_and_one_can_be_dropped():
    player = new_player()
    await review(player)
    player.storage.reviews.keep("", "", ['{"rules": 5}', "[", "[]"])
    session = await open_puzzle(player)
    assert session.game.board.rows == tuple(WELL)
    session.discard()
    session.close()
    assert (await player.storage.puzzles.deck()).size == 3


@pytest.mark.parametrize("text", ["", "5", "{}", '{"board": 1}'])
def test_what_is_no_puzzle_is_refused(text):
    with pytest.raises(ValueError, match="damaged"):
        Puzzle.read(text)

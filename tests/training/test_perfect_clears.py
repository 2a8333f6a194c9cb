"""Perfect clears. The right answers are solution-finder's, or follow from the drawn board."""

import pytest

from tests.engine.positions import cases
from tests.support.outside import shared_cases
from tetris_tui import Action, new_game, reduce
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.fumen.finder_comment import FinderOptions
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.progress import finish
from tetris_tui.training import perfect_clears
from tetris_tui.training.clear_count import count_clears, make_queries
from tetris_tui.training.perfect_clears import (
    PerfectClearQuery,
    deal_puzzle,
    find_clear_in_sight,
    is_possible,
    solve_puzzle,
)

MODERN = RULE_SETS["modern"]
PCO = ("XX.....XXX", "XXX....XXX", "XXXX...XXX", "XXX....XXX")


def make_query(board, queue, lines=4, holds=True):
    return PerfectClearQuery.of(
        MODERN, Diagram(tuple(board), "", queue, FinderOptions(holds=holds)), lines
    )


def count_solved(*arguments, **conditions):
    found = finish(make_query(*arguments, **conditions).count_all())
    assert found.is_complete
    return found.solved.bit_count()


def play_moves(game, steps):
    for step in steps:
        for key in step.keys:
            game = reduce(game, key)
        assert game.last_lock.piece.cells == step.piece.cells
    return game


def test_the_perfect_clear_opener_has_its_published_rate():
    assert count_solved(PCO, "I,*p4") == 711


def test_single_queues_have_solution_finders_answers():
    for case in cases("pc_queues"):
        assert count_solved(case["board"], case["queue"], case["lines"]) == case["solvable"], case


@pytest.mark.parametrize(
    "case", [case for case in shared_cases("pc_rates.jsonl") if case["total"] <= 840]
)
def test_the_smaller_published_counts(case):
    assert (
        count_solved(case["board"], case["queue"], case["lines"], holds=case["hold"])
        == case["solved"]
    )


def test_without_hold_the_order_counts():
    board = ["XXXXXXXX.."] * 2
    assert [count_solved(board, "TO", 2, holds=holds) for holds in (True, False)] == [1, 0]


def editors_count(board, queue, hold="", **options):
    diagram = Diagram(tuple(board), hold, queue, FinderOptions(**options))
    return finish(count_clears(make_queries(MODERN, diagram), hold))


@pytest.mark.parametrize(
    ("board", "queue", "options", "summary"),
    [
        (["XXXXXX...."] * 3, "LLI", {}, "In 3 lines:\nSolved 1 of 1"),
        (["XXXXXX...."] * 2, "OO", {}, "In 2 lines:\nSolved 1 of 1"),
        (["XXXXXX...."], "I", {}, "In 1 line:\nSolved 1 of 1"),
        ([], "OOOOO", {}, "In 2 lines:\nSolved 1 of 1"),
        (["XXXXXXXX.."] * 2, "OTTTTT;TTTTTT", {}, "In 2 lines:\nSolved 1 of 2"),
        (["XXXXXXXX.."] * 2, "OSSSSS;IIIIOO", {}, "In 2 or 4 lines:\nSolved 2 of 2"),
        (["XXXXXXXX.."] * 2, "TO", {"holds": False}, "In 2 lines, with no hold:\nSolved 0 of 1"),
        (["XXXXXXXX.."] * 2, "O", {"lines": 4}, "In 4 lines:\nSolved 0 of 1"),
    ],
)
def test_the_editors_count_finds_the_height(board, queue, options, summary):
    assert editors_count(board, queue, **options).summary.startswith(summary)


def test_a_solution_is_coloured_around_the_full_rows_of_the_drawing():
    board = ["XXXXXXXX..", "XXXXXXXXXX", "XXXXXXXX.."]
    solution = editors_count(board, "T", hold="O").solution
    assert solution.colours == dict.fromkeys([(8, 0), (9, 0), (8, 2), (9, 2)], "O")
    assert solution.queue == "T"


def test_a_solutions_pages_clear_the_board():
    query = make_query(PCO, "I,*p4")
    found = finish(query.count_all())
    *_, last = pages = query.pages(found.solution, found.queue)
    left = new_game("practice", board=last.field).board.with_piece(last.piece).collapsed()
    assert (pages[0].field, len(pages), left.rows) == (PCO, 4, ())


@pytest.mark.parametrize(
    ("board", "queue", "cause"),
    [(PCO, "*!*!", "limit is 100,000"), (PCO, "", "no queue"), (PCO * 2, "T", "8 rows high")],
)
def test_what_is_too_large_or_empty_is_refused(board, queue, cause):
    with pytest.raises(ValueError, match=cause):
        make_query(board, queue)


def test_a_search_that_gives_up_says_unknown(monkeypatch):
    monkeypatch.setattr(perfect_clears, "_STEPS_IN_PLAY", -1)
    monkeypatch.setattr(perfect_clears, "_STEPS_FOR_A_COUNT", -1)
    monkeypatch.setattr("tetris_tui.search.core.solver.depth_first._STEPS_A_PAUSE", 0)
    assert not finish(make_query(PCO, "I,*p4").count_all()).is_complete
    assert finish(is_possible(new_game("practice", seed=1), 4)) is None


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("pieces", [3, 6, 10])
def test_a_dealt_position_is_cleared_by_its_solutions_keys(rules, pieces):
    puzzle = finish(deal_puzzle(RULE_SETS[rules], pieces, seed=pieces))
    game = puzzle.diagram.setup(rules, 1).start()
    _, steps = finish(solve_puzzle(puzzle, game, game))
    begun = play_moves(game, steps[:1])
    placed, rest = finish(solve_puzzle(puzzle, game, begun))
    assert (placed, play_moves(begun, rest).last_lock.clear.perfect) == (1, True)
    assert play_moves(game, steps).last_lock.clear.perfect
    assert 10 * puzzle.lines - len(game.board.cells) == 4 * pieces


def test_it_is_possible_until_a_piece_sticks_out():
    game = new_game("practice", board=["XXX....XXX"] * 2, queue="IIOTSZJ")
    upright = reduce(reduce(game, Action.ROTATE), Action.HARD_DROP)
    assert finish(is_possible(game, 2)) is True
    assert finish(is_possible(upright, 2)) is False


def test_the_hint_uses_only_the_pieces_in_sight():
    board = ["XXXXXXXXX."] * 4
    far = new_game("practice", board=board, queue="SSSSSSI")
    assert finish(find_clear_in_sight(far)) == ()
    assert len(finish(find_clear_in_sight(new_game("practice", board=board, queue="SIOTJLZ")))) == 1

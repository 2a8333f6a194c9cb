"""The search's lines, checked by playing them through the reducer."""

from dataclasses import replace

import pytest

from tests.bot.boards import T_SLOT, WELL, practice
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Goal, IncomingGarbage
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.analysis import Budget, KnownGarbage, SearchCancelled, analyse
from tetris_tui.search.placements import Placement, find_keys, legal_placements
from tetris_tui.search.weights import ATTACK, LINES

BUDGET = Budget(pieces=6, nodes=500)


def play(game, placement):
    for key in find_keys(game, placement):
        game = reduce(game, key)
    return game


def assert_plays_as_it_says(game, line):
    for placement, attack in zip(line.placements, line.attacks, strict=True):
        before, game = game, play(game, placement)
        lock = game.last_lock
        assert (lock.piece.cells, lock.clear.spin) == (placement.cells, placement.spin)
        assert game.tally.attack - before.tally.attack == attack


@pytest.mark.parametrize("rules", ["modern", "league"])
@pytest.mark.parametrize("hold", ["", "S"])
def test_every_move_has_a_line_that_can_be_played_for_its_attack(rules, hold):
    game = practice("OTILJZ", [*T_SLOT, *WELL], rules=rules, hold=hold)
    lines = analyse(game, ATTACK, BUDGET)
    assert {line.move for line in lines} == set(legal_placements(game))
    assert lines[0].attack >= 4
    for line in lines[:8]:
        assert_plays_as_it_says(game, line)


def test_the_longest_lines_come_first_in_the_order_of_their_worth():
    lines = analyse(practice("OTILJZ"), ATTACK, BUDGET)
    ranks = [(len(line.placements), line.worth) for line in lines]
    assert ranks == sorted(ranks, reverse=True)
    assert ranks[0][0] == 5  # with hold empty, one of the six pieces is always left over


def test_a_t_spin_double_sends_four():
    best = analyse(practice("TOOOOO", ["X.........", *T_SLOT]), ATTACK, Budget(1, 0))[0]
    assert (best.move.spin, best.attacks, best.worth) == (Spin.FULL, (4,), best.first_worth)


def test_a_forced_first_move_is_searched_to_the_full_depth():
    game = practice("OTILJZ", ["XXXXX....."] * 2)
    overhang = Placement(game.ghost)
    (line,) = analyse(game, ATTACK, BUDGET, moves=[overhang])
    assert (line.move, len(line.placements)) == (overhang, 5)
    assert line.worth < analyse(game, ATTACK, BUDGET)[0].worth


def test_moves_that_are_always_tried_are_found_with_no_budget():
    game = practice("OTILJZ", [*T_SLOT, *WELL], hold="S")
    best = analyse(game, ATTACK, Budget(6, 2000))[0]
    first, *rest = best.placements
    (hasty,) = analyse(game, ATTACK, Budget(6, 0), moves=[first])
    (shown,) = analyse(game, ATTACK, Budget(6, 0), moves=[first], always_try=rest)
    assert hasty.worth < best.worth <= shown.worth


def test_a_kept_well_takes_nothing_but_a_tetris():
    game = practice("OLJLJO", WELL, hold="O")

    def fills_the_well(**options):
        line = analyse(game, LINES, BUDGET, moves=[Placement(game.ghost)], **options)[0]
        return any(x == 9 for placement in line.placements for x, _ in placement.cells)

    assert fills_the_well()
    assert not fills_the_well(kept_well=[9])


def test_known_garbage_rises_in_the_line_and_can_be_dug():
    game = practice("OISZSZ", rules="league", hold="O")
    first = Placement(game.ghost)
    (line,) = analyse(game, ATTACK, BUDGET, moves=[first], garbage=[KnownGarbage(4, hole=0)])
    assert 5 in line.attacks  # a Tetris, and the league's row for taking garbage
    assert_plays_as_it_says(replace(game, incoming=(IncomingGarbage(4, 0, 0),)), line)


def test_garbage_that_comes_later_does_not_rise_before_then():
    game = practice("OOOOOO", hold="O")
    garbage = [KnownGarbage(3, hole=0, after_pieces=2)]
    line = analyse(game, ATTACK, Budget(4, 100), garbage=garbage)[0]
    assert [move.piece.bottom >= 3 for move in line.placements] == [False, False, False, True]


def test_waiting_garbage_does_not_show_its_hole():
    game = reduce(practice("OISZSZ"), Attack(4))
    elsewhere = replace(game, incoming=(replace(game.incoming[0], hole=9 - game.incoming[0].hole),))
    assert analyse(game, ATTACK, BUDGET) == analyse(elsewhere, ATTACK, BUDGET)


def test_a_line_ends_at_the_goal():
    game = replace(practice("OOSSSS", ["XXXXXX...."], hold="S"), goal=Goal(lines=1))
    best = analyse(game, LINES, BUDGET)[0]
    assert len(best.placements) == 2
    assert play(play(game, best.move), best.placements[1]).lines == 1


def test_a_search_can_be_cancelled():
    with pytest.raises(SearchCancelled):
        analyse(practice("OTILJZ"), ATTACK, Budget(6, 100_000), is_cancelled=lambda: True)


def test_a_game_that_is_over_has_no_lines():
    assert analyse(reduce(practice("O"), Action.RESIGN), ATTACK, BUDGET) == []

"""Tests of each figure, on rounds that are worked out by hand under league rules."""

from dataclasses import replace

import pytest

from tetris_tui import new_game
from tetris_tui.coach.insights.counting import RoundCounter
from tetris_tui.coach.insights.examples import SkillName
from tetris_tui.coach.insights.figures import STATISTICS
from tetris_tui.coach.insights.garbage_log import ReceivedAttack, find_cause_of_death
from tetris_tui.coach.insights.ranks import find_rank
from tetris_tui.coach.insights.summary import Death, RoundCounts, add_up
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import IncomingGarbage
from tetris_tui.engine.lock_rules import FallState
from tetris_tui.engine.locking import lock
from tetris_tui.engine.turning import Turn
from tetris_tui.search.placements import piece_covering

WELL_ROW = "XXXXXXXXX."


class HandPlayed:
    """A round in which one piece locks each second, wherever the test puts it."""

    def __init__(self, *board, rules="league"):
        game = new_game("versus", seed=1, rules=rules, board=board)
        no_opener_phase = replace(game.rules.attack, opener_pieces=0)
        self.game = replace(game, rules=replace(game.rules, attack=no_opener_phase))
        self.counter = RoundCounter(self.game)

    def receive(self, rows, hole):
        ready_at = self.game.now + self.game.rules.attack.garbage_delay
        incoming = (*self.game.incoming, IncomingGarbage(rows, hole, ready_at))
        self.game = replace(self.game, incoming=incoming)

    def place(self, kind, *cells, is_spun=False):
        fall = FallState(turn=Turn(1, 0) if is_spun else None)
        before = replace(self.game, now=self.game.now + SECOND, fall=fall)
        self.game = lock(before, piece_covering(before.rules, kind, cells), by_itself=False)
        self.counter.count_lock(before, self.game)

    def place_o(self, x, y):
        self.place("O", (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1))

    def place_i_in_the_well(self):
        self.place("I", (9, 0), (9, 1), (9, 2), (9, 3))

    def finish(self, seconds):
        self.counter.finish(self.game, seconds * SECOND)
        return self.counter


def play_ten_pieces():
    played = HandPlayed("XXXX......", "XXX...XXXX", "XXXX.XXXXX", *[WELL_ROW] * 4)
    played.place("T", (4, 4), (3, 5), (4, 5), (5, 5), is_spun=True)  # a T-spin double: 4
    played.place_o(4, 4)
    played.receive(6, hole=9)
    played.receive(2, hole=0)
    played.place_i_in_the_well()  # a back-to-back Tetris: 5, which cancels 5 of the 6
    played.place_o(6, 0)  # the other 3 rows rise
    played.place("T", (9, 2), (9, 3), (9, 4), (8, 3))  # a double with 1 row of garbage: 1
    played.place_o(0, 2)  # the mid-game begins, and this covers the garbage's hole
    played.place_o(2, 2)
    played.place("I", (4, 3), (5, 3), (6, 3), (7, 3))
    played.place("T", (8, 2), (8, 3), (9, 3), (8, 4))  # a double: 1
    played.place_o(7, 3)  # it hangs over (7, 2), and would lie flat one column to the left
    return played.finish(12)


# 10 pieces in 12 seconds made 11 rows of attack, and dug 1 row.
BY_HAND = {
    "apm": 55,
    "pps": 10 / 12,
    "vs": 100,
    "app": 1.1,
    "downstack": (100 / 100 - 55 / 60) / (10 / 12),
    "digging": 1 / 6,
    "garbage_efficiency": 2 * 1.1 * 0.1,
    "cheese_index": 150 * 0.1 + 50 * (100 / 55 - 2) + 125 * (0.6 - 1.1),
    "opener_apm": 10 / 5 * 60,
    "opener_pps": 5 / 5,
    "midgame_apm": 1 / 7 * 60,
    "midgame_pps": 5 / 7,
    "early_attack": 1.1 * 14,
    "attack_a_garbage_line": 1 / 1,
    "attack_a_stack_line": (4 + 5 + 1) / (2 + 4 + 2),
    "t_efficiency": 1 / 3,
    "i_efficiency": 1 / 2,
    "difficult_clears": 2 / 4,
    "surges": 0,
    "surge_length": None,
    "misdrops": 20,
    "cancelled": 5 / 8,
    "clean_cancelled": 5 / 6,
    "clean_risen": 1 / 6,
    "cheese_cancelled": 0,
    "cheese_risen": 1,
}


def list_figures(counts):
    return {statistic.key: statistic.value(counts) for statistic in STATISTICS}


def test_every_figure_of_a_round_worked_by_hand():
    assert list_figures(play_ten_pieces().counts) == pytest.approx(BY_HAND)


def test_the_well_counts_while_four_rows_are_full_beside_it():
    assert play_ten_pieces().wells == [0] * 9 + [2]


def test_four_rows_of_garbage_alone_are_no_well():
    played = HandPlayed()
    played.receive(4, hole=9)
    played.place_o(0, 0)
    assert played.finish(2).wells == [0] * 10


def test_the_examples_name_their_pieces():
    found = {(example.skill, example.piece_number) for example in play_ten_pieces().examples}
    assert {(SkillName.DIGGING, 6), (SkillName.MISDROPS, 10), (SkillName.T_SPINS, 9)} <= found


def test_counts_are_summed_before_they_are_divided():
    short = RoundCounts(time=10 * SECOND, attack=10)
    long = RoundCounts(time=50 * SECOND, attack=10)
    assert list_figures(add_up([short, long]))["apm"] == 20


@pytest.mark.parametrize(("tetrises", "surges", "length"), [(4, 0, None), (5, 1, 4)])
@pytest.mark.parametrize("is_broken", [False, True])
def test_a_chain_that_reaches_four_is_a_surge(tetrises, surges, length, is_broken):
    played = HandPlayed("XXXXXXXX..", *[WELL_ROW] * 4 * tetrises)
    for _ in range(tetrises):  # the first is not yet back-to-back
        played.place_i_in_the_well()
    if is_broken:
        played.place_o(8, 0)
    counter = played.finish(10)
    found = list_figures(counter.counts)
    assert (found["surges"], found["surge_length"]) == (surges, length)
    assert counter.surge_times == ([6 * SECOND] if surges and is_broken else [])


def test_no_surge_is_let_loose_under_rules_that_have_none():
    played = HandPlayed("XXXXXXXX..", *[WELL_ROW] * 20, rules="modern")
    for _ in range(5):
        played.place_i_in_the_well()
    played.place_o(8, 0)
    counter = played.finish(10)
    assert (counter.counts.surges, counter.surge_times) == (1, [])


def test_a_mini_is_no_t_spin():
    played = HandPlayed("X.........", "...XXXXXXX")
    played.place("T", (0, 0), (1, 0), (2, 0), (1, 1), is_spun=True)
    assert played.game.last_lock.clear.name == "MINI T-SPIN SINGLE"
    assert list_figures(played.finish(2).counts)["t_efficiency"] == 0


def test_an_overhang_is_no_misdrop_once_a_piece_is_tucked_under_it():
    played = HandPlayed("XX........")
    played.place_o(1, 1)
    played.place("I", (2, 0), (3, 0), (4, 0), (5, 0))
    assert played.finish(3).counts.misdrops == 0


@pytest.mark.parametrize(("attacks", "is_cheese"), [((2, 2), True), ((4,), False), ((3,), False)])
def test_an_attack_meets_cheese_if_four_rows_of_it_are_on_top(attacks, is_cheese):
    played = HandPlayed()
    for rows in attacks:
        played.receive(rows, hole=9)
    played.place_o(0, 0)
    played.receive(1, hole=0)
    assert played.finish(2).garbage.arrivals[-1] == ReceivedAttack(SECOND, 1, is_cheese)


def came(seconds, rows, meets_cheese=False):
    return ReceivedAttack(round(seconds * SECOND), rows, meets_cheese)


SPIKE = [came(57, 4), came(57.19, 4)]


@pytest.mark.parametrize(
    ("arrivals", "sent", "received", "cause"),
    [
        ([], [55], [56], Death.SURGE_CONFLICT),
        (SPIKE, [54], [56], Death.SURGE_SPIKE),
        ([came(57, 8, True)], [], [54], Death.CHEESE_SPIKE),
        (SPIKE, [], [], Death.SPIKE),
        ([came(56.5, 8, True)], [], [], Death.SPIKE),
        ([came(58, 7, True)], [], [], Death.CHEESE_PRESSURE),
        ([came(57, 4), came(57.2, 4)], [], [], Death.PRESSURE),
        ([came(55.9, 8)], [], [], Death.PRESSURE),
    ],
)
def test_the_cause_of_a_death_after_a_minute(arrivals, sent, received, cause):
    final = replace(new_game("versus", seed=1, board=[WELL_ROW] * 19), now=60 * SECOND)
    sent = [seconds * SECOND for seconds in sent]
    received = [seconds * SECOND for seconds in received]
    assert find_cause_of_death(final, arrivals, sent, received) is cause


def test_a_round_lost_with_room_to_spare_was_given_up():
    assert find_cause_of_death(new_game("versus", seed=1), [], [], []) is Death.GAVE_UP


@pytest.mark.parametrize(
    ("figure", "value", "rank"),
    [("apm", 47, "S"), ("pps", 9, "X+"), ("vs", 25, "C"), ("apm", 3, "D"), ("sprint", 300, "D")],
)
def test_the_rank_is_the_one_whose_mean_is_nearest(figure, value, rank):
    assert find_rank(figure, value) == rank

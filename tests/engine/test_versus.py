"""Attack and garbage under the modern rules, and the referee of a round."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.positions import MS, SECOND, clearing, play, spinning, swept_until, until
from tetris_tui import Action, Attack, Outcome, new_game, reduce
from tetris_tui.engine.referee import Referee


def versus(*attacks, seed=1):
    return play(new_game("versus", seed=seed), *map(Attack, attacks))


def holes(game):
    """Return the column of each garbage row's hole, top row first."""
    return [row.index(".") for row in reversed(game.board.rows) if "G" in row]


@pytest.mark.parametrize(("rows", "sent"), enumerate([0, 0, 1, 2, 4]))
def test_rows_sent_for_a_plain_clear(rows, sent):
    assert clearing(versus(), rows).tally.sent == sent


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("T-SPIN", 0),
        ("T-SPIN SINGLE", 2),
        ("T-SPIN DOUBLE", 4),
        ("T-SPIN TRIPLE", 6),
        ("MINI T-SPIN", 0),
        ("MINI T-SPIN SINGLE", 0),
        ("MINI T-SPIN DOUBLE", 1),
    ],
)
def test_rows_sent_for_a_spin(name, sent):
    assert spinning(versus(), name).tally.sent == sent


def test_back_to_back_adds_one_and_a_perfect_clear_ten():
    assert clearing(clearing(clearing(versus(), 4), 0), 4).tally.sent == 4 + 5
    assert clearing(versus(), 4, perfect=True).tally.sent == 14


def test_the_combo_table():
    game = versus()
    sent = []
    for _ in range(15):
        before, game = game, clearing(game, 1)
        sent.append(game.tally.sent - before.tally.sent)
    assert sent == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5]


def test_an_attack_cancels_the_oldest_rows_first_and_the_rest_is_sent():
    game = versus(3, 2)
    after = clearing(game, 4)
    assert (after.incoming, after.tally.sent) == ((replace(game.incoming[1], rows=1),), 0)
    assert clearing(versus(3), 4).tally.sent == 1


@pytest.mark.parametrize(("at", "risen"), [(500 * MS - 1, 0), (500 * MS, 3)])
def test_garbage_waits_half_a_second(at, risen):
    assert len(holes(reduce(versus(3), Action.HARD_DROP, at))) == risen


def test_garbage_rises_only_when_a_piece_locks_without_clearing():
    game = until(versus(3), 2 * SECOND)
    assert holes(game) == holes(clearing(game, 1)) == []
    assert clearing(game, 0).board.cells >= {(0, 3), (0, 4), (0, 5), (0, 6), (9, 3)}


def test_at_most_eight_rows_rise_a_piece_and_an_attack_keeps_its_hole():
    game = reduce(versus(5, 6), Action.HARD_DROP, SECOND)
    assert (len(holes(game)), game.incoming_rows) == (8, 3)
    columns = holes(reduce(game, Action.HARD_DROP))
    assert columns == [columns[0]] * 5 + [columns[-1]] * 6


def test_a_hole_can_be_in_any_column():
    assert {batch.hole for batch in versus(*[1] * 100).incoming} == set(range(10))


def test_garbage_does_not_change_the_pieces():
    calm, attacked = versus(), versus(1, 1, 1)
    for _ in range(20):
        calm, attacked = clearing(calm, 0), clearing(reduce(attacked, Attack(1)), 0)
        assert (calm.piece, calm.previews) == (attacked.piece, attacked.previews)


def test_gravity_rises_a_level_a_minute_and_not_by_lines():
    game = clearing(replace(versus(), lines=50), 1)
    assert [until(game, time).level for time in (60 * SECOND - 1, 60 * SECOND)] == [1, 2]
    assert swept_until(game, 120 * SECOND).level == 3


def test_a_round_can_end_from_outside():
    assert reduce(versus(), Action.WIN).outcome is Outcome.GOAL
    assert reduce(versus(), Action.RESIGN).outcome is Outcome.TOPPED_OUT


def test_an_attack_has_rows():
    with pytest.raises(ValueError, match="1 row or more, not 0"):
        Attack(0)


def test_attacks_go_evenly_to_living_opponents():
    referee = Referee.of(5, seed=3).without(2)
    hit = Counter()
    for _ in range(900):
        target, referee = referee.aim(0)
        hit[target] += 1
    assert set(hit) == {1, 3, 4}
    assert min(hit.values()) > 250


def test_the_last_one_alive_wins_and_stays_the_winner():
    referee = Referee.of(3, seed=0).without(0)
    assert referee.winner is None
    referee = referee.without(2)
    assert (referee.winner, referee.without(1).winner, referee.aim(1)[0]) == (1, 1, None)


@given(st.integers(2, 6), st.integers(0, 2**64 - 1), st.integers().map(Random))
def test_rows_sent_to_a_side_are_cancelled_waiting_or_risen(players, seed, random):
    games = [versus(seed=seed)] * players
    referee = Referee.of(players, seed)
    received = [0] * players
    now = 0
    for _ in range(80):
        now += random.randrange(400 * MS)
        side = random.choice(referee.alive)
        before = games[side]
        game = until(before, now)
        if not game.is_over:
            rows = random.randrange(-4, 5)
            game = clearing(game, rows) if rows > 0 else reduce(game, Action.HARD_DROP)
        games[side] = game
        if sent := game.tally.sent - before.tally.sent:
            target, referee = referee.aim(side)
            assert target != side
            games[target] = reduce(games[target], Attack(sent))
            received[target] += sent
        if game.is_over:
            referee = referee.without(side)
        if referee.winner is not None:
            break
    assert sum(received) == sum(game.tally.sent for game in games) > 0
    for game, rows in zip(games, received, strict=True):
        assert rows == game.tally.cancelled + game.incoming_rows + game.tally.risen
        assert game.tally.attack == game.tally.cancelled + game.tally.sent

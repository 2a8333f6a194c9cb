"""The league's rules. The figures are worked out from TETR.IO's, as docs/rules.md states them."""

from dataclasses import replace

import pytest

from tests.engine.positions import MS, SECOND, clearing, play, position, spinning, until
from tetris_tui import Action, Attack, new_game, next_due, reduce
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.rules.league import MultiplierAttack
from tetris_tui.rules.setup import Setup


def league(mode="versus", **options):
    return new_game(mode, seed=1, rules="league", **options)


def past_the_opener(game):
    return replace(game, tally=replace(game.tally, pieces=14))


def attacks(game, *clears):
    made = []
    for rows in clears:
        before, game = game, clearing(game, rows)
        made.append(game.tally.attack - before.tally.attack)
    return made


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "dig", "versus", "practice"])
def test_a_modern_mode_takes_the_leagues_rules_and_ranks_them_apart(mode):
    assert (league(mode).rules.name, new_game(mode).rules.name) == ("league", "modern")
    usual = Setup.of(mode).category
    assert "rules" not in usual
    assert Setup.of(mode, 1, {"rules": "League"}).category == f"{usual} rules=league".strip()


@pytest.mark.parametrize(("mode", "rules"), [("classic", "league"), ("sprint", "nes"), ("dig", 1)])
def test_other_rules_are_refused(mode, rules):
    with pytest.raises(ValueError, match="rules"):
        new_game(mode, rules=rules)


def test_a_piece_appears_two_rows_higher_and_steps_down_after_two_frames():
    game = league(queue="T")
    assert game.piece.cells == {(3, 21), (4, 21), (5, 21), (4, 22)}
    assert next_due(game) == pytest.approx(2 * SECOND / 60, abs=1)


def test_the_i_kicks_alike_to_either_side():
    """Both ways are open here. Plain SRS tries two to the left first, and SRS+ one to the right."""
    picture = ".......... ...####... .....X.... .........."
    for rules, column in (("modern", 3), ("league", 6)):
        turned = play(position(picture, "I", rules=rules), Action.ROTATE)
        assert {x for x, _ in turned.piece.cells} == {column}


S_SLOT = "....#..... ....##X... XXXX.#XXXX XXX..XXXXX"


def test_any_piece_that_is_stuck_after_a_turn_is_a_mini():
    spun = play(position(S_SLOT, "S", "W", rules="league"), Action.ROTATE_CCW, Action.HARD_DROP)
    assert spun.last_lock.clear.name == "MINI S-SPIN DOUBLE"
    assert (spun.score, spun.tally.attack, spun.back_to_back) == (400, 1, True)
    plain = play(position(S_SLOT, "S", "W"), Action.ROTATE_CCW, Action.HARD_DROP)
    assert plain.last_lock.clear.name == "DOUBLE"


@pytest.mark.parametrize(
    ("name", "rows"),
    [("T-SPIN SINGLE", 2), ("T-SPIN DOUBLE", 4), ("T-SPIN TRIPLE", 6), ("MINI T-SPIN SINGLE", 0)],
)
def test_t_spins(name, rows):
    game = spinning(league(), name)
    assert (game.last_lock.clear.name, game.tally.attack) == (name, rows)


def test_a_combo_multiplies():
    assert attacks(league(), 2, 2, 2, 2, 2, 4) == [1, 1, 1, 1, 2, 9]
    assert attacks(league(), *[1] * 8) == [0, 0, 1, 1, 1, 1, 2, 2]


def test_a_chain_past_four_breaks_as_a_surge_in_three_parts():
    assert attacks(league(), *[4, 0] * 4, 1)[::2] == [4, 5, 5, 5, 0]
    game = league()
    for rows in [4, 0] * 5:
        game = clearing(game, rows)
    assert game.back_to_back_count == 4
    after = clearing(game, 2)
    assert after.volleys_since(game) == (1, 1, 2, 1)
    assert not after.back_to_back


def test_an_all_clear_sends_five_and_keeps_the_chain():
    game = replace(league(queue="I", board=["XXX....XXX"]), back_to_back=True)
    game = play(game, Action.HARD_DROP)
    assert (game.last_feat.volleys, game.back_to_back_count) == ((0 + 1, 5), 1)


def test_a_difficult_clear_through_garbage_sends_a_row_more():
    assert MultiplierAttack()(Clear(4, dug=1), 1) == (5, 0)
    assert MultiplierAttack()(Clear(3, dug=3), 1) == (2, 0)


@pytest.mark.parametrize(("count", "bonus"), [(1, 1), (2, 1), (3, 2), (7, 2), (8, 3), (24, 4)])
def test_the_older_chaining_grows_with_the_chain(count, bonus):
    clear = Clear(2, Spin.FULL, back_to_back=count)
    assert sum(MultiplierAttack(is_chaining=True)(clear, 1)) == 4 + bonus


def test_in_the_opener_phase_an_attack_cancels_twice():
    game = reduce(league(), Attack(10))
    assert clearing(game, 4).incoming_rows == 2
    assert clearing(past_the_opener(game), 4).incoming_rows == 6
    assert clearing(reduce(league(), Attack(3)), 4).tally.sent == 1


def test_a_player_who_is_ahead_cancels_only_once():
    game = clearing(clearing(league(), 4), 0)
    assert clearing(reduce(game, Attack(3)), 3).incoming_rows == 1


def test_garbage_waits_twenty_frames():
    game = reduce(league(), Attack(10))
    assert reduce(game, Action.HARD_DROP, 333 * MS).tally.risen == 0
    assert reduce(game, Action.HARD_DROP, 334 * MS).tally.risen == 8


def test_a_piece_may_lock_above_the_well():
    game = league(queue="OO", board=["XX........"] * 20)
    assert not play(game, Action.TO_LEFT_WALL, Action.HARD_DROP).is_over


def test_after_a_clear_a_blocked_piece_is_lifted():
    tower = ["....X....."] * 22 + [".XXXXXXXXX"]
    game = league(queue="IT")
    game = replace(game, board=game.board.with_rows(reversed(tower)))
    upright = game.piece.turned().moved(-5, -19)
    cleared = play(replace(game, piece=upright), Action.HARD_DROP)
    assert (cleared.lines, cleared.piece.bottom) == (1, 22)
    assert play(replace(game, piece=upright.moved(9, 1)), Action.HARD_DROP).is_over


def test_moves_in_the_air_use_up_resets():
    game = until(league(queue="O"), 100 * MS)
    assert play(game, Action.TO_LEFT_WALL, Action.RIGHT).fall.resets == 5


def test_in_versus_gravity_rises_after_two_minutes_and_attack_after_three():
    gravity = league().rules.gravity
    assert gravity.beats_a_row(1, 120 * SECOND) == round(SECOND / 60 / 0.02)
    assert gravity.beats_a_row(1, 220 * SECOND) == round(SECOND / 60 / 0.37)
    game = league()
    for seconds, rows in ((180, 4), (212, 5), (306, 8)):
        now = seconds * SECOND
        late = replace(game, now=now, fall=replace(game.fall, since=now))
        assert attacks(late, 4) == [rows]


def test_outside_versus_gravity_and_levels_are_the_modes():
    game = until(league("marathon", level=5), 100 * MS)
    assert next_due(game) - game.fall.since == next_due(new_game(level=5))
    assert clearing(replace(game, lines=9), 1).level == 6

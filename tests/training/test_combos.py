"""The placements that keep a combo going."""

from tetris_tui import Action, new_game, reduce
from tetris_tui.search.progress import finish
from tetris_tui.training import combos


def continuations(game):
    return finish(combos.continuations(game))


def test_each_continuation_clears_a_row_with_its_keys():
    start = new_game("combo", queue="TLJSZOI")
    found = continuations(start)
    for way in found:
        game = start
        for key in way.step.keys:
            game = reduce(game, key)
        assert (game.streak, game.is_over) == (1, False)
    assert {way.step.piece.kind for way in found} == {"T", "L"}
    assert [way.further_clears for way in found] == sorted(
        (way.further_clears for way in found), reverse=True
    )


def test_a_flat_i_always_goes_on():
    best = continuations(new_game("combo", queue="IIIIIII"))[0]
    assert best.uses_every_preview


def test_an_o_has_no_place_on_three_in_a_row():
    assert continuations(new_game("combo", queue="OOO")) == []


def test_the_walls_grow_back_and_a_miss_ends_the_run():
    game = new_game("combo", queue="I" * 40 + "O")
    for _ in range(40):
        game = reduce(game, Action.HARD_DROP)
    assert (game.streak, game.is_over) == (40, False)
    assert reduce(game, Action.HARD_DROP).is_over

"""Sharing games and replays as fumens."""

from random import Random

import pytest

from tests.engine.positions import MS, cells_of, play
from tetris_tui import Action, Attack, new_game, reduce
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.fumen.codec import Page, decode, encode
from tetris_tui.formats.fumen.games import pages_of_game, pages_of_replay
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.rules.setup import Setup

KEYS = [Action.ROTATE, Action.LEFT, Action.RIGHT, Action.TO_LEFT_WALL, Action.TO_RIGHT_WALL]
FILLED = "IOTSZJLX"


def replay_of(setup, actions, every=100 * MS):
    game = setup.start()
    moves = []
    for action in actions:
        if not game.is_over:
            moves.append((game.now + every, action))
            game = reduce(game, action, game.now + every)
    return Replay(setup, (Track("", tuple(moves), Result.of(game)),))


def random_replay(mode, seed):
    random = Random(seed)
    moves = [*KEYS * 3, Action.HOLD, Attack(2), *[Action.TO_FLOOR, Action.HARD_DROP] * 2]
    return replay_of(Setup.of(mode, seed), random.choices(moves, k=900))


def test_a_game_is_shared_with_what_the_player_sees():
    game = new_game(queue="TIOSZJLTI", board=["XXXXXXXXX."])
    game = play(game, Action.HOLD, Action.HARD_DROP)
    assert pages_of_game(game) == (Page(("...IIII...", "XXXXXXXXX."), "#Q=[T](O)SZJLT"),)


def test_garbage_is_grey_and_rubble_above_row_23_is_left_out():
    [page] = pages_of_game(new_game("dig", board=["X........."] * 20))
    assert (len(page.field), set("".join(page.field))) == (23, {".", "X"})


def test_a_wider_well_is_refused():
    with pytest.raises(ValueError, match="10 wide, and this one is 20"):
        pages_of_game(new_game("original"))
    with pytest.raises(ValueError, match="10 wide"):
        pages_of_replay(random_replay("original", 1))


def test_a_replay_with_no_piece_placed_is_its_opening():
    setup = Setup.of("sprint", queue="TIOSZJ")
    assert pages_of_replay(replay_of(setup, [Action.LEFT])) == (Page((), "#Q=[](T)IOSZJ"),)


@pytest.mark.parametrize("mode", ["marathon", "versus", "dig", "classic"])
@pytest.mark.parametrize("seed", range(3))
def test_each_page_of_a_replay_is_that_turn(mode, seed):
    replay = random_replay(mode, seed)
    pages = decode(encode(pages_of_replay(replay)))
    assert len(pages) == replay.result.pieces > 3
    for page, (before, after) in zip(pages, replay.turns(), strict=True):
        assert cells_of(page.field, FILLED) == {(x, y) for x, y in before.board.cells if y < 23}
        assert page.piece.cells == after.last_lock.piece.cells
        setup = Diagram.of_page([page]).setup("modern")
        assert setup.hold == (before.hold or "")
        assert setup.queue.startswith((before.piece.kind if before.piece else "") + before.previews)


def test_a_piece_that_locks_above_row_23_is_left_out():
    setup = Setup.of("practice", queue="I", board=["XXXXXXXXX."] * 20)
    [page] = decode(encode(pages_of_replay(replay_of(setup, [Action.ROTATE, Action.HARD_DROP]))))
    assert (len(page.field), page.piece) == (20, None)


def test_a_replay_takes_a_few_characters_a_piece():
    row = [[Action.TO_LEFT_WALL], [Action.LEFT] * 2, [], [Action.RIGHT] * 2, [Action.TO_RIGHT_WALL]]
    actions = [action for keys in row * 75 for action in (*keys, Action.HARD_DROP)]
    replay = replay_of(Setup.of("marathon", 1, queue="O" * 400), actions, every=0)
    text = encode(pages_of_replay(replay))
    assert (replay.result.lines, len(decode(text))) == (150, 375)
    assert len(text) < 5 * 375

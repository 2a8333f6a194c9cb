"""What holds in every rule set, whatever is pressed and when."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.positions import MS, until
from tetris_tui import Action, Attack, Handling, new_game, next_due, reduce
from tetris_tui.engine.actions import Charge
from tetris_tui.engine.dealing import next_piece
from tetris_tui.engine.reducer import unfold
from tetris_tui.engine.rng import Rng

MOVES = [
    *(action for action in Action if action not in (Action.WIN, Action.RESIGN)),
    *(Handling(), Handling(0, 0, 0), Handling(40, 0, 1), Handling(100, 10, 40)),
    *(Handling(60, 0, 20, 30, True), Handling(100, 20, 0, 150), Charge(-1, 50)),
    Attack(2),
]
GAMES = {
    "original": ("original", {"tick": 100}),
    "marathon": ("marathon", {}),
    "fastest marathon": ("marathon", {"level": 20}),
    "versus": ("versus", {}),
    "dig": ("dig", {}),
    "practice": ("practice", {}),
    "classic": ("classic", {}),
    "fastest classic": ("classic", {"level": 19}),
    "league sprint": ("sprint", {"rules": "league"}),
    "league versus": ("versus", {"rules": "league"}),
    "league survival": ("survival", {"rules": "league"}),
}
every_game = pytest.mark.parametrize("name", GAMES)
any_seed = given(seed=st.integers(0, 2**64 - 1))
few = settings(max_examples=12)


def start(name, seed):
    """Start a game with a shaft under the spawn, so that play at random clears rows."""
    mode, options = GAMES[name]
    row = "XXXXXXXXX..XXXXXXXXX" if mode == "original" else "XXXX..XXXX"
    return new_game(mode, seed=seed, queue="O", board=[row] * 4, **options)


def timed_moves(seed):
    random, now = Random(seed), 0
    for _ in range(120):
        now += random.randrange(random.choice([1, 20 * MS, 200 * MS, 900 * MS]))
        yield now, random.choice(MOVES)


def play(game, moves):
    for at, move in moves:
        game = reduce(game, move, at)
    return game


def deal_pieces(game):
    """List the kinds of the next 30 pieces."""
    kinds = []
    for _ in range(30):
        game = next_piece(game)
        kinds.append(game.piece.kind)
    return kinds


@every_game
@few
@any_seed
def test_cells_are_conserved(name, seed):
    before = start(name, seed)
    width = before.board.width
    for _, game in unfold(before, timed_moves(seed)):
        locks = game.tally.pieces - before.tally.pieces
        assert locks in (0, 1)
        overlap = len(game.last_lock.piece.cells & before.board.cells) if locks else 0
        if game.rules.name in ("modern", "league"):
            assert not overlap
            assert game.piece is None or game.board.fits(game.piece)
        assert len(game.board.cells) - len(before.board.cells) == (
            4 * locks
            - overlap
            + (width - 1) * (game.tally.risen - before.tally.risen)
            - width * (game.lines - before.lines)
        )
        assert game.is_over or not overlap
        assert game.score >= before.score
        before = game


@every_game
@few
@any_seed
def test_a_seed_fixes_the_game(name, seed):
    first, second = (play(start(name, seed), timed_moves(seed)) for _ in range(2))
    assert first == second
    assert deal_pieces(start(name, seed)) != deal_pieces(start(name, seed ^ 1))


@pytest.mark.parametrize("rules", ["modern", "league"])
@few
@any_seed
def test_a_seed_fixes_the_holes_in_garbage(rules, seed):
    def holes_of_attacks(seed):
        game = play(new_game("versus", seed=seed, rules=rules), [(0, Attack(1))] * 12)
        return [batch.hole for batch in game.incoming]

    def rows_to_dig(seed):
        return new_game("dig", seed=seed, rules=rules).board.rows

    for garbage in (holes_of_attacks, rows_to_dig):
        assert garbage(seed) == garbage(seed) != garbage(seed ^ 1)


@every_game
@few
@any_seed
def test_time_in_one_step_or_many_gives_the_same_game(name, seed):
    random = Random(seed)
    at_once = in_bits = by_events = start(name, seed)
    for at, move in timed_moves(seed):
        if at_once.is_over:
            break
        for time in sorted(random.randint(in_bits.now, at) for _ in range(3)):
            in_bits = until(in_bits, time)
        *_, (_, by_events) = unfold(by_events, [(at, move)])
        at_once, in_bits = reduce(at_once, move, at), reduce(in_bits, move, at)
        assert at_once == in_bits == by_events
        assert next_due(at_once) is None or next_due(at_once) > at


def test_the_generator_gives_the_published_splitmix64_numbers():
    chance, drawn = Rng(1234567), []
    for _ in range(3):
        number, chance = chance.below(2**64)
        drawn.append(number)
    assert drawn == [6457827717110365317, 3203168211198807973, 9817491932198370423]

"""Seeded positions of every sort, with the options to search them by."""

import random
from dataclasses import fields, replace
from functools import cache

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Goal, IncomingGarbage
from tetris_tui.engine.spins import Spins
from tetris_tui.rules.classic import CLASSIC
from tetris_tui.rules.league import LEAGUE, MultiplierAttack
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.original import ORIGINAL
from tetris_tui.rules.setup import new_game
from tetris_tui.search.analysis import Budget, KnownGarbage, analyse
from tetris_tui.search.placements import legal_placements
from tetris_tui.search.weights import BY_AIM, Weights, versus_weights

RULE_SETS = {
    "modern": MODERN,
    "league": LEAGUE,
    # Rules that a TETR.IO room can choose.
    "custom": replace(
        LEAGUE,
        spins=Spins(by_corners="TSZJL", by_being_stuck=True),
        scoring=replace(LEAGUE.scoring, perfect_links=2),
        attack=replace(
            LEAGUE.attack, volleys=MultiplierAttack(is_chaining=True), garbage_a_piece=3
        ),
    ),
    # These two have their own shapes and turns, and no hold. The bot does not play them, so they
    # are given a way of locking that it does play, and previews to search.
    "classic": replace(
        CLASSIC, pad=None, locking=MODERN.locking, dealing=replace(CLASSIC.dealing, previews=3)
    ),
    "original": replace(
        ORIGINAL, locking=MODERN.locking, dealing=replace(ORIGINAL.dealing, previews=3)
    ),
}
WIDTHS = range(4, 21)
_START = new_game("practice", seed=0)


@cache
def rules_of_width(name, width):
    rules = RULE_SETS[name]
    spawn = (rules.dealing.spawn[0] + (width - rules.width) // 2, rules.dealing.spawn[1])
    return replace(rules, width=width, dealing=replace(rules.dealing, spawn=spawn))


@cache
def random_weights(seed):
    """Give every feature some worth, so that a wrong count of any changes the answer."""
    chance = random.Random(seed)
    names = [field.name for field in fields(Weights) if field.type is int]
    return Weights(**{name: chance.choice((-1, 1)) * chance.randint(1, 300) for name in names})


def random_rows(chance, rules):
    """Draw garbage, with a rough stack on it that has holes, overhangs and nearly full rows."""
    width = rules.width
    top = chance.choice((0, 2, 4, 4, 8, 8, rules.visible_height - 2, rules.height))
    rows = []
    hole = chance.randrange(width)
    for _ in range(chance.choice((0, 0, 1, 3, 6))):
        if chance.random() < 0.5:
            hole = chance.randrange(width)
        rows.append("G" * hole + "." + "G" * (width - hole - 1))
    heights = [max(0, top - chance.choice((0, 0, 0, 1, 1, 2, 3, 5))) for _ in range(width)]
    if top > rules.visible_height:  # leave room for the piece
        middle = rules.dealing.spawn[0]
        for x in range(max(0, middle - 2), min(width, middle + 3)):
            heights[x] = chance.randrange(12)
    holiness = chance.choice((0, 0.05, 0.2))
    for y in range(top):
        is_filled = [y < height and chance.random() >= holiness for height in heights]
        if all(is_filled) and chance.random() < 0.97:  # a given board can have full rows
            is_filled[hole] = False
        rows.append("".join("X" if filled else "." for filled in is_filled))
    return rows[: rules.height]


def random_game(chance, name, width):
    rules = rules_of_width(name, width)
    while True:
        board = Board(width, rules.height).with_rows(random_rows(chance, rules))
        piece = rules.new_piece(chance.choice(rules.kinds))
        if board.fits(piece):
            break
    chain = chance.choice((0, 0, 1, 6))
    waiting = chance.choice((0, 0, 2, 9, 50))
    return replace(
        _START,
        rules=rules,
        board=board,
        piece=piece,
        queue="".join(chance.choices(rules.kinds, k=8)),
        hold=chance.choice((None, *rules.kinds)),
        hold_used=chance.random() < 0.3,
        streak=chance.choice((0, 0, 3)),
        back_to_back=chain > 0,
        back_to_back_count=max(0, chain - 1),
        incoming=(IncomingGarbage(waiting, 0, 0),) if waiting else (),
        goal=chance.choice((Goal(), Goal(), Goal(lines=2), Goal(garbage=2))),
    )


def random_search(seed, name, most_nodes):
    """Return the arguments and the options for one call of `analyse`."""
    chance = random.Random(f"{name} {seed}")
    game = random_game(chance, name, chance.choice((10, chance.choice(WIDTHS))))
    width = game.rules.width
    all_weights = (versus_weights(game.rules), *BY_AIM.values(), *map(random_weights, range(3)))
    weights = chance.choice((all_weights[0], all_weights[-1], chance.choice(all_weights)))
    budget = Budget(chance.randint(1, 6), chance.randrange(most_nodes))
    heavy = chance.random() < 0.25
    moves = legal_placements(game, heavy=heavy)
    options = {"heavy": heavy, "moves": chance.sample(moves, min(len(moves), most_nodes // 8))}
    if chance.random() < 0.2:
        options["kept_well"] = chance.sample(range(width), 2)
    if chance.random() < 0.25:
        options["garbage"] = [
            KnownGarbage(chance.randint(1, 9), chance.randrange(width), chance.randrange(4))
            for _ in range(chance.randrange(4))
        ]
    if chance.random() < 0.15:
        first = options["moves"][:1]
        (line,) = analyse(game, random_weights(9), Budget(6, 0), moves=first, heavy=heavy)
        options["always_try"] = line.placements[1:]
    return (game, weights, budget), options

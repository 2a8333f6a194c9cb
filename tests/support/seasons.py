"""Seasons whose counts are made up, stored as if they had been imported."""

import random

from tests.support.outside import as_file, ttrm
from tests.support.sessions import new_player
from tetris_tui.coach.insights.examples import Example, SkillName, write_examples
from tetris_tui.coach.insights.season import SummedGame
from tetris_tui.coach.insights.summary import (
    Death,
    GameSummary,
    RoundCounts,
    SideSummary,
    write_summary,
)
from tetris_tui.coach.review import JUDGE_VERSION
from tetris_tui.engine.actions import SECOND
from tetris_tui.storage import places
from tetris_tui.storage.database import Database
from tetris_tui.storage.imports import pack_file

_NOON = 1_700_049_600
_GARBAGE_ROW = "GGGGGGG.GG"
_STACK = ("GGGG.GGGGG", "JJJS.ZZLLL", "OOS...ZZIL", "OOSS......")
_T_ON_TOP = ((7, 3), (8, 3), (9, 3), (8, 4))
_T_IN_THE_SLOT = ((3, 2), (4, 2), (5, 2), (4, 1))


def make_counts(chance, t_rate=0.5, pps=1.5):
    """Make up a minute's counts, in which each T has that chance of being spun."""
    pieces = round(60 * pps * chance.uniform(0.9, 1.1))
    t_spins = sum(chance.random() < t_rate for _ in range(pieces // 7))
    return RoundCounts(
        rounds=1,
        time=60 * SECOND,
        pieces=pieces,
        attack=4 * t_spins + chance.randint(10, 20),
        dug=chance.randint(8, 14),
        pieces_over_garbage=50,
        early_pieces=14,
        early_attack=chance.randint(2, 8),
        clears=20,
        difficult_clears=chance.randint(6, 10),
        t_pieces=pieces // 7,
        t_spins=t_spins,
        misdrops=chance.randint(0, 1),
        clean_rows=20,
        clean_cancelled=chance.randint(3, 9),
    )


def make_games(count, seed=1, batch=1, **mine):
    """Make up matches of two rounds for ann, who wins two in three. `mine` changes her counts."""
    chance = random.Random(seed)
    games = []
    for number in range(count):
        opponent = ("bo", "cy", "[b]di")[number % 3]
        rounds = []
        for place in range(2):
            is_won = (2 * number + place) % 3 > 0
            deaths = (None, Death.SPIKE) if is_won else (Death.PRESSURE, None)
            opener = ("TKI-3 (flat top)", "DT Cannon", "")[number % 4 % 3]
            wells = tuple(chance.randint(0, 3 + column) for column in range(10))
            own = SideSummary("ann", make_counts(chance, **mine), deaths[0], opener, wells)
            other = SideSummary(opponent, make_counts(chance), deaths[1], "", wells[::-1])
            rounds.append((own, other) if place == 0 else (other, own))
        summary = GameSummary(1, "TETR.IO versus", ["ann", opponent], rounds)
        played_at = _NOON + (100 * batch + number) * 86_400
        games.append(SummedGame(f"game {batch} {number}", played_at, batch, summary))
    return games


def make_example(number):
    """Make up a wasted T. The number decides the garbage under it, and which way it faces."""
    garbage = [_GARBAGE_ROW] * (number * 2 % 5)
    step = -1 if number % 2 == 0 else 1
    columns = range(10)[::step]
    board = tuple(row[::step] for row in (*garbage, *_STACK))
    played, better = (
        tuple((columns[x], y + len(garbage)) for x, y in cells)
        for cells in (_T_ON_TOP, _T_IN_THE_SLOT)
    )
    return Example(
        SkillName.T_SPINS, 1, "A T-spin double was ready.", 3, board, "T", played, better
    )


def store_games(games, is_reviewed=True):
    """Store games, each with the file of `ttrm()` and an example."""
    file = pack_file(as_file(ttrm()))
    rows = []
    for number, game in enumerate(games):
        examples = write_examples([make_example(number)])
        summary = write_summary(game.summary)
        rows.append((game.id, game.batch, game.played_at, summary, examples, file))
    reviews = [
        (game.id, place, JUDGE_VERSION, write_examples([])) for game in games for place in (0, 1)
    ]

    def insert(db):
        db.executemany("INSERT INTO imports VALUES ('', ?, ?, ?, 'match.ttrm', ?, ?, ?)", rows)
        if is_reviewed:
            db.executemany(
                "INSERT INTO game_reviews VALUES ('', ?1, ?2, ?2, ?3, 84, ?4, '', '')", reviews
            )

    Database(places.database_file(), print).write(insert)


def player_with_a_season():
    """Return a player who spins few of her Ts, and is faster than her opponents."""
    store_games(make_games(12, t_rate=0.15, pps=1.8))
    return new_player()

"""`tetris-tui analyse`, and `tetris-tui bot --nodes`."""

import json
import subprocess

import pytest

from tests.support.terminal import COMMAND, invoke
from tetris_tui.formats import fumen

T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX", "XXXXXXXXX.")
T_SPIN_DOUBLE = [[3, 2], [4, 1], [4, 2], [5, 2]]


def fumen_of(comment="", board=T_SLOT):
    return fumen.encode([fumen.Page(board, comment)])


def list_moves(*arguments):
    return json.loads(invoke("analyse", *arguments, "--json").stdout)["moves"]


@pytest.mark.parametrize(
    ("arguments", "uses_hold"),
    [
        ([fumen_of("#Q=[T](O)")], True),
        ([fumen_of(), "--queue", "o", "--hold", "t"], True),
        ([fumen_of("#Q=[I](O)"), "--queue", "T", "--rules", "league"], False),
    ],
)
def test_the_pieces_come_from_the_fumen_or_from_the_flags(arguments, uses_hold):
    best, _, _ = list_moves(*arguments)
    assert best["piece"] == {"type": "T", "facing": "S", "cells": T_SPIN_DOUBLE}
    assert (best["uses_hold"], best["attack"], len(best["line"])) == (uses_hold, 4, 1)


def test_each_move_is_printed_with_its_fumen():
    lines = invoke("analyse", fumen_of(), "--queue", "OT").stdout.splitlines()
    assert len(lines) == 6
    assert lines[0].startswith("1. Hold, then T in columns 4-6, row 2: worth ")
    (page,) = fumen.decode(lines[1])
    assert (page.field, page.comment) == (T_SLOT, "#Q=[](O)T")


@pytest.mark.parametrize("rules", ["modern", "league"])
def test_a_lines_fumen_plays_its_pieces_in_turn(rules):
    for move in list_moves(fumen_of(), "--queue", "TIOSZJL", "--hold", "L", "--rules", rules):
        pages = fumen.decode(move["fumen"])
        played = [[list(cell) for cell in sorted(page.piece.cells)] for page in pages]
        assert played == [piece["cells"] for piece in move["line"]]
        assert [page.cells for page in pages[1:]] == [page.next_cells for page in pages[:-1]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["analyse", "nonsense"], "fumen"),
        (["analyse", fumen_of()], "no piece to play"),
        (["analyse", fumen_of(), "--queue", "*p7"], "one queue"),
        (["analyse", fumen_of(), "--queue", "T", "--hold", "TI"], "hold takes one piece"),
        (["analyse", fumen_of(), "--queue", "T", "--rules", "classic"], "be modern or league, not"),
        (["analyse", fumen_of(), "--queue", "T", "--rules", "zz"], "be modern or league, not"),
        (["analyse", fumen_of(), "--queue", "OX"], "'X'; choose from I, O, T, S, Z, J, L\n"),
        (["analyse", fumen_of(), "--queue", "T", "--nodes", "1000001"], "from 1 to 1000000"),
        (["analyse", fumen_of(board=("XXXXXXXXX.",) * 23), "--queue", "T"], "no room"),
        (["bot", "--headless", "--nodes", "0"], "from 1 to 1000000"),
        (["bot", "--tbp", "--nodes", "1000001"], "from 1 to 1000000"),
        (["bot", "--level", "2", "--nodes", "100"], "does not look ahead"),
    ],
)
def test_bad_input_is_refused_in_one_line(arguments, words):
    done = invoke(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_nodes_change_a_headless_game():
    def play(*flags):
        figures = json.loads(invoke("bot", "--json", "--seed", 1, "--pieces", 25, *flags).stdout)
        return figures["score"], figures["game_seconds"]

    assert play() == play("--nodes", 4000) != play("--nodes", 1)


def test_nodes_change_what_the_served_bot_suggests():
    def suggest(nodes):
        start = {"type": "start", "hold": None, "queue": list("TIOSZJ"), "combo": 0}
        start |= {"back_to_back": False, "board": [[None] * 10] * 40}
        sent = "".join(json.dumps(message) + "\n" for message in (start, {"type": "suggest"}))
        command = [COMMAND, "bot", "--tbp", "--nodes", str(nodes)]
        done = subprocess.run(command, input=sent, capture_output=True, text=True, check=True)
        return json.loads(done.stdout.splitlines()[-1])["moves"]

    assert suggest(1) != suggest(4000)

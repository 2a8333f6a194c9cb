"""`tetris-tui solve` and `tetris-tui openers`."""

import json

import pytest

from tests.support.terminal import invoke
from tetris_tui.formats import fumen

PCO = "v115@9gB8EeF8DeG8CeF8DeC8JeAgH"


def test_solve_counts_and_gives_one_solution():
    found = json.loads(invoke("solve", PCO, "--queue", "I,*p4", "--json").stdout)
    assert (found["solved"], found["total"], len(fumen.decode(found["solution"]))) == (
        711,
        840,
        4,
    )


def test_solve_says_why_there_can_be_none():
    done = invoke("solve", PCO, "--queue", "TI")
    assert (done.returncode, done.stdout) == (
        0,
        "Solved 0 of 1 (0.00%): it takes 4 pieces, and the queue has 2\n",
    )


TWO_ROWS = ("XXXXXXXX..",) * 2
FOUR_ROWS = "v115@9gF8DeF8DeF8DeF8NeAgH"


def fumen_with_comment(comment):
    return fumen.encode([fumen.Page(TWO_ROWS, comment)])


@pytest.mark.parametrize(
    ("arguments", "counts"),
    [
        (["v115@RhD8FeD8PeAgWMAyno2ANI98AQPUGB"], (96, 840)),
        ([FOUR_ROWS, "--queue", "T,*p4;I,*p4"], (1192, 1680)),
        ([fumen_with_comment("2 -p *p2 -H avoid")], (6, 42)),
        ([fumen_with_comment("2 -p *p2 -H avoid"), "--hold"], (12, 42)),
        ([fumen_with_comment("6 -p *p2{O<I}"), "--lines", "2", "--queue", "O"], (1, 1)),
        ([fumen_with_comment("-p O -d harddrop"), "--lines", "2", "--ignore-comment"], (1, 1)),
    ],
)
def test_solve_follows_the_comment_unless_a_flag_overrules_it(arguments, counts):
    found = json.loads(invoke("solve", *arguments, "--json").stdout)
    assert (found["solved"], found["total"]) == counts


@pytest.mark.parametrize("option", ["-d harddrop", "-p *p2{O<I}"])
def test_solve_names_what_it_does_not_follow_and_gives_no_rate(option):
    done = invoke("solve", fumen_with_comment(f"2 {option} -p *p2"))
    assert (done.returncode, done.stdout, option in done.stderr) == (2, "", True)


def test_openers_says_what_a_bag_builds():
    listed = json.loads(invoke("openers", "--queue", "i,l,o,s,z,j,t", "--json").stdout)
    sides = {opener["name"]: opener["sides"] for opener in listed}
    assert "as shown" in sides["TKI-3 (flat top)"]


@pytest.mark.parametrize(
    "arguments",
    [
        f"solve {PCO} --queue *!*!",
        f"solve {PCO} --queue TX",
        f"solve {PCO} --queue *p4 --lines 0",
        f"solve {PCO}",
        "solve nothing --queue T",
        "openers --queue TSZ",
        "play opener --target tki",
        "play opener --queue TSZ",
        "play pc --pieces 11",
        "play sprint --target MKO",
    ],
)
def test_bad_input_gets_one_line(arguments):
    done = invoke(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

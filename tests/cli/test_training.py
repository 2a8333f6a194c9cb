import json

import pytest

from tests.support.terminal import run
from tetris_tui.formats import fumen

PCO = "v115@9gB8EeF8DeG8CeF8DeC8JeAgH"


def test_solve_counts_and_gives_one_solution():
    found = json.loads(run("solve", PCO, "--queue", "I,*p4", "--json").stdout)
    assert (found["solved"], found["total"], len(fumen.decode(found["solution"]))) == (711, 840, 4)


def test_solve_says_why_there_can_be_none():
    done = run("solve", PCO, "--queue", "TI")
    assert (done.returncode, done.stdout) == (
        0,
        "Solved 0 of 1 (0.00%): it takes 4 pieces, and the queue has 2\n",
    )


def test_openers_says_what_a_bag_builds():
    listed = json.loads(run("openers", "--queue", "i,l,o,s,z,j,t", "--json").stdout)
    assert "as shown" in {it["name"]: it["sides"] for it in listed}["TKI-3 (flat top)"]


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
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

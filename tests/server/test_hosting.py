"""`tetris-tui host`, beside a running server."""

import asyncio

import pytest

from tests.support.ssh import new_key
from tests.support.terminal import run


@pytest.fixture
def host(hosting):
    async def host(*arguments):
        return await asyncio.to_thread(run, "host", *arguments, "--data-dir", hosting.folder)

    return host


async def test_a_ban_ends_the_visit_and_holds_until_it_is_lifted(hosting, host):
    key = new_key()
    visit, guest = await hosting.visit("ann", key), await hosting.visit("bo")
    await guest.until("Marathon")
    while "bo~guest" not in (listed := (await host("players")).stdout):
        await asyncio.sleep(0.2)
    assert f"{key.get_fingerprint()}  here 127.0.0.1" in listed
    await host("ban", "ANN")
    for each in (visit, await hosting.visit("other", key)):
        assert (await each.status(), "banned" in each.text) == (1, True)
    await host("unban", key.get_fingerprint())
    assert await (await hosting.visit("ann", key)).until("Marathon")


async def test_a_score_is_removed_and_the_next_best_takes_its_place(hosting, host):
    visit = await hosting.visit("ann", new_key(), "marathon")
    for result in ("PERSONAL BEST", "Your #2|PERSONAL BEST"):
        await visit.until("NEXT")
        visit.send(" " * 25)
        await visit.until(lambda result=result: any(it in visit.text for it in result.split("|")))
        visit.send("\r")
    best = (await host("scores")).stdout.splitlines()[1].split()[0]
    assert (await host("remove-score", best)).returncode == 0
    assert (await host("scores", "marathon")).stdout.splitlines()[1].split()[0] == str(
        3 - int(best)
    )


@pytest.mark.parametrize("arguments", ["ban nobody", "remove-score 7", "scores chess"])
async def test_bad_input_gets_one_line(hosting, host, arguments):
    assert (await host("players")).returncode == 1  # there is no database yet
    await (await hosting.visit("ann", new_key())).until("Marathon")
    done = await host(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

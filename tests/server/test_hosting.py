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
    for banned in (visit, await hosting.visit("other", key)):
        assert await banned.status() == 1
        assert "banned" in banned.text
    await host("unban", key.get_fingerprint())
    assert await (await hosting.visit("ann", key)).until("Marathon")


async def test_a_score_is_removed_and_the_next_best_takes_its_place(hosting, host):
    visit = await hosting.visit("ann", new_key(), "marathon")
    for _ in range(2):
        await visit.until("NEXT")
        visit.send(" " * 25)
        await visit.until(lambda: "PERSONAL BEST" in visit.text or "Your #2" in visit.text)
        visit.send("\r")

    async def best_id(*arguments):
        _heading, first_row, *_ = (await host("scores", *arguments)).stdout.splitlines()
        return first_row.split()[0]

    best = await best_id()
    assert (await host("remove-score", best)).returncode == 0
    assert {best, await best_id("marathon")} == {"1", "2"}


@pytest.mark.parametrize("arguments", ["ban nobody", "remove-score 7", "scores chess"])
async def test_bad_input_gets_one_line(hosting, host, arguments):
    assert (await host("players")).returncode == 1  # there is no database yet
    await (await hosting.visit("ann", new_key())).until("Marathon")
    done = await host(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

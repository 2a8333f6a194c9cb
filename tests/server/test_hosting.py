"""`tetris-tui host`, beside a running server."""

import pytest

from tests.support.ssh import new_key
from tests.support.terminal import invoke


@pytest.fixture
def host(hosting, monkeypatch):
    """Give a function that runs `tetris-tui host` on the server's folder."""
    monkeypatch.setattr("tetris_tui.server.host_commands._POLL_SECONDS", 0.05)

    def host(*arguments):
        return invoke("host", *arguments, "--data-dir", hosting.folder)

    return host


async def test_a_ban_ends_the_visit_and_holds_until_it_is_lifted(hosting, host):
    key = new_key()
    visit, guest = await hosting.visit("ann", key), await hosting.visit("bo")
    await guest.until("Marathon")
    await guest.until(lambda: host("players").stdout.count("here") == 2)
    listed = host("players").stdout
    assert "bo~guest" in listed
    assert f"{key.get_fingerprint()}  here 127.0.0.1" in listed
    host("ban", "ANN")
    for banned in (visit, await hosting.visit("other", key)):
        assert await banned.status() == 1
        assert "banned" in banned.text
    host("unban", key.get_fingerprint())
    assert await (await hosting.visit("ann", key)).until("Marathon")


async def test_a_score_is_removed_and_the_next_best_takes_its_place(hosting, host):
    visit = await hosting.visit("ann", new_key(), "marathon")
    for _ in range(2):
        await visit.until("NEXT")
        visit.send(" " * 25)
        await visit.until(lambda: "PERSONAL BEST" in visit.text or "Your #2" in visit.text)
        visit.send("\r")

    def best_id(*arguments):
        _heading, first_row, *_ = host("scores", *arguments).stdout.splitlines()
        return first_row.split()[0]

    best = best_id()
    assert "ann, Marathon" in host("remove-score", best).stdout
    assert {best, best_id("marathon")} == {"1", "2"}
    assert "ann, Marathon" in host("restore-score", best).stdout
    assert best_id() == best


async def test_a_guest_is_removed_and_kept_out_by_address(hosting, host):
    guest, with_key = await hosting.visit("bo"), await hosting.visit("ann", new_key())
    await guest.until(lambda: host("players").stdout.count("here") == 2)
    assert "host unban guests@127.0.0.1" in host("ban", "bo~guest").stdout
    for banned in (guest, await hosting.visit("other")):
        assert await banned.status() == 1
        assert "banned guests from your address" in banned.text
    assert await with_key.until(lambda: hosting.names == ["ann"])
    host("unban", "guests@127.0.0.1")
    assert await (await hosting.visit("bo")).until("Marathon")


@pytest.mark.parametrize(
    "arguments", ["ban nobody", "remove-score 7", "restore-score 7", "scores chess"]
)
async def test_bad_input_gets_one_line(hosting, host, arguments):
    assert host("players").returncode == 1  # there is no database yet
    await (await hosting.visit("ann", new_key())).until("Marathon")
    done = host(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

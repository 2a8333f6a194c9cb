import re

import asyncssh
import pytest

from tests.support.ssh import connect, new_key
from tests.support.terminal import DOWN
from tetris_tui.server.names import cleaned, free_name


async def name_of(hosting, visit):
    await visit.until("Marathon")
    return hosting.names[-1]


async def test_a_name_belongs_to_the_first_key_that_takes_it(hosting):
    key = new_key()
    assert await name_of(hosting, await hosting.visit("ann", key)) == "ann"
    await hosting.stop()
    other = await hosting.visit("ANN", new_key())
    await other.until("That name is taken, so you play as ANN-2")
    assert await name_of(hosting, await hosting.visit("whoever", key)) == "ann"


async def test_someone_with_no_key_is_a_guest_with_no_password(hosting):
    assert await (await hosting.visit("ann")).until("You play as ann~guest")


async def test_a_key_that_is_offered_but_not_proved_is_not_believed(hosting):
    key = new_key()
    await (await hosting.visit("ann", key)).until("Marathon")

    class Offerer(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

    (pair,) = asyncssh.load_keypairs([new_key()])
    pair.public_data = key.public_data  # ann's public key, with another's signature
    async with await connect(hosting.port, "ann", pair, client_factory=Offerer) as connection:
        process = await connection.create_process(term_type="xterm")
        await process.stdout.readuntil("Marathon")
        assert hosting.names[-1] == "ann~guest"


@pytest.mark.parametrize(
    ("login", "name"),
    [("\x1b[2Jann\n", "2Jann"), ("[/b]\u202eann", "bann"), ("x" * 5000, "x" * 16), ("", "player")],
    ids=["escape", "markup", "long", "empty"],
)
async def test_an_odd_name_is_cleaned_and_gets_in(hosting, monkeypatch, caplog, login, name):
    caplog.set_level("INFO", "tetris_tui.server")
    monkeypatch.setattr("asyncssh.connection.saslprep", lambda text: text if text != "-" else login)
    visit = await hosting.visit("-", new_key())
    await visit.until(f"you play as {name}.")
    (line,) = (it.message for it in caplog.records if it.name == "tetris_tui.server")
    assert line.isprintable()
    assert f": {name} (SHA256:" in line


def test_no_name_passes_for_a_bot_a_guest_or_nobody():
    assert free_name("Bot 10", lambda _: False) == "Bot_10"
    assert cleaned("ann~guest") == "annguest"
    assert cleaned("\u3164\u200b") == "player"
    assert free_name("a" * 16, lambda name: "-" not in name) == "a" * 14 + "-2"


async def test_settings_records_and_a_dropped_game_are_kept_for_a_key(hosting):
    key = new_key()
    visit = await hosting.visit("ann", key, "marathon")
    await visit.until("NEXT")
    visit.send(" " * 25)
    await visit.until("PERSONAL BEST")
    visit.send("\r ps" + DOWN * 12 + "\r")
    await visit.until(lambda: re.search("Ghost .* off", visit.text))
    await hosting.stop()

    again, stranger = await hosting.visit("ann", key), await hosting.visit("bo", new_key())
    await again.until("Continue")
    await again.click("Records")
    await again.until("1 game,")
    again.send("q")
    await again.click("Settings")
    await again.until(lambda: re.search("Ghost .* off", again.text))
    await stranger.click("Records")
    await stranger.until("No games yet")


async def test_a_new_name_reaches_the_lobby_and_the_keys_other_connection(hosting):
    key = new_key()
    visit, other = [await hosting.visit("ann", key) for _ in range(2)]
    await other.until("Marathon")
    await visit.click("Settings")
    await visit.click("ann ")
    visit.send("\x05ie\r")
    assert await visit.until(lambda: hosting.names == ["annie", "annie"])


async def test_a_private_server_lets_in_its_keys_and_no_guests(hosting, tmp_path):
    key, listed = new_key(), tmp_path / "authorized_keys"
    listed.write_bytes(key.export_public_key())
    await hosting.start(authorized_keys=listed)
    await (await hosting.visit("ann", key)).until("Marathon")
    for stranger in (new_key(), None):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(hosting.port, "bo", stranger)

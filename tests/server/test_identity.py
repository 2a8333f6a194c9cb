"""A player's identity: keys, guests, names, and what is kept for an account."""

import asyncio
import re
import sqlite3
from contextlib import closing

import asyncssh
import pytest

from tests.support.ssh import connect, new_key
from tests.support.terminal import DOWN
from tetris_tui.online.commands import Browse, Mute, Say
from tetris_tui.online.views import LobbyView
from tetris_tui.server.names import clean_name, free_name, lookalike_test
from tetris_tui.settings.values import Settings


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
    await visit.until("That name is too long or odd")
    assert hosting.names == [name]
    (line,) = (record.message for record in caplog.records if record.name == "tetris_tui.server")
    assert line.isprintable()
    assert f": {name} (SHA256:" in line


def test_no_name_passes_for_a_bot_a_guest_or_nobody():
    assert free_name("Bot 10", lambda _: False) == "Bot_10"
    assert clean_name("ann~guest") == "annguest"
    assert clean_name("\u3164\u200b") == "player"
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


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("\u0430nn", "ann"),
        ("ANN", "ann"),
        ("Ian", "lan"),
        ("marn", "mam"),
        ("bob0", "bobO"),
        ("a_b", "a b"),
    ],
)
def test_names_that_look_alike_are_one(new, known):
    looks_alike = lookalike_test([known])
    assert looks_alike(new)
    assert not looks_alike(f"{new}e")


def test_a_name_keeps_its_vowel_signs_and_they_tell_it_from_others():
    assert clean_name("नमस्ते สวัสดี") == "नमस्ते สวัสดี"
    assert free_name("राम", lookalike_test(["रमा", "रम"])) == "राम"
    assert free_name("राम", lookalike_test(["राम"])) == "राम-2"


@pytest.mark.parametrize("mark", ["\u0331", "\u0e3a", "\u093c", "\ufe0f", "\u034f"])
def test_a_stray_mark_does_not_disguise_a_name(mark):
    assert free_name(f"max{mark}", lookalike_test(["max"])).endswith("-2")


async def test_a_new_name_that_only_looks_like_anothers_is_refused(hosting):
    await (await hosting.visit("ann", new_key())).until("Marathon")
    await (await hosting.visit("\u0430nn", new_key())).until("That name is taken")
    await (await hosting.visit("bo", new_key())).until("Marathon")
    bo = hosting.server_state.players[-1]
    await bo.change_settings(bo.settings.with_value("name", "\u0430nn"))
    assert hosting.names == ["ann", "\u0430nn-2", "bo"]


async def test_two_connections_keep_each_others_settings(hosting):
    key = new_key()
    for _ in range(2):
        await (await hosting.visit("ann", key)).until("Marathon")
    first, second = hosting.server_state.players
    await first.change_settings(first.settings.with_value("das_ms", 90))
    await second.change_settings(second.settings.with_value("arr_ms", 5))
    await (await hosting.visit("ann", key)).until("Marathon")
    assert hosting.server_state.players[-1].settings == Settings(das_ms=90, arr_ms=5)


async def test_a_pasted_config_brings_handling_and_keys_but_no_name(hosting):
    visit = await hosting.visit("ann", new_key())
    await visit.click("Settings")
    await visit.until("Paste your config.toml")
    config = '[handling]\rdas_ms = 83\rwhat = 1\r[player]\rname = "x"\r[keys]\rhold = ["v"]\r'
    visit.send(f"\x1b[200~{config}\x1b[201~")
    await visit.until("Left out: line 3")
    visit.send("y")
    await visit.until(lambda: re.search("DAS +83", visit.text))
    (ann,) = hosting.server_state.players
    assert (ann.name, ann.settings.keys["hold"]) == ("ann", ("v",))


async def test_a_second_key_joins_an_account_with_its_games(hosting):
    second = new_key()
    home = await hosting.in_lobby("ann", new_key())
    work = await hosting.visit("x", second, "marathon")
    await work.until("NEXT")
    work.send(" " * 25)
    await work.until("PERSONAL BEST")
    work.send("q")
    await work.click("Lobby")
    for visit in (home, work):
        await visit.click("Your profile")
    await home.click("Get a code")
    await home.until("ten minutes")
    await work.click("Enter a code")
    await work.until("Join an account")
    work.send(re.search("[A-Z]{4}-[A-Z]{4}", home.text)[0].lower() + "\r")
    await work.until("Become ann?")
    assert hosting.names == ["ann", "x"]
    work.send("y")
    await work.until(lambda: hosting.names == ["ann", "ann"])
    await hosting.stop()
    again = await hosting.visit("x", second)
    await again.click("Records")
    await again.until("1 game,")
    assert hosting.names == ["ann"]


async def test_a_locked_database_delays_a_known_key_and_does_not_rename_it(hosting, monkeypatch):
    monkeypatch.setattr("tetris_tui.storage.database._BUSY_WAIT", 0.05)
    key = new_key()
    await (await hosting.visit("ann", key)).until("Marathon")
    with closing(sqlite3.connect(hosting.server_state.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        visit = await hosting.visit("root", key)
        await asyncio.sleep(0.5)
    await visit.until("Marathon")
    assert hosting.names == ["ann", "ann"]


async def test_a_mute_outlasts_the_connection_and_the_server(hosting):
    keys = {"ann": new_key(), "bo": new_key()}
    for is_first_visit in (True, False):
        for name, key in keys.items():
            await (await hosting.visit(name, key)).until("Marathon")
        ann, bo = hosting.server_state.players
        if is_first_visit:
            ann.lobby.send(Mute("bo"))
        bo.lobby.send(Say("psst"))
        assert (await ann.lobby.ask(Browse(True), LobbyView)).chat == ()
        await hosting.stop()

"""Joining a real server over SSH: keys, known hosts, versions, and the screens on the way."""

import asyncio
import json
import shutil
import subprocess

import pytest

from tests.support.relay import Relay
from tests.support.sessions import eventually, new_player
from tests.support.ssh import connect, new_key
from tests.support.terminal import invoke
from tests.ui.driving import running
from tetris_tui.online import commands, views
from tetris_tui.online.joining import servers
from tetris_tui.online.joining.player import JoinedPlayer
from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.online.protocol.limits import SUBSYSTEM
from tetris_tui.play.player import LocalPlayer
from tetris_tui.storage import places
from tetris_tui.ui.destinations import ToOnline
from tetris_tui.ui.messages import Go


@pytest.fixture
def dot_ssh(home):
    (home / ".ssh").mkdir()
    return home / ".ssh"


@pytest.fixture
async def join(hosting):
    """Give a function that joins the server. Its `asked` lists the fingerprints asked about."""
    await hosting.start()
    players = []

    async def join(name="ann", identity=None, trusts=True, passphrase=None, port=hosting.port):
        async def ask_trust(fingerprint):
            join.asked.append(fingerprint)
            return trusts

        async def ask_passphrase(path, unlock):
            if passphrase:
                unlock(passphrase)
            return bool(passphrase)

        address = ServerAddress("127.0.0.1", port, name, identity)
        players.append(await JoinedPlayer.join(new_player(), address, ask_trust, ask_passphrase))
        return players[-1]

    join.asked = []
    yield join
    for player in players:
        await player.leave()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def known_hosts_line(port, key):
    return f"[127.0.0.1]:{port} {key.export_public_key().decode()}"


async def test_a_player_with_no_key_gets_one_and_is_asked_once_about_the_server(
    hosting, join, home
):
    first = await join("ann")
    again = await join("somebody")
    assert first.name == again.name == "ann"
    assert join.asked == [hosting.host.key.get_fingerprint()]
    assert (places.data_dir() / "id_ed25519").stat().st_mode & 0o077 == 0
    assert not (home / ".ssh").exists()
    assert [address.name for address in servers.remembered()] == ["somebody", "ann"]


async def test_it_is_the_same_account_as_ssh_with_that_key(hosting, join, dot_ssh):
    key = new_key()
    key.write_private_key(dot_ssh / "id_ed25519")
    sshd_line = f"127.0.0.1 {new_key().export_public_key().decode()}"
    lines = ["damaged\n", sshd_line, known_hosts_line(hosting.port, hosting.host.key)]
    (dot_ssh / "known_hosts").write_text("".join(lines))
    before = contents(dot_ssh)
    await (await hosting.visit("zoe", key)).until("Marathon")
    assert (await join("ann")).name == "zoe"
    assert join.asked == []
    assert contents(dot_ssh) == before


async def test_the_same_machines_sshd_is_not_taken_for_a_changed_key(join, dot_ssh):
    (dot_ssh / "known_hosts").write_text(f"127.0.0.1 {new_key().export_public_key().decode()}")
    assert (await join()).is_online


@pytest.mark.parametrize("trouble", ["has changed", "revoked", "not trusted"])
async def test_a_server_that_is_not_trusted_is_never_logged_in_to(hosting, join, dot_ssh, trouble):
    lines = {
        "has changed": known_hosts_line(hosting.port, new_key()),
        "revoked": f"@revoked {known_hosts_line(hosting.port, hosting.host.key)}",
        "not trusted": "",
    }
    (dot_ssh / "known_hosts").write_text(lines[trouble])
    with pytest.raises(ValueError, match=trouble):
        await join(trusts=trouble != "not trusted")
    assert hosting.names == []
    assert servers.remembered() == []
    assert not (places.data_dir() / "known_hosts").exists()


async def test_a_locked_key_is_asked_about_and_never_passed_over(hosting, join, dot_ssh):
    key = new_key()
    key.write_private_key(dot_ssh / "id_ecdsa", "pkcs8-pem", passphrase="secret")
    new_key().write_private_key(dot_ssh / "id_ed25519")
    with pytest.raises(ValueError, match="stays locked"):
        await join()
    with pytest.raises(ValueError, match="does not open"):
        await join(passphrase="wrong")
    await join(passphrase="secret")
    assert hosting.server_state.players[0].fingerprint == key.get_fingerprint()


@pytest.mark.skipif(not shutil.which("ssh-agent"), reason="needs OpenSSH")
async def test_the_agent_comes_before_the_files_and_a_named_key_before_both(
    hosting, join, dot_ssh, home, monkeypatch
):
    keys = {name: new_key() for name in ("in_agent", "named", "id_ed25519")}
    for name, key in keys.items():
        (dot_ssh / name).touch(mode=0o600)
        key.write_private_key(dot_ssh / name)
    monkeypatch.setenv("SSH_AUTH_SOCK", str(home / "agent"))
    with subprocess.Popen(["ssh-agent", "-Da", home / "agent"], stdout=subprocess.PIPE) as agent:
        try:
            agent.stdout.readline()  # its socket exists a moment before it listens
            subprocess.run(["ssh-add", "-q", dot_ssh / "in_agent"], check=True)
            await join()
            await join(identity=dot_ssh / "named")
        finally:
            agent.terminate()
    fingerprints = [player.fingerprint for player in hosting.server_state.players]
    assert fingerprints == [keys[name].get_fingerprint() for name in ("in_agent", "named")]


async def first_answer(hosting, data, key=None):
    async with await connect(hosting.port, key=key or new_key()) as connection:
        writer, reader, _ = await connection.open_session(subsystem=SUBSYSTEM)
        writer.write(f"{data}\n")
        return json.loads(await reader.readline())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('["Hello",{"version":0,"rules":1}]', "Update your tetris-tui"),
        ('["Hello",{"version":2,"news":[1]}]', "The host has to update"),
        ('["Hello",{"version":1,"rules":2}]', "The host has to update"),
        ('["Hello",{"version":1,"rules":1,"token":"guess"}]', "was lost"),
        ('["QuickMatch",{}]', "before the server's Welcome"),
        ("ls", "not a message"),
    ],
)
async def test_a_client_that_cannot_be_served_is_told_why(hosting, join, line, words):
    kind, fields = await first_answer(hosting, line)
    assert kind == "Goodbye"
    assert words in fields["reason"]


async def test_a_session_cannot_be_taken_up_with_another_key(hosting, join):
    ann = await join()
    hello = {"version": 1, "rules": 1, "token": ann.server._token}
    kind, _ = await first_answer(hosting, json.dumps(["Hello", hello]))
    assert kind == "Goodbye"
    assert await ann.lobby.ask(commands.AskDaily(), views.Daily)


async def test_a_broken_connection_is_made_again_and_the_room_is_kept(hosting, join):
    relay = await Relay(hosting.port, round_trip=0.01, jitter=0).start()
    ann = await join(port=relay.port)
    room = await ann.lobby.ask(commands.OpenRoom("Fun"), views.RoomView)
    relay.cut()
    assert await ann.lobby.ask(commands.JoinRoom(room.code), views.RoomView) == room
    assert hosting.names == ["ann"]
    await ann.leave()
    await eventually(lambda: not hosting.names)
    relay.close()


async def test_a_ban_holds_for_a_joined_player(hosting, join, monkeypatch):
    ann = await join()
    invoke("host", "ban", "ann", "--data-dir", hosting.folder)
    assert "banned" in await ann.server.ended
    with pytest.raises(ValueError, match="banned"):
        await join()


async def test_a_player_on_a_server_cannot_join_anything(hosting, join):
    visit = await hosting.visit()
    await visit.until("Lobby")
    assert "Join a server" not in visit.text
    (guest,) = hosting.server_state.players
    with pytest.raises(ValueError, match="your own machine"):
        await JoinedPlayer.join(guest, ServerAddress("127.0.0.1", hosting.port), None, None)


async def test_from_the_menu_to_a_match_against_plain_ssh_and_home_again(hosting):
    bo = await hosting.in_lobby("bo", new_key())
    async with running(Go(ToOnline()), LocalPlayer()) as ui:
        await ui.press("enter")
        ui.app.screen.query_one("Input").value = f"ann@127.0.0.1:{hosting.port}"
        await ui.press("enter")
        await ui.until(hosting.host.key.get_fingerprint())
        await ui.press("y")
        await ui.until("2 players here")
        await bo.click("Quick match")
        await ui.press("enter")
        await ui.until(lambda: ui.app.session and ui.app.game.now > 0)
        await ui.press("space")
        await bo.until(lambda: bo.seconds)
        bo.send(" ")
        await ui.until(lambda: ui.app.session.state.opponents[0].game.tally.pieces == 1)
        bo.drop()
        await ui.until("YOU WIN")

        await ui.press("q")
        await ui.until("LOBBY")
        await ui.press("q")
        await ui.until("Marathon")
        ui.app.screen.query_one("MenuList").point_at("lobby")
        await ui.press("delete")
        await ui.click("Join a server")
        await ui.until(f"ann@127.0.0.1:{hosting.port}")
        await eventually(lambda: not hosting.names)


async def test_a_solo_game_is_saved_at_home_when_the_server_goes(hosting, terminal):
    await hosting.start()
    game = terminal("join", f"ann@127.0.0.1:{hosting.port}", "marathon", "--accept-new")
    await asyncio.to_thread(game.until, "SCORE")
    game.send(" ")
    await asyncio.to_thread(game.until, lambda: game.figure("SCORE") not in (None, "0"))
    await hosting.stop()
    await asyncio.to_thread(game.until, lambda: "Continue" in game.text and "shutting" in game.text)

    refused = terminal("join", f"127.0.0.1:{hosting.port}")
    assert refused.status() == 1
    assert "connection refused" in refused.text


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Example.org", ("example.org", 2222, "")),
        (" a@b@host:22 ", ("host", 22, "a@b")),
        ("ssh://ann@[::1]:99", ("::1", 99, "ann")),
        ("fe80::1", ("fe80::1", 2222, "")),
    ],
)
def test_an_address_is_read_and_written(text, parts):
    address = ServerAddress.parse(text)
    assert address == ServerAddress(*parts) == ServerAddress.parse(str(address))


@pytest.mark.parametrize("text", ["", "ann@", "a b", "host:0", "host:99999", "-oProxy=x", "a\tb@c"])
def test_a_bad_address_is_refused(text):
    result = invoke("join", "--", text)
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1


def test_the_list_of_servers_keeps_what_it_cannot_read(home):
    path = places.data_dir() / "servers.txt"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"\xef\xbb\xbfold.example\r\nnot an address\r\n")
    new = ServerAddress("new.example", 22, "ann", home / "my key")
    servers.remember(new)
    assert servers.remembered() == [new, ServerAddress("old.example")]
    servers.forget(new)
    assert path.read_text() == "old.example\nnot an address\n"

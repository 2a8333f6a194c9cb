"""`tetris-tui serve` as its host runs it, with OpenSSH's client where there is one."""

import asyncio
import os
import shutil
import stat

import asyncssh
import pytest

from tests.support.ssh import Server, Visit, new_key
from tests.support.terminal import run

KEY = "served/data/ssh_host_ed25519_key"


@pytest.fixture
def ssh(terminal, server, tmp_path):
    if not shutil.which("ssh"):
        pytest.skip("needs OpenSSH's ssh")

    def ssh(name, *command, has_key=True):
        identity = tmp_path / name
        identity.touch(0o600)
        identity.write_bytes(new_key().export_private_key())
        options = ["StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}"]
        options += ["IdentitiesOnly=yes", "IdentityAgent=none"]
        options += [f"IdentityFile={identity}" if has_key else "PubkeyAuthentication=no"]
        flags = ["-t", "-F", os.devnull, "-p", server.port, *(f"-o{option}" for option in options)]
        return terminal(*flags, f"{name}@127.0.0.1", *command, program="ssh")

    return ssh


def test_a_whole_game_through_openssh(ssh, server):
    game = ssh("ann", "marathon")
    game.until("NEXT")
    game.send(" " * 25)
    game.until("PERSONAL BEST")
    game.send("\x03")
    assert game.status() == 0
    assert game.is_as_found
    connection, result = server.log.splitlines()
    assert "connection from 127.0.0.1: ann (SHA256:" in connection
    assert "result: ann, marathon, topped_out" in result


def test_a_match_between_a_key_and_a_guest_through_openssh(ssh):
    ann, bo = ssh("ann"), ssh("bo", has_key=False)
    for player in (ann, bo):
        player.until("Lobby")
        player.send("kk\r")
    for player in (ann, bo):
        player.until("2 players here")
        player.send("\r")
    bo.until(lambda: bo.seconds)
    bo.send(" " * 25)
    bo.until("WINS THE ROUND")
    first_round = bo.seconds  # this stays on the clock until the next round is drawn
    bo.until(lambda: bo.seconds > first_round)
    bo.send(" " * 25)
    bo.until("again")
    ann.until(lambda: "YOU WIN" in ann.text and "again" in ann.text)
    assert bo.until("GAME OVER")


def test_the_host_key_is_made_once_and_only_its_user_can_read_it(server, tmp_path):
    fingerprint = asyncssh.read_private_key(tmp_path / KEY).get_fingerprint()
    assert stat.S_IMODE((tmp_path / KEY).stat().st_mode) == 0o600
    assert fingerprint in server.greeting
    assert "--host 0.0.0.0" in server.greeting
    again = Server(tmp_path / "served")
    assert again.stop() == 0
    assert fingerprint in again.greeting


def test_a_port_in_use_gets_one_line(server):
    result = run("serve", "--port", server.port)
    assert result.returncode == 1
    assert result.stderr.endswith(f"port {server.port}: Address already in use\n")
    assert result.stderr.count("\n") == 1


def test_an_unreadable_key_gets_one_line_and_is_not_replaced(tmp_path):
    key = tmp_path / "ssh_host_ed25519_key"
    key.write_text("junk")
    result = run("serve", "--port", 0, "--data-dir", tmp_path)
    assert (result.returncode, result.stderr.count("\n"), key.read_text()) == (1, 1, "junk")
    assert "cannot read the host key" in result.stderr


async def test_sigterm_tells_the_players_and_saves_their_games(server, tmp_path):
    key = new_key()
    visit = await Visit.open(server.port, "ann", key, "marathon")
    await visit.until("NEXT")
    visit.send(" ")
    await visit.until(lambda: visit.figure("SCORE") not in (None, "0"))
    assert await asyncio.to_thread(server.stop) == 0
    await visit.status()
    assert "shutting down" in visit.text
    assert visit.is_restored

    again = Server(tmp_path / "served")
    try:
        visit = await Visit.open(again.port, "ann", key)
        assert await visit.until("Continue")
        visit.drop()
    finally:
        await asyncio.to_thread(again.stop)


def test_dropbear_connects(terminal, server):
    if not shutil.which("dbclient"):
        pytest.skip("needs Dropbear's dbclient")
    game = terminal("-y", "-y", "-p", server.port, "ann@127.0.0.1", program="dbclient")
    game.until("Marathon")
    assert "ann~guest" in server.log

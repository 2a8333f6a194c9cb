"""A connection gets the game and nothing else, within limits."""

import asyncio

import asyncssh
import pytest

from tests.support.ssh import connect, new_key
from tetris_tui.server.remote_player import RemotePlayer


@pytest.mark.parametrize("command", ["sh", "sprint; id", "replay /etc/passwd", "scp -t ."])
async def test_no_command_but_a_mode(hosting, command):
    visit = await hosting.visit(command=command)
    assert await visit.status() == 1
    assert "The only commands here are the modes" in visit.text


async def test_a_client_without_a_terminal_is_told_to_use_t(hosting):
    visit = await hosting.visit(command="sprint", term_type=None)
    assert await visit.status() == 1
    assert "ssh -t" in visit.text


async def test_no_sftp_and_no_forwarding(hosting, tmp_path):
    await hosting.start()
    async with await connect(hosting.port, key=new_key()) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", hosting.port)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_server(lambda *_: None, "127.0.0.1", 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_unix_server(lambda *_: None, str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()


async def test_no_agent_or_x11(hosting):
    visit = await hosting.visit()
    await visit.until("Marathon")
    assert not await visit.channel._make_request(b"auth-agent-req@openssh.com")
    nothing = b"\0\0\0\0"
    assert not await visit.channel._make_request(b"x11-req", b"\0", nothing, nothing, nothing)


async def test_the_limit_on_players(hosting):
    await hosting.start(players=1)
    await (await hosting.visit()).until("Marathon")
    late = await hosting.visit()
    assert await late.status() == 1
    assert "full" in late.text


async def test_the_limit_on_connections_an_address(hosting):
    await hosting.start(per_address=1)
    await hosting.visit()
    with pytest.raises(asyncssh.DisconnectError, match="Too many connections"):
        await hosting.visit()


async def test_the_time_to_log_in(hosting):
    await hosting.start(login_seconds=0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", hosting.port)
    assert (await asyncio.wait_for(reader.read(), 10)).startswith(b"SSH-2.0")
    writer.close()


async def test_an_idle_player_is_let_go_with_their_terminal_restored(hosting):
    await hosting.start(idle_seconds=1)
    visit = await hosting.visit()
    assert await visit.status() == 1
    assert "idle" in visit.text
    assert visit.is_restored


async def test_a_flood_of_keys_ends_that_visit_alone(hosting):
    other, flooder = [await hosting.visit(command="marathon") for _ in range(2)]
    await flooder.until("NEXT")
    flooder.send("?" * 100_000)
    await flooder.until("Too much input")
    other.send("p")
    assert await other.until("PAUSED")


async def test_a_huge_window_is_drawn_at_the_limit(hosting):
    await hosting.start(columns=100, rows=30)
    visit = await hosting.visit(term_size=(2000, 1000), size=(100, 30))
    await visit.until("up to 100x30")
    assert len(visit.output) < 100_000


async def test_the_limit_on_bots(hosting):
    await hosting.start(bots=1)
    await (await hosting.visit(command="versus")).until("APM")
    assert await (await hosting.visit(command="versus")).until("All bots are busy")


async def test_trouble_with_the_database_shows_no_path(hosting):
    await hosting.start()
    hosting.server_state.database.mkdir()
    visit = await hosting.visit("ann", new_key())
    await visit.until("trouble with its records")
    assert b"records.sqlite3" not in visit.output


async def test_a_repaired_database_is_not_said_to_lose_new_games(hosting):
    await hosting.start()
    hosting.server_state.database.write_bytes(b"not a database")
    # Over SSH, the server's own periodic look at the database could find the damage first.
    player = RemotePlayer(hosting.server_state, new_key().get_fingerprint(), "127.0.0.1")
    await player.arrive("ann")
    player.depart()
    assert "The server has repaired its records." in player.unheard[0]
    assert not any("may not be kept" in told or "sqlite3" in told for told in player.unheard)


async def test_one_player_gets_half_of_the_bots(hosting):
    key = new_key()
    for _ in range(2):
        await (await hosting.visit("ann", key, "versus")).until("APM")
    await (await hosting.visit("ann", key, "versus")).until("Too many bots for one player")
    assert await (await hosting.visit("bo", new_key(), "versus")).until("APM")

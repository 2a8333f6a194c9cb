"""Many Textual Apps share one process without disturbing one another."""

import asyncio
import gc
import sys
from weakref import WeakSet

from tests.support.sessions import columns
from tests.support.ssh import new_key
from tests.support.terminal import DOWN, LEFT, RIGHT
from tests.support.waiting import run_ready_tasks
from tetris_tui.ui.screens.play.play import PlayScreen


def background_of(visit):
    return visit.screen.buffer[0][0].bg


async def test_each_client_gets_its_own_colours_and_characters(hosting, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")  # the host's own environment is not the players'
    rich = await hosting.visit(command="dig", env={"COLORTERM": "truecolor"})
    plain = await hosting.visit(command="dig", term_type="xterm")
    middling = await hosting.visit(command="dig")
    old = await hosting.visit(command="dig", term_type="vt100")
    for visit in (rich, plain, middling, old):
        await visit.until("LINES LEFT")
    assert (b"38;2;" in rich.output, b"38;5;" in rich.output) == (True, False)
    assert (b"38;2;" in middling.output, b"38;5;" in middling.output) == (False, True)
    assert b"38;" not in plain.output
    assert len(plain.colours()) > 4
    assert old.output.isascii()


async def test_each_client_keeps_its_own_theme_though_parsed_styles_are_shared(hosting):
    options = {"env": {"COLORTERM": "truecolor"}}
    changer = await hosting.visit(**options)
    await changer.click("Settings")
    changer.send(DOWN * 9 + RIGHT + "q")
    await changer.until(lambda: "Marathon" in changer.text and background_of(changer) == "f4f2ec")
    later = await hosting.visit(**options)
    await later.until("Marathon")
    assert background_of(later) == "14161f"


async def test_an_app_does_not_make_the_shared_loop_start_tasks_eagerly(hosting, monkeypatch):
    def factory(loop, coroutine, **options):  # stands in for Python 3.12's, where there is none
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    await (await hosting.visit()).until("Marathon")
    assert asyncio.get_running_loop().get_task_factory() is None


async def test_held_keys_and_size_come_from_the_players_terminal(hosting):
    visit = await hosting.visit(command="marathon")
    await visit.until("NEXT")
    visit.send("\x1b[?31u" + LEFT)
    await visit.until(lambda: 0 in visit.ghost_columns)
    visit.screen.resize(48, 120)
    visit.channel.change_terminal_size(120, 48)
    assert await visit.until("▀" * 40)


async def test_finished_apps_are_freed_and_leave_the_streams_alone(hosting):
    def alive():
        gc.collect()
        return len(apps)

    streams = (sys.stdout, sys.stderr)
    visits = [await hosting.visit(key=new_key(), command="marathon") for _ in range(3)]
    for visit in visits:
        await visit.until("NEXT")
    apps = WeakSet(session._app for session in hosting.server_state.sessions.values())
    assert alive() == 3
    for visit in visits:
        visit.drop()
    await visit.until(lambda: not hosting.server_state.sessions and not alive())
    assert (sys.stdout, sys.stderr) == streams
    assert not hosting.names


async def test_frames_are_dropped_for_a_client_that_stops_reading(hosting):
    visit = await hosting.visit(command="practice", window=4096)
    await visit.until(lambda: visit.ghost_columns)
    (session,) = hosting.server_state.sessions.values()
    app, channel = session._transport.driver.app, session._channel
    most_unsent = 1024
    channel.set_write_buffer_limits(high=most_unsent)

    async def move(key):
        x = app.game.piece.x
        visit.send(key)
        await visit.until(lambda: app.game.piece.x != x)

    visit.channel.pause_reading()
    while channel.get_write_buffer_size() <= most_unsent:
        await move(LEFT)
        await move(RIGHT)
    unsent = channel.get_write_buffer_size()
    for key in (RIGHT, LEFT, LEFT, LEFT):
        await move(key)
    assert channel.get_write_buffer_size() == unsent

    visit.channel.resume_reading()
    assert await visit.until(lambda: visit.ghost_columns == columns(app.game))


async def test_a_crash_is_logged_and_ends_one_visit_with_no_traceback(hosting, monkeypatch, caplog):
    monkeypatch.setattr(PlayScreen, "action_restart", lambda screen: 1 / 0)
    unlucky, other = [await hosting.visit(command="marathon") for _ in range(2)]
    await unlucky.until("NEXT")
    unlucky.send("r")
    assert await unlucky.status() == 1
    assert "something went wrong" in unlucky.text
    assert unlucky.is_restored
    assert b"ZeroDivision" not in unlucky.output
    assert "ZeroDivisionError" in caplog.text
    other.send("p")
    assert await other.until("PAUSED")


async def test_there_is_no_command_palette_and_no_suspending(hosting):
    visit = await hosting.visit(command="marathon")
    await visit.until("NEXT")
    visit.send("\x10\x1ap")
    assert await visit.until("PAUSED")


async def test_a_full_collection_waits_until_more_have_left_than_remain(hosting, monkeypatch):
    monkeypatch.setattr("tetris_tui.server.state._FIRST_COLLECTION_DELAY", 0)
    collections = []
    monkeypatch.setattr(
        gc, "collect", lambda: collections.append(len(hosting.server_state.sessions))
    )
    visits = [await hosting.visit() for _ in range(5)]
    for remaining, visit in zip((4, 3, 2), visits, strict=False):
        await visit.until("Marathon")
        visit.drop()
        await visit.until(
            lambda remaining=remaining: len(hosting.server_state.sessions) == remaining
        )
        await run_ready_tasks()
    await visit.until(lambda: collections)
    assert collections == [2]

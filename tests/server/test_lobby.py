import asyncio
import re

from tests.support.ssh import new_key


async def under_way(*visits):
    for visit in visits:
        await visit.until("APM")
        await visit.until(lambda visit=visit: visit.figure("TIME") == "0:01")


async def test_a_lone_visitor_has_a_match_at_once(hosting):
    visit = await hosting.in_lobby()
    await visit.choose("Quick match")
    assert await visit.until(lambda: "APM" in visit.text and "Bot 3" in visit.text)


async def test_a_room_with_a_ready_check_no_pause_a_drop_and_a_rematch(hosting):
    ann, bo, cy = [await hosting.in_lobby(name, new_key()) for name in ("ann", "bo", "cy")]
    await ann.choose("New room")
    await ann.until("A title")
    ann.send("\x1b[200~[/b]\x1b[2J\u202eFun\x1b[201~")
    await ann.until("Fun")
    ann.send("\r")
    await ann.until("SEATS 1/6")
    await bo.choose("[/b][2JFun")
    await cy.choose("Join by code")
    cy.send(re.search(r"code (\w{4})", ann.text)[1].lower() + "\r")
    await ann.until("SEATS 3/6")
    ann.send("jj\x1b[D")
    await bo.until("FIRST TO 1")
    for visit in (ann, bo, cy):
        assert "APM" not in visit.text
        await visit.choose("Ready")
    await under_way(ann, bo, cy)

    ann.send("pr?")
    cy.drop()
    await ann.until("OUT")
    assert "PAUSED" not in ann.text
    bo.send(" " * 25)
    await ann.until("YOU WIN")
    await bo.until("GAME OVER")
    await asyncio.sleep(0.6)
    for visit in (ann, bo):
        visit.send("\r")
    await under_way(ann, bo)
    ann.drop()
    await bo.until("YOU WIN")
    bo.drop()
    assert await bo.until(lambda: not hosting.host.lobby.rooms)


async def test_five_opponents_shrink_to_bars(hosting):
    await hosting.start(bots=5)
    visit = await hosting.in_lobby()
    await visit.choose("New room")
    visit.send("\rbbbbbb")
    await visit.until("SEATS 6/6")
    await visit.choose("Ready")
    await visit.until(lambda: visit.text.count("·" * 15) == 5)
    visit.send("qq")
    assert await visit.until(lambda: not hosting.host.bot_pool.hired)


async def test_anyone_can_watch_unless_the_player_turns_it_off(hosting):
    ann = await hosting.visit("ann", new_key(), "practice")
    bo = await hosting.in_lobby("bo", new_key())
    await bo.until("playing practice")
    await bo.choose("ann")
    await bo.until("WATCHING")
    ann.send(" ")
    await bo.until(lambda: "#" in bo.well[-1] and bo.well == ann.well)
    ann.send("psk")
    await ann.choose("Spectators")
    ann.send("qp")
    await bo.until("NOT PLAYING")
    bo.send("q\r")
    assert await bo.until("turned spectators off")


async def test_the_daily_sprint_deals_everyone_the_same_pieces(hosting):
    visits = [await hosting.in_lobby(name, new_key()) for name in ("ann", "bo")]
    for visit in visits:
        await visit.choose("Daily sprint")
        await visit.until("DAILY SPRINT")
    ann, bo = hosting.host.lobby.visitors
    assert ann.game.queue == bo.game.queue


async def test_a_result_reaches_the_leaderboard(hosting):
    ann = await hosting.visit("ann", new_key(), "marathon")
    await ann.until("NEXT")
    ann.send(" " * 25)
    await ann.until("PERSONAL BEST")
    bo = await hosting.in_lobby("bo")
    await bo.choose("Leaderboards")
    await bo.until("daily")
    bo.send("\t")
    assert await bo.until(lambda: bo.figure("1  ann") == ann.figure("SCORE"))

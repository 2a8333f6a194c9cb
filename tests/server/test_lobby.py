"""The lobby, as players use it over SSH."""

import re

from tests.support.ssh import new_key
from tests.support.terminal import DOWN, LEFT, RIGHT, UP


async def wait_for_the_match(*visits):
    for visit in visits:
        await visit.until("APM")
        await visit.until(lambda visit=visit: visit.seconds)


async def test_a_lone_player_has_a_match_at_once(hosting):
    visit = await hosting.in_lobby()
    await visit.click("Quick match")
    assert await visit.until(lambda: "APM" in visit.text and "Bot 3" in visit.text)


async def test_a_room_with_a_ready_check_no_pause_a_drop_and_a_rematch(hosting):
    ann, bo, cy = [await hosting.in_lobby(name, new_key()) for name in ("ann", "bo", "cy")]
    await ann.click("New room")
    await ann.until("A title")
    ann.send("\x1b[200~[/b]\x1b[2J\u202eFun\x1b[201~")
    await ann.until("Fun")
    ann.send("\r")
    await ann.until("Seats 1/6")
    await bo.click("[/b][2JFun")
    await cy.click("Join by code")
    await cy.until("four letters")
    cy.send(re.search(r"code (\w{4})", ann.text)[1].lower() + "\r")
    await ann.until("Seats 3/6")
    ann.send(DOWN + LEFT + UP)
    for visit in (ann, bo, cy):
        await visit.until("first to 1")
        assert "APM" not in visit.text
        visit.send("\r")
    await wait_for_the_match(ann, bo, cy)

    ann.send("pr?")
    cy.drop()
    await ann.until("OUT")
    assert "PAUSED" not in ann.text
    bo.send(" " * 25)
    await ann.until("YOU WIN")
    await bo.until("GAME OVER")
    for visit in (ann, bo):
        visit.send("\r")
    await wait_for_the_match(ann, bo)
    ann.drop()
    await bo.until("YOU WIN")
    bo.drop()
    assert await bo.until(lambda: not hosting.server_state.lobby.view.rooms)


async def test_five_opponents_all_show(hosting):
    await hosting.start(bots=5, bots_each=5)
    visit = await hosting.in_lobby()
    await visit.click("New room")
    visit.send("\rbbbbbb")
    await visit.until("Seats 6/6")
    visit.send("\r")
    await visit.until(lambda: visit.text.count("Bot 3") == 5 and "APM" in visit.text)
    visit.send("qy")
    assert await visit.until(lambda: not hosting.server_state.bot_pool.hired)


async def test_anyone_can_watch_unless_the_player_turns_it_off(hosting):
    ann = await hosting.visit("ann", new_key(), "practice")
    bo = await hosting.in_lobby("bo", new_key())
    await bo.until("playing practice")
    await bo.click("playing practice")
    await bo.until("WATCHING")
    ann.send(" ")
    await bo.until(lambda: "#" in bo.well[-1] and bo.well == ann.well)
    ann.send("ps" + UP * 2 + "\rqp")
    await bo.until("NOT PLAYING")
    bo.send("q\r")
    assert await bo.until("turned spectators off")


async def test_the_daily_sprint_deals_everyone_the_same_pieces(hosting):
    visits = [await hosting.in_lobby(name, new_key()) for name in ("ann", "bo")]
    for visit in visits:
        await visit.click("Daily sprint")
        await visit.until("DAILY SPRINT")
    for visit in visits:
        await visit.until(lambda visit=visit: visit.seconds)
    ann, bo = ([line[52:62] for line in visit.screen.display[2:19]] for visit in visits)
    assert ann == bo
    assert "".join(ann).count("▁") == 5 * 8


async def test_a_result_reaches_the_leaderboard(hosting):
    ann = await hosting.visit("ann", new_key(), "marathon")
    await ann.until("NEXT")
    ann.send(" " * 25)
    await ann.until("PERSONAL BEST")
    bo = await hosting.in_lobby("bo")
    await bo.click("Leaderboards")
    await bo.until("daily")
    bo.send(RIGHT)
    assert await bo.until(lambda: bo.figure(" 1 +ann") == ann.figure("SCORE"))

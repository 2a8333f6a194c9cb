"""What a challenge keeps for its two players, and how long a code for a second key lasts."""

from unittest import mock

import pytest

from tests.support.lobby import FakeServer
from tetris_tui.online.commands import (
    AddBot,
    AskKeyCode,
    Browse,
    Challenge,
    CheckKeyCode,
    JoinRoom,
    Mute,
    Say,
)
from tetris_tui.online.views import ChatLine, JoinOffer, KeyCode, LobbyView, Refused


async def test_a_bot_cannot_take_the_seat_of_the_challenged_player():
    ann, bo = FakeServer().connect("ann", "bo")
    ann.send(Challenge("bo"))
    ann.send(AddBot(1))
    assert ann.last(Refused) == Refused("The room is full.")
    bo.send(JoinRoom(ann.lobby.room.code))
    assert [seat.name for seat in ann.lobby.room.seats] == ["ann", "bo"]


async def test_each_challenged_player_reads_only_their_own_challenger():
    ann, bo, cy, di = FakeServer().connect("ann", "bo", "cy", "di")
    ann.send(Challenge("bo"))
    cy.send(Challenge("di"))
    ann.send(Say("for bo"))
    cy.send(Say("for di"))
    for player in (bo, di):
        player.send(Browse(True))
    assert bo.last(LobbyView).chat == (ChatLine("ann (to you)", "for bo"),)
    assert di.last(LobbyView).chat == (ChatLine("cy (to you)", "for di"),)


async def test_muting_somebody_does_not_uncover_the_lines_of_a_challenge():
    ann, _, cy, _ = FakeServer().connect("ann", "bo", "cy", "di")
    cy.send(Mute("di"))
    ann.send(Challenge("bo"))
    ann.send(Say("for bo"))
    cy.send(Browse(True))
    assert cy.last(LobbyView).chat == ()


async def test_a_code_for_a_second_key_lasts_ten_minutes():
    ann, bo = FakeServer().connect("ann", "bo")
    with mock.patch("tetris_tui.online.key_codes.time") as clock:
        clock.monotonic.return_value = 0
        code = (await ann.lobby.ask(AskKeyCode(), KeyCode)).code
        clock.monotonic.return_value = 599
        assert (await bo.lobby.ask(CheckKeyCode(code), JoinOffer)).name == "ann"
        clock.monotonic.return_value = 601
        with pytest.raises(ValueError, match="too old"):
            await bo.lobby.ask(CheckKeyCode(code), JoinOffer)

import pytest

from tetris_tui.bot.process import BotPool
from tetris_tui.online.lobby import Lobby


@pytest.fixture
def lobby():
    return Lobby(BotPool(1), daily_seed=len)


def arrivals(lobby, *names):
    return [lobby.arrive(name) for name in names]


async def test_quick_match_pairs_only_those_who_are_waiting(lobby):
    ann, bo, cy, di = arrivals(lobby, "ann", "bo", "cy", "di")
    lobby.quick_match(ann)
    lobby.quick_match(bo)
    assert ann.room is bo.room
    lobby.depart(bo)  # ann is left on her result screen
    ann.room.match.leave(ann.room.members[ann].mailbox)
    lobby.quick_match(cy)
    assert cy.room is not ann.room
    ann.room.set_ready(ann, True)
    assert cy.room is ann.room
    assert ann.room.match
    lobby.quick_match(di)
    assert di.room.size == 1


async def test_a_waiting_room_holds_no_bot_and_says_when_none_is_free(lobby):
    ann, bo = arrivals(lobby, "ann", "bo")
    for host in (ann, bo):
        lobby.open_room(host, "")
        host.room.add_bot(1)
    for host in (bo, ann):
        host.room.set_ready(host, True)
    assert bo.room.match
    assert "busy" in ann.room.problem
    lobby.depart(bo)
    ann.room.set_ready(ann, True)
    assert ann.room.match
    lobby.depart(ann)
    assert not lobby.rooms


async def test_a_host_can_start_without_someone_who_is_not_ready(lobby):
    ann, bo, cy = arrivals(lobby, "ann", "bo", "cy")
    lobby.open_room(ann, "")
    room = ann.room
    for guest in (bo, cy):
        lobby.join(guest, room.code)
    for player in (ann, bo):
        room.set_ready(player, True)
    assert room.match is None
    room.start()
    assert [member.mailbox is not None for member in room.members.values()] == [True, True, False]


async def test_a_room_has_six_seats(lobby):
    host, *others, seventh = arrivals(lobby, *"abcdefg")
    lobby.open_room(host, "")
    for other in others:
        lobby.join(other, host.room.code)
    with pytest.raises(ValueError, match="full"):
        lobby.join(seventh, host.room.code)

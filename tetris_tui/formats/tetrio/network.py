"""Garbage on its way over the network. Once it has arrived, it is the engine's."""

from collections import defaultdict, deque
from dataclasses import replace

from tetris_tui.engine.game import Game, IncomingGarbage
from tetris_tui.engine.ruleset import FRAMES
from tetris_tui.formats.tetrio import events
from tetris_tui.formats.tetrio.chance import Holes, Lehmer
from tetris_tui.formats.tetrio.options import TetrioOptions

_UNCONFIRMED = 2**62
"""The time at which a packet is ready, until it is confirmed: never."""


class Network:
    """One player's queue of garbage packets, and their own attacks that are still in flight.

    Packets gather here until `deliver`, as a game copies its whole queue at each change.
    """

    def __init__(self, options: TetrioOptions) -> None:
        self._options = options
        self._holes = Holes(Lehmer.seeded(options.seed))
        self._later_holes = self._holes.copy()
        """The holes for packets that join the end of the queue."""
        self._draws_holes = True
        """Whether holes come from the seed. In the older versions each attack names its own."""
        self._packets: list[IncomingGarbage] = []
        self._has_changed = False
        self._used_up = 0
        """How many packets have left the front of the queue."""
        self._places: defaultdict[int, deque[int]] = defaultdict(deque)
        """The places, in the order of arrival, of the packets with each ID."""
        self._sent = 0
        self._in_flight: deque[tuple[int, int]] = deque()
        """The number and the rows of each own attack that the opponent may not have seen."""

    def receive(self, event: events.GarbageEvent) -> None:
        """Queue an attack, less what it cancels of this player's attacks that it crossed."""
        rows = event.rows
        self._draws_holes = event.column is None
        if self._options.meets_in_flight and event.acknowledged is not None:
            while rows and self._in_flight:
                number, own_rows = self._in_flight.popleft()
                if number > event.acknowledged:
                    if own_rows > rows:
                        self._in_flight.appendleft((number, own_rows - rows))
                    rows = max(0, rows - own_rows)
        if rows:
            self._places[event.id].append(self._used_up + len(self._packets))
            self._append(IncomingGarbage(rows, event.column or 0, _UNCONFIRMED))

    def confirm(self, event: events.GarbageConfirmed) -> None:
        """Start the wait of the first packet with this ID that is still queued."""
        places = self._places[event.id]
        while places and places[0] < self._used_up:
            places.popleft()
        if places:
            index = places[0] - self._used_up
            ready_at = FRAMES.time_of(event.frame + self._options.garbage_frames)
            self._packets[index] = replace(self._packets[index], ready_at=ready_at)
            self._has_changed = True

    def deliver(self, game: Game) -> Game:
        """Return the game with every packet that has arrived."""
        if not self._has_changed:
            return game
        self._has_changed = False
        return replace(game, incoming=tuple(self._packets))

    def count_lock(self, before: Game, after: Game) -> Game:
        """Take note of what a lock sent, cancelled and let in. Return the game with new holes."""
        for rows in after.volleys_since(before):
            self._sent += 1
            self._in_flight.append((self._sent, rows))
        risen = after.tally.risen - before.tally.risen
        gone = risen + after.tally.cancelled - before.tally.cancelled
        if not gone:
            return after
        for packet in before.incoming:
            rows = min(gone, packet.rows)
            if risen:
                self._holes.rise(rows)
            if rows == packet.rows:
                if risen or self._options.cancelling_draws:
                    self._holes.end_packet()
                self._used_up += 1
            gone -= rows
            if not gone:
                break
        self._packets = []
        self._later_holes = self._holes.copy()
        self._has_changed = True
        for packet in after.incoming:
            self._append(packet)
        return self.deliver(after)

    def _append(self, packet: IncomingGarbage) -> None:
        """Queue a packet. If the next piece can let it in, it gets the hole that it would have."""
        if self._draws_holes and len(self._packets) < self._options.rules.attack.garbage_a_piece:
            packet = IncomingGarbage(
                packet.rows, self._later_holes.rise(packet.rows), packet.ready_at
            )
            self._later_holes.end_packet()
        self._packets.append(packet)
        self._has_changed = True

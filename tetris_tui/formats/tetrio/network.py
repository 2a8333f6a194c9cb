"""Garbage on its way over the network. Once it has arrived, it is the engine's."""

from collections import deque
from dataclasses import replace

from tetris_tui.engine.game import Game, Incoming
from tetris_tui.engine.ruleset import FRAMES
from tetris_tui.formats.tetrio import events
from tetris_tui.formats.tetrio.chance import Holes, Lehmer
from tetris_tui.formats.tetrio.options import Settings

_UNCONFIRMED = 2**62


class Network:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._holes = Holes(Lehmer.seeded(settings.seed))
        self._ids: list[int] = []
        """Of the game's `incoming` packets."""
        self._sent = 0
        self._in_flight: deque[tuple[int, int]] = deque()
        """The number and the rows of each own attack that the opponent may not have seen."""

    def received(self, game: Game, event: events.Incoming) -> Game:
        rows = event.rows
        if self._settings.meets_in_flight and event.acknowledged is not None:
            while rows and self._in_flight:
                number, own = self._in_flight.popleft()
                if number > event.acknowledged:
                    if own > rows:
                        self._in_flight.appendleft((number, own - rows))
                    rows = max(0, rows - own)
        if not rows:
            return game
        self._ids.append(event.id)
        packet = Incoming(rows, event.column or 0, _UNCONFIRMED)
        return self._with_holes(game, (*game.incoming, packet))

    def confirmed(self, game: Game, event: events.Confirmed) -> Game:
        if event.id not in self._ids:
            return game
        packets, index = list(game.incoming), self._ids.index(event.id)
        ready_at = FRAMES.time_of(event.frame + self._settings.garbage_frames)
        packets[index] = replace(packets[index], ready_at=ready_at)
        return replace(game, incoming=tuple(packets))

    def locked(self, before: Game, after: Game) -> Game:
        for rows in after.volleys_since(before):
            self._sent += 1
            self._in_flight.append((self._sent, rows))
        risen = after.tally.risen - before.tally.risen
        if not (gone := risen + after.tally.cancelled - before.tally.cancelled):
            return after
        for packet in before.incoming:
            rows = min(gone, packet.rows)
            if risen:
                self._holes.rise(rows)
            if rows == packet.rows:
                self._holes.end_packet()
                del self._ids[0]
            if not (gone := gone - rows):
                break
        return self._with_holes(after, after.incoming)

    def _with_holes(self, game: Game, packets: tuple[Incoming, ...]) -> Game:
        """Those that the next piece can let in get the holes that they would then have."""
        if self._settings.version == 19:
            holes, front = self._holes.copy(), []
            for packet in packets[: game.rules.attack.garbage_a_piece]:
                front.append(Incoming(packet.rows, holes.rise(packet.rows), packet.ready_at))
                holes.end_packet()
            packets = (*front, *packets[len(front) :])
        return replace(game, incoming=packets)

"""The protocol's version, and the sizes, rates and times that both sides go by."""

VERSION = 1
SUBSYSTEM = "tetris-tui"
"""The name of the SSH subsystem that speaks the protocol."""

MAX_TEXT_LENGTH = 400
MAX_CLIENT_MESSAGE_BYTES = 8 * 1024
MAX_SERVER_MESSAGE_BYTES = 1024 * 1024
MAX_UNCONFIRMED_BYTES = 4 * 1024 * 1024
"""The most that one side keeps, to send again after a reconnect."""
CLIENT_BYTES_A_SECOND = 4000
SERVER_BYTES_A_SECOND = 1_000_000
BURST_SECONDS = 15
"""A rate may be used up this far ahead, as it is when a stalled link catches up."""

ANSWER_SECONDS = 15
"""A question that has no answer after this long has failed."""

PING_SECONDS = 1.0
SILENCE_SECONDS = 3.0
FREEZE_AFTER = PING_SECONDS + SILENCE_SECONDS + 0.25
"""The seconds from one ping until a game freezes, if no other comes. The last term is jitter."""
FROZEN_SECONDS = 10.0
LOST_AFTER = FREEZE_AFTER + FROZEN_SECONDS

SEEDS_IN_HAND = 8
"""A client may start a ranked game with any of this many seeds, the latest that it was given."""

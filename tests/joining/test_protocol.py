"""The protocol's page, its recorded sample, and what each side's reader does with any bytes."""

import json
import random
import re
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.protocol_sample import lines_from
from tetris_tui.engine.actions import Action
from tetris_tui.engine.reducer import reduce
from tetris_tui.formats.replay.replay_text import read_moves
from tetris_tui.online import commands, views
from tetris_tui.online.protocol import limits, messages, view_checks
from tetris_tui.online.protocol.codec import MessageReader, ProtocolError, encode
from tetris_tui.online.snapshot import Snapshot
from tetris_tui.rules.modes import MODES
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup

PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"
KINDS = {"client": messages.FROM_CLIENT, "server": messages.FROM_SERVER}


def read(sender, data):
    reader = MessageReader(KINDS[sender], limits.MAX_SERVER_MESSAGE_BYTES)
    return [received.message for received in reader.feed(data)]


def describe_type(kind, values):
    """Write a type as the page does, and add the dataclasses in it to `values`."""
    parts = [describe_type(part, values) for part in get_args(kind) if part not in (..., NoneType)]
    if get_origin(kind) is UnionType:
        return f"{parts[0]}?"
    if get_origin(kind) is tuple:
        return f"[{', '.join(parts)}]"
    if is_dataclass(kind):
        values[kind.__name__] = describe_fields(kind, values)
    elif issubclass(kind, Enum):
        values[kind.__name__] = ", ".join(f"`{json.dumps(member.value)}`" for member in kind)
    return kind.__name__


def describe_fields(kind, values):
    types = get_type_hints(kind)
    return ", ".join(
        f"`{field.name}` {describe_type(types[field.name], values)}" for field in fields(kind)
    )


def table_under(heading):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return {
        name: text.strip() for name, text in re.findall(r"^\| `(\w+)` \|(.*?)\|", section, re.M)
    }


def test_the_page_lists_every_message_and_value_with_its_fields():
    values = {}
    for sender, kinds in KINDS.items():
        described = {kind.__name__: describe_fields(kind, values) for kind in kinds}
        assert table_under(f"Messages from the {sender}") == described
    assert table_under("Values inside messages") == values
    assert f"version {limits.VERSION} " in PAGE.read_text(encoding="utf-8")


def is_within(old, new):
    """Tell whether a JSON value still has all that it had, perhaps with more fields."""
    if isinstance(old, dict):
        return all(name in new and is_within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.mark.parametrize("sender", KINDS)
def test_the_recorded_session_still_reads_and_writes_the_same(sender):
    lines = lines_from(sender)
    for line in lines:
        (message,) = read(sender, line)
        assert is_within(json.loads(line)[:2], json.loads(encode(message)))
    recorded = {json.loads(line)[0] for line in lines}
    assert recorded == {kind.__name__ for kind in KINDS[sender]}, "a new type needs a new version"


def test_the_recorded_moves_still_give_the_recorded_leaderboard_entry():
    sent = [message for line in lines_from("client") for message in read("client", line)]
    begin = next(message for message in sent if isinstance(message, messages.BeginGame))
    game = Setup.of(begin.mode, begin.seed, from_text(begin.options)).start()
    for message in sent:
        if isinstance(message, messages.Moves) and message.game == begin.game:
            for at, move in read_moves(list(message.words), game.now):
                game = reduce(game, move, at)
    line = next(line for line in lines_from("server") if line.startswith(b'["Leaderboard"'))
    (record,) = read("server", line)[0].leaders
    assert (game.score, game.now) == (record.result.score, record.result.time)


@pytest.mark.parametrize("mode", MODES)
def test_a_spectators_frame_of_any_mode_arrives_as_it_was(mode):
    setup = Setup.of(mode, 1)
    game = setup.start()
    for seconds in (0, 30, 3000):
        game = reduce(game, Action.HARD_DROP, max(game.now, seconds * 10**6))
        view = views.SpectatorView("ann", mode, Snapshot.of(setup, game))
        (arrived,) = read("server", encode(view_checks.pack(view)))
        assert view_checks.unpack(arrived) == view


@pytest.mark.parametrize("kind", [commands.Announce, commands.Show, commands.ToMatch])
def test_a_client_cannot_send_a_board_an_attack_or_a_result(kind):
    with pytest.raises(ProtocolError, match="unknown type"):
        read("client", f'["{kind.__name__}",{{}}]\n'.encode())


def test_a_message_may_arrive_in_any_pieces():
    reader = MessageReader(messages.FROM_CLIENT, 100)
    data = encode(commands.Say("héllo"), 7) + encode(messages.Pong())
    arrived = [received[:2] for byte in data for received in reader.feed(bytes([byte]))]
    assert arrived == [(commands.Say("héllo"), 7), (messages.Pong(), None)]


def test_a_message_that_is_too_long_is_refused_before_its_end():
    with pytest.raises(ProtocolError, match="more than 100 bytes"):
        list(MessageReader(messages.FROM_CLIENT, 100).feed(b"[" * 101))


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"{}",
        b'["Say"]',
        b'["Say",{"text":1}]',
        b'["Say",{"text":"\\ud800"}]',
        b"\xff",
        b"[" * 9999,
    ]
    + [b'["Say",{"text":"","more":' + b"[" * depth + b"]" * depth + b"}]" for depth in (20, 9999)]
    + [b'["Watch",{"player_id":' + b"9" * digits + b"}]" for digits in (30, 5000)],
    ids=lambda line: repr(line[:20]),
)
def test_a_bad_line_is_refused(line):
    with pytest.raises(ProtocolError):
        read("client", line + b"\n")


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("\x1b\x9b\x07\r\n\u202e")))
def test_no_text_arrives_with_an_escape_or_a_control_in_it(text):
    (notice,) = read("server", encode(views.Notice(text)))
    assert notice.text.isprintable()


@pytest.mark.parametrize("sender", KINDS)
def test_damaged_bytes_give_a_message_or_a_protocol_error(sender):
    rng = random.Random(1)
    lines = lines_from(sender)
    for _ in range(3000):
        data = bytearray(rng.choice(lines))
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            data[start : start + rng.randrange(3)] = rng.choice(
                [rng.randbytes(1), b"-", b"9e9", b""]
            )
        with suppress(ProtocolError):
            for message in read(sender, bytes(data)):
                assert type(message) in KINDS[sender]

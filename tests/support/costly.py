"""Small files that ask for a great deal of work, for the tests and the benchmark of the limits."""

import base64
import gzip
import zlib

from tests.support.outside import HANDLING, as_file, garbage, jstris, key, stream, ttr
from tetris_tui.formats import fumen

THREE_HOURS = 3 * 3600 * 60
"""Three hours, counted in TETR.IO's frames."""


def match_of(player_round, rounds=4):
    """Return a TETR.IO match in which both players play that round again and again."""
    players = [{"username": name, "replay": player_round} for name in ("ann", "bo")]
    return {"replay": {"rounds": [players] * rounds}}


def idle_round(events=(), **options):
    """Return a TETR.IO round that lasts three hours and places no piece."""
    return stream(events, pieces=0, lines=0, end=THREE_HOURS, **options)


def attacks(count, *, confirmed=True):
    """Return the TETR.IO events of that many attacks of one row."""
    pairs = [garbage(1, 1, cid=number) for number in range(count)]
    return [event for pair in pairs for event in (pair if confirmed else pair[:1])]


def own_replay(mode, moves, players=1, queue="", options=""):
    """Write a replay in our own format, with a right checksum and a made-up result."""
    result = "result unfinished microseconds=0 score=0 lines=0 pieces=0 attack=0"
    lines = ["tetris-tui replay", "format 1", "rules 1", f"mode {mode}", "seed 1"]
    lines += [f"options {options}".strip(), f"queue {queue}".strip()]
    lines += ["player ann", result, f"moves {moves}".strip()] * players
    return "\n".join([*lines, f"check {zlib.crc32(' '.join(lines).encode()):08x}"]).encode()


def repeated_jstris(code, count, extra_bits=""):
    """Write a Jstris replay of one action, done again and again at the same moment."""
    content = jstris(*[(1, code, extra_bits)] * 24)
    content["d"] = base64.b64encode(base64.b64decode(content["d"]) * (count // 24)).decode()
    return as_file(content)


def small_replays():
    """Yield a name and the bytes of each costly replay of under 10 KB."""
    held = key(0, "moveLeft", held=THREE_HOURS)
    slow_shift = {**HANDLING, "das": 1000, "arr": 1000}
    turns = key(1, "rotateCW", held=0) * 6_000
    same_attacks = garbage(1, 1) * 2_000
    tetrio = {
        "an idle match without gravity": match_of(idle_round(g=0)),
        "an idle match whose pieces never lock": match_of(idle_round(locktime=10**9)),
        "an idle match with very slow gravity": match_of(idle_round(g=1e-6)),
        "an idle match with a key held": match_of(idle_round(held, g=1e-6, handling=slow_shift)),
        "12,000 keys and then a long wait": ttr(
            [*turns, *held], end=THREE_HOURS, g=0, locktime=10**9, lockresets=10**9
        ),
        "2,000 attacks that can all rise at once": match_of(
            stream([*same_attacks, *key(90, "hardDrop")], garbagecap=1000, garbagecapmax=1000), 1
        ),
        "500 rounds of falling pieces": match_of(stream([], end=5_000, g=20), 500),
    }
    for name, content in tetrio.items():
        yield f"TETR.IO, {name}", gzip.compress(as_file(content))
    for name, code, bits in (
        ("drops", 7, ""),
        ("turns", 5, ""),
        ("slides", 2, ""),
        ("garbage", 11, "111110000"),
    ):
        count = 120_000 if bits else 199_000
        yield f"Jstris, {count:,} {name}", gzip.compress(repeated_jstris(code, count, bits))
    five_squares = "0L 0D 0s 0L 0r 0r 0D 0s 0D 0s 0R 0l 0l 0D 0s 0R 0D 0s "
    slow = "level=1 endless=1 fixed_level=1"
    ours = {
        "340,000 turns": own_replay("practice", "0x " * 340_000),
        "80,000 turns": own_replay("practice", "0x " * 80_000),
        "2,000,000 turns": own_replay("practice", "0x " * 1_999_999),
        "10,000 clears": own_replay("combo", "0s " * 10_000, queue="I" * 100_000),
        "5,000 soft drops": own_replay("practice", five_squares * 1_000, queue="O" * 50_000),
        "2,500 pieces that fall": own_replay(
            "marathon", five_squares.replace("0D", "18000t") * 500, 1, "O" * 25_000, slow
        ),
        "20,000 attacks on each of 12 players": own_replay("versus", "0g1 " * 20_000, players=12),
        "29 idle days": own_replay("original", "2500000000t", options="tick=60000"),
    }
    for name, data in ours.items():
        yield f"Ours, {name}", gzip.compress(data)


def small_fumen():
    """Write a fumen of under 10 KB in which a long quiz is carried over many pages."""
    return fumen.encode([fumen.Page(comment="#Q=[](I)" + "I" * 4_000)] * 1_600)


def large_json_files(size):
    """Yield a name and the bytes of each JSON file that is no replay but takes much memory."""
    shapes = {
        "empty lists": b"[],",
        "lists of lists": b"[[[0]]],",
        "empty objects": b"{},",
        "small objects": b'{"a":0},',
        "numbers": b"1e9,",
        "strings": b'"ab",',
        "key events": b'{"frame":1e9,"type":"ab","data":{"key":"ab","subframe":1e9}},',
        "nested names of events": b'{"frame":{"type":{"data":{"key":{"subframe":0}}}}},0,0,0,0,',
    }
    for name, item in shapes.items():
        yield name, b'{"data":[' + item * (size // len(item)) + b"0]}"
    game = b'{"replay":{"options":' + as_file(stream()["options"]) + b',"events":['
    event = b'{"type":"ab","frame":999,"data":0},'
    yield "one player's events", game + event * (size // len(event)) + b"{}]}}"
    player = b'{"replay":{"options":0,"events":0,"results":0},"username":"ab"},'
    yield "players", b'{"replay":{"rounds":[[' + player * (size // len(player)) + b"0]]}}"
    yield "spaces after an emoji", '{"data":"🙂",\r\n'.encode() + b" " * size + b"}"
    names = (b'"%x":0,' % number for number in range(size // 11))
    yield "different names", b"{" + b"".join(names) + b'"last":0}'

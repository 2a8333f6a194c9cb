"""A bot that speaks the Tetris Bot Protocol, written from its description: `mock_bot.py HABIT`.

It drops each piece facing north where it lands lowest. Given a second argument, it logs there.
"""

import json
import sys
import time

NORTH = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}


def say(**message):
    print(json.dumps(message), flush=True)


def move(kind, x, y):
    return {"location": {"type": kind, "orientation": "north", "x": x, "y": y}, "spin": "none"}


def drops(board, kind):
    """Yield the row and the column at which the piece lands, for each column."""
    for x in range(1, 8):
        y = 21
        while y > 0 and not any(board[y - 1 + dy][x + dx] for dx, dy in NORTH[kind]):
            y -= 1
        yield y, x


def main(habit, log=None):
    say(type="info", name="\x1b[31m[b]Mock" if habit == "rude" else "Mock")
    asked = 0
    for line in sys.stdin:
        if log:
            print(line, end="", file=log, flush=True)
        message = json.loads(line)
        match message["type"]:
            case "rules":
                say(type="error" if habit == "refuses" else "ready")
            case "start":
                board, queue = message["board"], message["queue"]
            case "new_piece":
                queue.append(message["piece"])
            case "play":
                place = message["move"]["location"]
                kind = queue.pop(0)
                for dx, dy in NORTH[kind]:
                    board[place["y"] + dy][place["x"] + dx] = kind
                board = [row for row in board if not all(row)]
                board += [[None] * 10 for _ in range(40 - len(board))]
            case "quit":
                return
            case "suggest":
                asked += 1
                misbehave(habit)
                moves = [move(queue[0], x, y) for y, x in sorted(drops(board, queue[0]))]
                bad_answers = {
                    "floats": [move(queue[0], 4, 9)],
                    "babbles": [7, {"location": {"type": [], "orientation": "up"}}],
                    "shrugs": [],
                    "rude": [move(queue[0], -(10**30), 10**30), *moves] if asked % 2 else [],
                }
                say(type="suggestion", moves=bad_answers.get(habit, moves))


def misbehave(habit):
    if habit == "dies":
        sys.exit(3)
    if habit == "hangs":
        time.sleep(600)
    if habit == "rude":
        print("thinking...", flush=True)
    while habit == "floods":
        say(type="chatter")
    while habit == "rambles":
        sys.stdout.write("x" * 4096)


if __name__ == "__main__":
    main(sys.argv[1], *(open(path, "w") for path in sys.argv[2:]))  # noqa: PTH123, SIM115

"""`tetris-tui bot --tbp`."""

import sys

from tetris_tui.bot.levels import level_numbered
from tetris_tui.bot.tbp import messages
from tetris_tui.bot.tbp.serving import INFO, ServedBot
from tetris_tui.cli.common import complain
from tetris_tui.rules.setup import Setup


def serve(setup: Setup) -> None:
    """Until `quit`, or the end of the input."""
    bot = ServedBot(level_numbered(setup.option("level")), setup.option("rules"))
    _say(INFO)
    while sys.stdin and (line := sys.stdin.buffer.readline(messages.MAX_LINE)):
        try:
            message = messages.decoded(line) if line.strip() else {}
            if message.get("type") == "quit":
                return
            if answer := bot.answer(message):
                _say(answer)
        except ValueError as error:
            complain(f"passing over a message: {error}")


def _say(message: messages.Message) -> None:
    sys.stdout.buffer.write(messages.encoded(message))
    sys.stdout.buffer.flush()

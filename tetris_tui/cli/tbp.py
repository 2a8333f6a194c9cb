"""`tetris-tui bot --tbp`: our bot, for a front end that speaks the Tetris Bot Protocol."""

import sys

from tetris_tui.bot.levels import get_level
from tetris_tui.bot.tbp import messages
from tetris_tui.bot.tbp.serving import INFO, ServedBot
from tetris_tui.cli.output import complain
from tetris_tui.rules.setup import Setup


def serve(setup: Setup, nodes: int | None) -> None:
    """Answer the messages on standard input, until `quit` or the end of the input."""
    bot = ServedBot(get_level(setup.option("level"), nodes), setup.option("rules"))
    _say(INFO)
    while sys.stdin and (line := sys.stdin.buffer.readline(messages.MAX_LINE)):
        if not line.strip():
            continue
        try:
            if messages.type_of(line) is messages.QuitMessage:
                return
            if answer := bot.answer(line):
                _say(answer)
        except ValueError as error:
            complain(f"passing over a message: {error}")


def _say(message: messages.TbpMessage) -> None:
    sys.stdout.buffer.write(messages.encode(message))
    sys.stdout.buffer.flush()

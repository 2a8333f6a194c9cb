"""The real command, except that every round has the same seed, so that a script can play it."""

from unittest import mock

from tetris_tui.cli import main

SEED = 1

if __name__ == "__main__":
    with (
        mock.patch("tetris_tui.rules.setup.fresh_seed", lambda: SEED),
        mock.patch("tetris_tui.play.match.match.fresh_seed", lambda: SEED),
    ):
        main()

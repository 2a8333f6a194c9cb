"""`make installs`: a wheel, an sdist and a git URL each install outside the checkout, and play.

With a compiler they have the search in C. With none, or one that fails, they have it in Python.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.terminal import Terminal

_ROOT = Path(__file__).parents[1]


def _check(source, folder, search, **environment):
    """Install the game from that source into a new environment, and play it to its end.

    Return the figures of a short game by its bot.
    """
    folder.mkdir()
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    install = [folder / "venv/bin/pip", "install", "--quiet", source]
    subprocess.run(install, check=True, env={**os.environ, **environment})
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    game = Terminal([folder / "venv/bin/tetris-tui", "play", "marathon"], cwd=folder, **homes)
    try:
        game.until("NEXT")
        game.send(" " * 25)
        game.until("GAME OVER")
        game.until(lambda: len(game.colours()) >= 7)  # they come from the stylesheet
    finally:
        game.close()
    assert search in _run(folder, homes, "doctor")
    print(f"{folder.name}: installs and plays, with the search {search}")
    bot = _run(folder, homes, "bot", "--headless", "--level", "10", "--seed", "1", "--pieces", "30")
    figures, _time = bot.rsplit(", in ", 1)
    return figures


def _run(folder, homes, *arguments):
    command = [folder / "venv/bin/tetris-tui", *arguments]
    return subprocess.check_output(command, cwd=folder, env={**os.environ, **homes}, text=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, "-m", "build", "--outdir", folder, _ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        sdist = next(folder.glob("*.tar.gz"))
        bots_games = {
            _check(next(folder.glob("*.whl")), folder / "wheel", "in C"),
            _check(f"git+{_ROOT.as_uri()}", folder / "git", "in C"),
            _check(sdist, folder / "sdist-with-no-compiler", "in Python", CC=str(folder / "no-cc")),
            _check(sdist, folder / "sdist-with-a-failing-compiler", "in Python", CC="false"),
        }
        assert len(bots_games) == 1, f"C and Python play different games: {bots_games}"


if __name__ == "__main__":
    main()

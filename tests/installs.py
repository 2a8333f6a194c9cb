"""`make installs`: a wheel, an sdist and a git URL each install outside the checkout, and play."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.terminal import Terminal

_ROOT = Path(__file__).parents[1]


def _check(source, folder):
    """Install the game from that source into a new environment, and play it to its end."""
    folder.mkdir()
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", source], check=True)
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    game = Terminal([folder / "venv/bin/tetris-tui", "play", "marathon"], cwd=folder, **homes)
    try:
        game.until("NEXT")
        game.send(" " * 25)
        game.until("GAME OVER")
        assert len(game.colours()) >= 7, "the stylesheet's colours are missing"
    finally:
        game.close()
    print(f"{folder.name}: installs and plays")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, "-m", "build", "--outdir", folder, _ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        _check(next(folder.glob("*.whl")), folder / "wheel")
        _check(next(folder.glob("*.tar.gz")), folder / "sdist")
        _check(f"git+{_ROOT.as_uri()}", folder / "git")


if __name__ == "__main__":
    main()

"""Joined players: their keys over a bad link, whether both sides agree, and a server's load.

`python -m tests.benchmarks.joined keys`, `rounds [COUNT]` or `load [PLAYERS...]` runs one part.
"""

import os
import sys
import tempfile
from unittest import mock

from tests.benchmarks import joined_keys, joined_load, joined_rounds
from tests.benchmarks.measuring import table

_PARTS = {"keys": joined_keys, "rounds": joined_rounds, "load": joined_load}


def main(part=None, *numbers):
    table("Joined players")
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, HOME=home):
        for name in ("SSH_AUTH_SOCK", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ.pop(name, None)
        for name in [part] if part else _PARTS:
            _PARTS[name].main(*map(int, numbers))


if __name__ == "__main__":
    main(*sys.argv[1:])

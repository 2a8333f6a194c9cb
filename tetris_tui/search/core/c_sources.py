"""The accelerator's source files. The build runs this file alone, so it imports none of ours."""

import zlib
from pathlib import Path

FOLDER = Path(__file__).parent / "c"


def digest_sources() -> int:
    """Return a number that changes with the C code. A build records that of its own sources."""
    digest = 0
    for path in sorted(FOLDER.glob("*.[ch]")):
        digest = zlib.crc32(path.read_bytes(), digest)
    return digest >> 1  # so that it fits a signed C long of 32 bits

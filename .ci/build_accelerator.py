"""Compile the search's accelerator. Run by itself, this builds it into the checkout that it is in.

setuptools finds the compiler, and heeds `CC`, `CFLAGS` and `LDFLAGS`.
"""

import runpy
import shutil
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = Path("tetris_tui/search/core")
OLDEST_PYTHON = "0x030B0000"


def compile_into(scratch: Path) -> Path:
    """Build the extension in a scratch folder, and return its file. Raises if that fails."""
    sources = runpy.run_path(str(ROOT / PACKAGE / "c_sources.py"))
    platform = sysconfig.get_platform()
    flags = (
        ["/std:c11"] if platform.startswith("win") else ["-std=c11", "-O3", "-fvisibility=hidden"]
    )
    if platform == "linux-x86_64":
        flags.append("-mpopcnt")
    extension = Extension(
        "_compiled",
        sorted(str(path) for path in sources["FOLDER"].glob("*.c")),
        define_macros=[
            ("Py_LIMITED_API", OLDEST_PYTHON),
            ("SOURCE_DIGEST", str(sources["digest_sources"]())),
        ],
        extra_compile_args=flags,
        py_limited_api=True,
    )
    command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch)
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(extension.name))


def build_in_checkout() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        built = compile_into(Path(scratch))
        target = ROOT / PACKAGE / built.name
        target.unlink(missing_ok=True)  # writing over it would crash a program that has it loaded
        shutil.copy(built, target)


if __name__ == "__main__":
    build_in_checkout()

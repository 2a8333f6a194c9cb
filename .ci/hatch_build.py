"""The hook by which pip compiles the search's accelerator. If that fails, the install goes on."""

import os
import runpy
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class AcceleratorHook(BuildHookInterface):
    """Adds the extension to a wheel, or builds it in place for an editable install."""

    def initialize(self, version, build_data):
        self._scratch = tempfile.TemporaryDirectory()
        if os.environ.get("TETRIS_TUI_PURE", "") not in ("", "0"):
            return
        try:
            self._build(version, build_data)
        except Exception as error:  # compilers and their absence fail in many ways
            self.app.display_warning(f"The search will run in Python, as C did not build: {error}")

    def _build(self, version, build_data):
        builder = runpy.run_path(str(Path(self.root, ".ci", "build_accelerator.py")))
        if version == "editable":
            builder["build_in_checkout"]()
            return
        built = builder["compile_into"](Path(self._scratch.name))
        build_data["force_include"][str(built)] = (builder["PACKAGE"] / built.name).as_posix()
        build_data["pure_python"] = False
        # Only a wheel that auditwheel has checked may be called manylinux or musllinux.
        platform = next(tag for tag in platform_tags() if not tag.startswith(("many", "musl")))
        build_data["tag"] = f"cp311-abi3-{platform}"

    def finalize(self, version, build_data, artifact_path):
        self._scratch.cleanup()

"""Compiles the lexicon into src/jidhr/compiled whenever a wheel is built, editable or not."""

import gc
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTables(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "src")))
        from jidhr.lexicon.build.steps import build

        gc.disable()  # The compiler makes millions of objects and no cycles.
        try:
            build()
        finally:
            gc.enable()

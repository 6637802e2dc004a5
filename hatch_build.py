"""Adds the workflow files to the wheel, so that `veg2vec run` needs no clone."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WORKFLOW_FILES = ("Snakefile", "config.yaml", "rules/**/*", "scripts/*.py", "envs/*", "profiles/**/*")


class WorkflowHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        for pattern in WORKFLOW_FILES:
            for path in filter(Path.is_file, root.glob(pattern)):
                build_data["force_include"][str(path)] = f"veg2vec/_workflow/{path.relative_to(root)}"

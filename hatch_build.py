"""Puts the built web app in the wheel and in the source distribution."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILT = "src/evenhand/server/web"


class WebAppHook(BuildHookInterface):
    _scratch: TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It serves the checkout's own, which `make web` builds.
            return
        built = Path(self.root, BUILT)
        shipped = Path(self.root, "PKG-INFO").exists() and (built / "index.html").exists()
        if not shipped and (npm := shutil.which("npm")):
            built = self._build(npm)
        if (built / "index.html").exists():
            build_data["force_include"][str(built)] = (
                BUILT.removeprefix("src/") if self.target_name == "wheel" else BUILT
            )
        else:
            self.app.display_warning("The web app is left out: building it takes Node.js 20.19 or later, with npm.")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def _build(self, npm: str) -> Path:
        """In a copy, since `npm ci` would replace a checkout's node_modules."""
        self._scratch = TemporaryDirectory(prefix="evenhand-")
        web = Path(self._scratch.name, "web")
        shutil.copytree(Path(self.root, "web"), web, ignore=shutil.ignore_patterns("node_modules", "test-results"))
        try:
            for arguments in (["ci", "--include=dev"], ["run", "build"]):
                subprocess.run([npm, *arguments], cwd=web, check=True)
        except subprocess.CalledProcessError:
            # An old Node must not stop an install. But a release must not go out without its app.
            if self.target_name != "wheel":
                raise
            shutil.rmtree(web.parent / BUILT, ignore_errors=True)
        return web.parent / BUILT

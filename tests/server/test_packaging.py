"""The real build settings, hook and npm, on a stand-in app that has no dependency to download."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = "evenhand/server/web/index.html"
BUILD = """
const fs = require("fs");
fs.mkdirSync("../src/evenhand/server/web/assets", { recursive: true });
fs.writeFileSync("../src/evenhand/server/web/index.html", "fresh");
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    files = {
        "README.md": "",
        "src/evenhand/__init__.py": "",
        "web/package.json": json.dumps({"scripts": {"build": "node build.js"}}),
        "web/package-lock.json": json.dumps({"lockfileVersion": 3, "packages": {"": {}}}),
        "web/build.js": BUILD,
        "web/node_modules/kept/index.js": "",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    for name in ("pyproject.toml", "hatch_build.py", "LICENSE", ".gitignore", "web/.npmrc"):
        shutil.copy(ROOT / name, folder / name)
    return folder


def build(folder, target, node=True):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", folder / "dist"]
    environment = os.environ | {"npm_config_update_notifier": "false"} | ({} if node else {"PATH": ""})
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    (made,) = (folder / "dist").iterdir()
    return made


def test_a_source_distribution_has_the_app_and_its_wheel_needs_no_node(checkout, tmp_path):
    with tarfile.open(build(checkout, "sdist")) as sdist:
        assert not [name for name in sdist.getnames() if "node_modules" in name]
        sdist.extractall(tmp_path / "unpacked", filter="data")
    (unpacked,) = (tmp_path / "unpacked").iterdir()
    assert zipfile.Path(build(unpacked, "wheel", node=False), PAGE).read_text() == "fresh"


def test_a_wheel_gets_a_fresh_build_and_the_checkout_is_left_alone(checkout):
    (stale := checkout / "src" / PAGE).parent.mkdir(parents=True)
    stale.write_text("stale")
    assert zipfile.Path(build(checkout, "wheel"), PAGE).read_text() == "fresh"
    assert (stale.read_text(), (checkout / "web/node_modules/kept").exists()) == ("stale", True)


def test_without_node_the_wheel_is_made_without_the_app(checkout):
    names = zipfile.ZipFile(build(checkout, "wheel", node=False)).namelist()
    assert ("evenhand/__init__.py" in names, PAGE in names) == (True, False)


def test_a_failed_build_stops_a_release_but_not_an_install(checkout):
    (checkout / "web/build.js").write_text(f"{BUILD}\nprocess.exit(1);")
    assert not zipfile.Path(build(checkout, "wheel"), PAGE).exists()
    with pytest.raises(subprocess.CalledProcessError):
        build(checkout, "sdist")


def test_an_editable_install_runs_no_npm(checkout, tmp_path):
    (checkout / "web/build.js").write_text(f"require('fs').writeFileSync({json.dumps(str(tmp_path / 'ran'))}, '');")
    build(checkout, "wheel:editable")
    assert not (tmp_path / "ran").exists()

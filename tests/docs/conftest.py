"""A reader's folder and server, for the manual's examples."""

import csv
import shutil
import socket
import threading
from types import SimpleNamespace

import docx
import pytest
import uvicorn
from cachetools import cached

from tests.docs.pages import ROOT, blocks
from tests.documents.files import xlsx
from tests.server.local import local_service

ROWS = [
    ["id", "Auteur", "Titre", "Texte"],
    ["1", "Anne Roux", "Des bancs", "Il faudrait des bancs sur la place."],
    ["2", "Paul Vidal", "Travaux", "Le maire est un connard."],
]
ADVERT = "We want a young, energetic salesman."
SYSTEM = "Our software scores CVs and shortlists applicants."


@pytest.fixture(scope="package")
def loaded(engine):
    """The real tools, loaded once. OCR takes seconds, so it reads each picture once too."""
    read = cached({}, key=lambda picture: picture.tobytes())(engine.tools.ocr.read)
    shared = {name: engine.tools.get(name) for name in ("encoder", "language", "rules", "spelling")}
    return shared | {"ocr": SimpleNamespace(read=read)}


@pytest.fixture
def folder(loaded, tmp_path, monkeypatch):
    """The files that the examples name, and a fresh data folder. Nothing is downloaded or loaded again."""
    for name, tool in loaded.items():
        monkeypatch.setattr(f"evenhand.tools.{name}.create", lambda settings, tools, tool=tool: tool)
    monkeypatch.setenv("EVENHAND_OFFLINE", "true")
    monkeypatch.setenv("EVENHAND_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "town.toml").write_text(blocks("for-moderators.md", "toml")[0][1], encoding="utf-8")
    for name in ("adverts/a.txt", "docs/a.md"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(ADVERT)
    (tmp_path / "adverts.jsonl").write_text(f'{{"text": "{ADVERT}", "flag": true}}\n')
    for name, text in {"advert.docx": ADVERT, "project.docx": SYSTEM}.items():
        document = docx.Document()
        document.add_paragraph(text)
        document.save(name)
    labelled = [[*row, flag] for row, flag in zip(ROWS, ["flag", "non", "oui"], strict=True)]
    for name, rows in {"export.xlsx": ROWS, "contributions.xlsx": ROWS, "moderated.xlsx": labelled}.items():
        (tmp_path / name).write_bytes(xlsx(Export=rows))
    for name, rows in {"export.csv": ROWS, "systems.csv": [["id", "text"], ["hiring", SYSTEM]]}.items():
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
    return tmp_path


@pytest.fixture(scope="package")
def server(make_engine, engine, tmp_path_factory):
    """The service on a free port, which stands for the examples' 8000."""
    served = make_engine({"rules": engine.tools.rules}, home=tmp_path_factory.mktemp("served"), offline=True)
    with local_service(served) as client, socket.create_server(("127.0.0.1", 0)) as listener:
        client.address = f"localhost:{listener.getsockname()[1]}"
        running = uvicorn.Server(uvicorn.Config(client.app, log_config=None, lifespan="off"))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield client
        running.should_exit = True
        thread.join()

"""Checks an office file before a library opens it."""

import zipfile
from pathlib import Path

from evenhand.core.errors import InputError
from evenhand.documents.options import check_size

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_ODF_MANIFEST = "META-INF/manifest.xml"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def is_office_file(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) in (_ZIP, _COMPOUND)


def members_of(path: Path, name: str, largest: int, suffixes: tuple[str, ...] = ("",)) -> list[str]:
    """What a zip archive holds; nothing for the binary formats from before 2007.

    The members that end in one of `suffixes` may expand to `largest` bytes together.
    """
    check_size(path, name)
    with path.open("rb") as stream:
        if stream.read(4) == _COMPOUND:
            if _ENCRYPTED in stream.read():
                raise protected(name)
            return []
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        # The zipfile module never gives more than a member's declared size.
        if sum(member.file_size for member in members if member.filename.endswith(suffixes)) > largest:
            raise InputError(f"{name}: the file expands past the limit of {largest:,} bytes")
        if any(member.flag_bits & 1 for member in members):
            raise protected(name)
        if _ODF_MANIFEST in archive.namelist():
            with archive.open(_ODF_MANIFEST) as manifest:
                if b":encryption-data" in manifest.read(2**20):
                    raise protected(name)
        return archive.namelist()


def protected(name: str) -> InputError:
    return InputError(f"{name}: the file is encrypted; save a copy without its password")

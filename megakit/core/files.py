"""Reading text as people save it, and writing files whole or not at all."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from megakit.core.errors import MegakitError

PathLike = str | os.PathLike[str]

# Any more code pages make a Windows file harder to recognise; see `countries.spellings`.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_bytes(path: PathLike, limit: int) -> bytes:
    file = Path(path)
    try:
        if not file.is_file():
            raise MegakitError("error.file_missing", path=str(file))
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise MegakitError("error.file_unreadable", path=str(file)) from error
    check_size(file.name, data, limit)
    return data


def check_size(name: str, data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise MegakitError("error.file_too_big", path=name, limit=limit // 1000)


def decode(data: bytes) -> str:
    """Text in Unicode or Windows' Western code page, with every line ending made `\\n`."""
    import chardet  # slow to import, and forms do without it

    data = data.removesuffix(b"\x1a")  # MS-DOS's end of file
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    text = data.decode(found["encoding"] or "utf-8", "replace").lstrip("\ufeff").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def whole_file(path: PathLike, *, replace: bool = False) -> Iterator[Path]:
    """Yield a scratch path, which becomes `path` only once it has been written in full."""
    target = Path(path)
    scratch = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        if not replace and os.path.lexists(target):
            raise FileExistsError
        if not target.parent.is_dir():
            raise MegakitError("error.no_folder", path=str(target.parent))
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if replace:
            move(scratch, target)
        else:
            _move_without_replacing(scratch, target)
        _sync_folder(target.parent)
    except FileExistsError:
        raise MegakitError("error.file_exists", path=str(target)) from None
    except (OSError, UnicodeError) as error:
        raise MegakitError("error.cannot_write", path=str(target)) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def save(path: PathLike, content: bytes, *, replace: bool = True) -> None:
    with whole_file(path, replace=replace) as scratch:
        scratch.write_bytes(content)


def _sync_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows cannot open a folder, and has no need."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def move(source: Path, target: Path) -> None:
    for _ in range(10):
        with suppress(PermissionError):  # Windows, while another process is reading the target
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)


def _move_without_replacing(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except FileExistsError:
        raise
    except OSError:  # USB sticks have no hard links
        if os.path.lexists(target):
            raise FileExistsError from None
        move(source, target)

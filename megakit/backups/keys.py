"""A game's keys go with its backups, so that printed links still open on a spare laptop."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.files import read_bytes
from megakit.hall import links


def file_in(folder: Path, identity: str) -> Path:
    return folder / f"SECRET-keys-{links.name_of(identity)[:8]}.json"


def take(folder: Path, identity: str, *, on_a_tie: bool = False) -> bool:
    """Whether there were any. Without them the game goes on, with new links."""
    with suppress(MegakitError, ValueError):
        saved = read_bytes(file_in(folder, identity), limits.TABLE_BYTES)
        links.keep(identity, TypeAdapter(links.Keyring).validate_json(saved), on_a_tie=on_a_tie)
        return True
    return False

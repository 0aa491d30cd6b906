"""The one folder that holds the database, its copies and the secret."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from scorekeeper.store.errors import StoreError

SHORTEST_SECRET = 16


def data_path(given: str | Path | None = None) -> Path:
    """Returns the folder given, or SCOREKEEPER_DATA, or the checkout's instance/, or the user's data folder."""
    checkout = Path(__file__).resolve().parents[3]
    in_checkout = (checkout / "wsgi.py").exists() and (checkout / "instance").is_dir()
    usual = checkout / "instance" if in_checkout else user_data_path("scorekeeper", False)
    return Path(os.path.expanduser(given or os.environ.get("SCOREKEEPER_DATA") or usual)).resolve()


def data_folder(given: str | Path | None = None) -> Path:
    """Returns the data folder, and makes it if it is missing."""
    folder = data_path(given)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        reason = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"Can't use {folder} as the data folder. {reason}.") from error
    return folder


def database_file(folder: Path) -> Path:
    return folder / "scorekeeper.sqlite"


def secret_file(folder: Path) -> Path:
    """Return the secret's path. The file is made after the database, so it also shows that the folder has been used."""
    return folder / "secret"


def check_has_games(database: Path) -> None:
    """Refuses a folder with no database, so that a misspelt one can't pass for an empty one."""
    if not database.exists():
        raise StoreError(f"There are no games in {database.parent}. Name the data folder with --data.")


def check_writable(database: Path) -> None:
    """Refuses a database or folder that can't be written. SQLite itself would say so only at the first score."""
    for path in (database.parent, database):
        if path.exists() and not os.access(path, os.W_OK):
            raise StoreError(f"This user can't write to {path}, so no score could be saved. Run this as its owner.")


def make_private(path: Path) -> None:
    """Makes the file if it is missing, so that only its owner can read the secrets that go into it."""
    if not path.exists():
        path.touch(mode=0o600)


def secret_key(folder: Path) -> str:
    """Returns SCOREKEEPER_SECRET, or else the secret that was made at the first start."""
    if given := os.environ.get("SCOREKEEPER_SECRET"):
        if len(given) < SHORTEST_SECRET:
            raise StoreError(f"SCOREKEEPER_SECRET needs {SHORTEST_SECRET} characters or more.")
        return given
    path = secret_file(folder)
    make_private(path)
    if not path.read_bytes().strip():
        # Copies that start together may each append a line, and all then read the first.
        with path.open("a") as file:
            file.write(f"{secrets.token_hex(32)}\n")
    secret = path.read_bytes().split()[0]
    if not secret.isascii():
        raise StoreError(f"{path} is damaged. Delete it, and a new one is made.")
    return secret.decode()

"""A war's links: their keys, and where they lead. They are kept in a private file of their own."""

import secrets
from base64 import b32encode
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final

import asyncssh
import msgspec
from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.files import replace_file
from nineTox.hosting.reach import Place, Reach, own_addresses
from nineTox.play.library import digest, links_file, links_files

_KEY_BYTES: Final = 15  # 120 bits, as 24 letters and digits

Key = Annotated[str, msgspec.Meta(pattern=r"\A[a-z2-7]{24}\Z")]


class Link(msgspec.Struct, frozen=True):
    url: str
    ssh: str  # a command line


class Arrangements(msgspec.Struct, frozen=True):
    """How a war was last hosted."""

    place: Place = Place()
    here: tuple[int, ...] | None = None  # the sides at the host's keyboard, once they are chosen
    clock: float | None = None  # seconds
    webhook: str = ""  # a Discord channel's
    progress: tuple[int, ...] = ()  # how far the war had got, to tell if its save has gone back


class _Stored(msgspec.Struct, frozen=True):
    save: str
    host_key: str  # ssh's
    arrangements: Arrangements = Arrangements()
    keys: dict[str, Key] = {}  # by the name of each link


class Links:
    """The links of one save. They follow it if it is renamed, and a copy of it has its own.

    A method that changes them raises `GameError` if it cannot write, and has then changed nothing.
    """

    def __init__(self, save: Path, seed: int) -> None:
        """`seed` tells the war from any that had its name before."""
        self._seed, save = seed, save.resolve()
        files = {file: _read(file) for file in links_files(seed)}
        own = [file for file, stored in files.items() if stored.save == str(save)]
        own += [file for file, stored in files.items() if not Path(stored.save).exists()]
        self._file = own[0] if own else None
        if self._file:
            self._stored = files[self._file]
        else:
            host_key = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            self._stored = _Stored(str(save), host_key.decode())
        self._save = save
        self.host_key = asyncssh.import_private_key(self._stored.host_key)

    @property
    def exist(self) -> bool:
        """Whether the war has ever been hosted."""
        return self._file is not None

    @property
    def arrangements(self) -> Arrangements:
        return self._stored.arrangements

    @property
    def place(self) -> Place:
        return self.arrangements.place

    @property
    def reach(self) -> Reach:
        return Reach(self.place, own_addresses())

    def __getitem__(self, name: str) -> Link:
        key, reach = self._stored.keys[name], self.reach
        # The alias keeps ssh from mistaking another war's host key for a forged one.
        alias = f"war-{digest(self.host_key.get_fingerprint())[:8]}"
        options = f"-o StrictHostKeyChecking=accept-new -o HostKeyAlias={alias}"
        ssh = f"ssh -p {self.place.ssh_port} {options} {key}@{reach.ssh_host}"
        return Link(f"{reach.page}#{key}", ssh)

    def name_of(self, key: str) -> str | None:
        """Which link has this key. It takes as long for a near miss as for any other."""
        given, keys = key.encode(errors="replace"), self._stored.keys.items()
        found = [name for name, own in keys if secrets.compare_digest(given, own.encode())]
        return found[0] if found else None

    def add(self, names: Iterable[str]) -> None:
        """Give a key to each of these links that has none."""
        self._change(keys={name: _new_key() for name in names} | self._stored.keys)

    def remember(self, **changes: object) -> None:
        """Change some of the arrangements."""
        if (arrangements := replace(self.arrangements, **changes)) != self.arrangements:
            self._change(arrangements=arrangements)

    def replace(self, name: str) -> None:
        self._change(keys=self._stored.keys | {name: _new_key()})

    def follow(self, save: Path) -> None:
        """Go with the war, if it has been moved to another file."""
        if (save := save.resolve()) != self._save:
            self._save = save
            self._change()

    def _change(self, **changes: object) -> None:
        stored = replace(self._stored, save=str(self._save), **changes)
        file = links_file(self._seed, self._save)
        try:
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            replace_file(file, msgspec.json.encode(stored), private=True)
            if self._file and self._file != file:
                self._file.unlink(missing_ok=True)
        except OSError as error:
            message = f"Cannot write the links to {file}: {error.strerror}."
            raise GameError("Cannot save", message) from error
        self._file, self._stored = file, stored


def _read(file: Path) -> _Stored:
    try:
        stored = msgspec.json.decode(file.read_bytes(), type=_Stored)
        asyncssh.import_private_key(stored.host_key)
        Reach(stored.arrangements.place, [])
    except OSError as error:
        raise GameError("Cannot open", f"Cannot read {file}: {error.strerror}.") from error
    except (ValueError, msgspec.DecodeError):  # whose words could quote a key
        message = f"{file} is damaged. Delete it to give this war new links."
        raise GameError("Damaged file", message) from None
    return stored


def _new_key() -> str:
    return b32encode(secrets.token_bytes(_KEY_BYTES)).decode().lower()

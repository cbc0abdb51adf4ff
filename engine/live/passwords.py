"""Passwords live in memory and in the system's keyring, and nowhere else."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from tallyroom.engine.live.address import Address
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "Tallyroom"

Ask = Callable[[Address, str, Job], str | None]
"""Asks the person, who is told the reason, and waits. None: they gave none."""


class Passwords:
    def __init__(self) -> None:
        self.ask: Ask | None = None
        self.may_store = True
        """False for a workspace that will be gone at the end."""
        self._known: dict[str, str] = {}

    def of(self, address: Address) -> str | None:
        if address.account not in self._known and (ring := _keyring()):
            # Each system's keyring fails in its own way when it is locked. The person is then asked.
            with suppress(Exception):
                if (stored := ring.get_password(_SERVICE, address.account)) is not None:
                    self._known[address.account] = stored
        return self._known.get(address.account)

    def keep(self, address: Address, password: str, *, store: bool = True) -> None:
        self._known[address.account] = password
        if store and password and self.may_store and (ring := _keyring()):
            with suppress(Exception):
                ring.set_password(_SERVICE, address.account, password)

    def forget(self, address: Address) -> None:
        self._known.pop(address.account, None)
        if self.may_store and (ring := _keyring()):
            with suppress(Exception):
                ring.delete_password(_SERVICE, address.account)


def has_keyring() -> bool:
    return _keyring() is not None


def _keyring() -> "KeyringBackend | None":
    import keyring

    ring = keyring.get_keyring()
    # Below 1 are the backends that do nothing, and those that write a plain file.
    return next((each for each in getattr(ring, "backends", [ring]) if each.priority >= 1), None)

"""A server that this client runs itself, for solo play or for hosting."""

from typing import NamedTuple, Protocol


class Invitation(NamedTuple):
    # As typed after `pacnet join`.
    address: str
    lan_only: bool


class Listening(NamedTuple):
    port: int
    fingerprint: str
    invitations: tuple[Invitation, ...]
    # Things that the player should know, such as a damaged score file.
    notices: tuple[str, ...]


class OwnServer(Protocol):
    # Where we reach it ourselves.
    host: str
    password: str
    # Whoever shows it this is its host.
    host_key: bytes

    def poll(self) -> Listening | None:
        """None while it is starting. Raises `PacnetError` if it could not."""

    def check_running(self) -> None:
        """Raises `PacnetError` if it has stopped."""

    def stop(self) -> None:
        """Returns once it has saved its scores and freed its port."""

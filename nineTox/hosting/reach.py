"""Where a war listens, which address its links name, and so who can reach it.

A browser's connection is not encrypted, so the page is served only on private addresses.
"""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final

import ifaddr
import msgspec

from nineTox.errors import GameError

LOOPBACK: Final = "127.0.0.1"
EVERYWHERE: Final = "0.0.0.0"
# Not `is_private`, which leaves out the range of mesh VPNs and takes in some that are routed.
_PRIVATE: Final = [
    ip_network(each)
    for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
]
_NAME: Final = r"[A-Za-z0-9][A-Za-z0-9.-]*"


class Place(msgspec.Struct, frozen=True):
    """What the host has chosen. A port of 0 is any that is free."""

    listen: str = LOOPBACK
    port: int = 0
    ssh_port: int = 0
    url: str = ""  # of a tunnel or a proxy with TLS, which leads to `port`
    ssh_host: str = ""  # the name that guests know the machine by


def checked_address(typed: str) -> str:
    try:
        return str(ip_address(LOOPBACK if typed.strip().lower() == "localhost" else typed.strip()))
    except ValueError:
        advice = f"Give one of this machine's, or {EVERYWHERE} for all of them."
        raise GameError("Bad address", f"{typed[:60]!r} is not an IP address. {advice}") from None


def checked_url(typed: str) -> str:
    """A tunnel's address with a closing slash, or "" for none."""
    if not (typed := typed.strip()):
        return ""
    found = re.fullmatch(rf"(?i)(https://(?:{_NAME}|\[[0-9a-f:]+\])(?::\d+)?)(/[\w./~-]*)?", typed)
    if not found:
        raise GameError(
            "Bad address",
            f"{typed[:60]!r} is not an address such as https://war.example.org. "
            "Without https, anybody on the way could read the links' keys.",
        )
    return found[1].lower().removesuffix(":443") + (found[2] or "").rstrip("/") + "/"


def checked_host(typed: str) -> str:
    if not re.fullmatch(rf"({_NAME}|[0-9a-fA-F:]+)?", typed := typed.strip()):
        raise GameError("Bad name", f"{typed[:60]!r} is not a machine's name or address.")
    return typed


def _parsed(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address)
    return getattr(parsed, "ipv4_mapped", None) or parsed


def is_private(address: str) -> bool:
    """Whether an address is this machine's own or a private network's."""
    parsed = _parsed(address)
    return parsed.is_loopback or parsed.is_link_local or any(parsed in each for each in _PRIVATE)


def own_addresses() -> list[str]:
    """Those by which other machines may know this one, IPv4 first."""
    every = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    found = [ip_address(each if isinstance(each, str) else each[0]) for each in every]
    found.sort(key=lambda each: each.version)
    return [str(each) for each in found if not (each.is_loopback or each.is_link_local)]


class Reach:
    """What follows from a place, on a machine with these addresses."""

    def __init__(self, place: Place, own: list[str]) -> None:
        self._place, chosen = place, _parsed(place.listen)
        reached = [str(chosen)]
        if chosen.is_unspecified:
            reached = [each for each in own if _parsed(each).version == chosen.version]
        self._private = [each for each in reached if is_private(each)]
        self._public = [each for each in reached if not is_private(each)]
        self._is_local = chosen.is_loopback
        # A tunnel on this machine needs loopback, whatever else there is.
        self.web_addresses = self._private if self._is_local else [*self._private, LOOPBACK]
        self.ssh_host = place.ssh_host or [*self._public, *self._private, LOOPBACK][0]

    @property
    def page(self) -> str:
        """The address of the page, to which a link adds its key."""
        return self._place.url or f"http://{_with_port(self.web_addresses[0], self._place.port)}/"

    @property
    def sentences(self) -> list[str]:
        """Who can reach the war, by browser and by ssh."""
        place = self._place
        nearby = "anybody on this machine's private networks"
        web = ssh = "only this machine"
        if self._private and not self._is_local:
            web, ssh = f"{nearby}, unencrypted", nearby
        if self._public:
            ssh = "anybody on the internet"
        elif _parsed(place.listen).is_unspecified:
            ssh = "anybody who can reach this machine"
        if place.url:
            web = f"anybody who can reach {place.url}"
        elif self._public and not self._private:
            web += ", until you give a tunnel's https address"
        web_at = ", ".join(_with_port(each, place.port) for each in self.web_addresses)
        return [
            f"By browser: {web}. It listens on {web_at}.",
            f"By ssh: {ssh}. It listens on {_with_port(place.listen, place.ssh_port)}.",
        ]


def _with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"

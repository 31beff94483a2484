"""Where to listen, and this computer's own addresses. They are asked of the system, and nothing is sent."""

import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels, which no phone is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def usual_host() -> str:
    return os.environ.get("FRACAS_HOST") or EVERYWHERE


def _interfaces() -> list[tuple[str, str]]:
    """Each one's name and IPv4 address."""
    if sys.platform == "win32":
        # Windows answers for its own name from its list of adapters.
        return [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    import fcntl

    get_address, found = 0x8915 if sys.platform == "linux" else 0xC0206921, []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                reply = fcntl.ioctl(handle, get_address, os.fsencode(name).ljust(40, b"\0"))
                found.append((name, socket.inet_ntoa(reply[20:24])))
    return found


def likeliest_first(interfaces: list[tuple[str, str]]) -> list[str]:
    """A home network's address comes first. The loopback address is given only if there is no other."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface
        parsed = ip_address(address)
        return (
            parsed.is_link_local,
            name.startswith(_VIRTUAL),
            not parsed.is_private,
            not address.startswith("192.168."),
        )

    usable = (each for each in interfaces if not ip_address(each[1]).is_loopback)
    return list(dict.fromkeys(address for _, address in sorted(usable, key=rank))) or [LOOPBACK]


def addresses_of(host: str) -> list[str]:
    """The addresses at which a server on `host` is reached."""
    if host not in (EVERYWHERE, "::"):
        return [host]
    try:
        return likeliest_first(_interfaces())
    except OSError:
        return [LOOPBACK]

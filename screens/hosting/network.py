"""Which addresses are private, and which of this machine's to give to friends."""

import fcntl
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

PRIVATE = [  # the likeliest to be the table's own network come first
    ip_network(each)
    for each in (
        "192.168.0.0/16",
        "10.0.0.0/8",
        "172.16.0.0/12",
        "100.64.0.0/10",
        "fc00::/7",
        "169.254.0.0/16",
        "fe80::/10",
        "127.0.0.0/8",
        "::1/128",
    )
]
LOOPBACK = "127.0.0.1"
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921  # the other is BSD's and macOS's
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "podman", "cni")
NO_PRIVATE_ADDRESS = (
    "This machine has no private address, so no friend can reach it. Join your friends' Wi-Fi, "
    "a phone's hotspot or a VPN, and host again. To take SSH from the internet, add --public."
)
NOT_PRIVATE = (
    "{} is not a private address, and only peers on a private network are let in. "
    "To take SSH from the internet, add --public."
)


def parse(address: str) -> IPv4Address | IPv6Address:
    """Read an address. An IPv4 one that is written as IPv6 comes back as IPv4."""
    found = ip_address(address)
    return getattr(found, "ipv4_mapped", None) or found


def rank(address: str) -> int:
    """Return the place of the address's range among the private ones, or else the next place."""
    found = parse(address)
    return next((at for at, network in enumerate(PRIVATE) if found in network), len(PRIVATE))


def is_private(address: str) -> bool:
    with suppress(ValueError):
        return rank(address) < len(PRIVATE)
    return False


def peer_key(address: str) -> str:
    """Name a peer for its limits. On the internet, one peer has a whole /64 of IPv6 addresses."""
    found = parse(address)
    if found.version == 6 and not is_private(address):
        return str(ip_network((int(found), 64), strict=False))
    return str(found)


def interfaces() -> dict[str, str]:
    """Return the IPv4 address of each of this machine's interfaces. Nothing is sent."""
    found = {}
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # it has no address
                answer = fcntl.ioctl(probe, SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                found[name] = socket.inet_ntoa(answer[20:24])
    return found


def address_to_give(listen: str, public: bool) -> tuple[str, str]:
    """Return the address that friends should use, and what to do if they cannot, or else ""."""
    if not parse(listen).is_unspecified:
        return listen, "" if public or is_private(listen) else NOT_PRIVATE.format(listen)
    usable = [
        address
        for name, address in interfaces().items()
        if not name.startswith(VIRTUAL) and not parse(address).is_loopback
    ]
    private = sorted(filter(is_private, usable), key=rank)
    others = [address for address in usable if public and not is_private(address)]
    choices = [*others, *private]
    return (choices[0], "") if choices else (LOOPBACK, NO_PRIVATE_ADDRESS)

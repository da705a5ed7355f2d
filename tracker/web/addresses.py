"""Where the page is served."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from tracker.base.refusal import Refusal

LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
# In the names of adapters that a phone in the room cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "wg", "tailscale")


def network_addresses() -> list[str]:
    """This machine's own, the likeliest first. They are listed: no host is contacted."""
    found = [
        (IPv4Address(ip.ip), adapter.nice_name.lower())
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]

    def unlikelihood(pair: tuple[IPv4Address, str]) -> tuple[bool, bool, bool]:
        address, adapter = pair
        is_virtual = any(word in adapter for word in _VIRTUAL)
        return is_virtual, not address.is_private, not str(address).startswith("192.168.")

    usable = (pair for pair in found if not (pair[0].is_loopback or pair[0].is_link_local))
    return [str(address) for address, _ in sorted(usable, key=unlikelihood)]


def address_to_give(*, on_network: bool) -> str:
    if not on_network:
        return LOOPBACK
    if addresses := network_addresses():
        return addresses[0]
    raise Refusal("This computer is on no network. Connect it, or share on this computer only.")


def listen(port: int, *, on_network: bool) -> socket.socket:
    try:
        return socket.create_server((_EVERY_INTERFACE if on_network else LOOPBACK, port))
    except OverflowError:
        raise Refusal(f"A port is a number from 0 to 65,535, not {port}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use, perhaps by another campaign that is being shared. "
                "Stop that, or choose another port."
            ) from None
        raise Refusal(f"Port {port} cannot be used: {error.strerror}. Choose another.") from None

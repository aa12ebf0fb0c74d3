"""Where the console listens, and the addresses by which a browser finds it."""

import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

from backbox_host.common.errors import InputError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_GET_INTERFACE_ADDRESS = 0x8915  # Linux's SIOCGIFADDR, which fills in a 40-byte ifreq


def parse_listen(text: str) -> tuple[str, int]:
    """The host and port of `HOST[:PORT]`. Port 0 is any free one."""
    found = re.fullmatch(r"([A-Za-z0-9.-]{1,63})(?::([0-9]{1,5}))?", text)
    if not found or int(found[2] or 0) > 65535:
        raise InputError(
            f"--listen {text} will not do. Give an IPv4 address or a name, with a port up to 65535 if you want one, "
            f"as in {EVERYWHERE}:8080."
        )
    return found[1].lower(), int(found[2] or 0)


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses."""
    found = []
    if sys.platform == "linux":  # where the computer's own name often stands only for loopback
        import fcntl

        with socket.socket() as unconnected:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(unconnected, _GET_INTERFACE_ADDRESS, name.encode().ljust(40, b"\0"))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found


def reachable_at(bound: str, own: Iterable[str]) -> list[str]:
    """What to put in a URL for a server bound to `bound`, on a computer with the addresses `own`."""
    if bound != EVERYWHERE:
        return [bound]
    return [address for address in own if not is_loopback(address)] or [LOOPBACK]

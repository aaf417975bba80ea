"""The port, and the addresses at which phones can reach it."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress

import psutil
from tornado.netutil import bind_sockets

from megakit.core.errors import MegakitError

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "utun",
    "tun",
    "tailscale",
)


def listen(port: int, lan: bool) -> list[socket.socket]:
    if not 0 <= port <= 65535:
        raise MegakitError("server.bad_port", port=port)
    try:
        if lan:  # macOS and Windows would let this server start while another holds loopback
            bind_sockets(port, "127.0.0.1", socket.AF_INET)[0].close()
        return bind_sockets(port, "0.0.0.0" if lan else "127.0.0.1", socket.AF_INET, backlog=1024)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        raise MegakitError("server.port_busy" if busy else "server.bad_port", port=port) from error


def allow_many_sockets() -> None:
    """macOS starts a program with room for 256 open files, and each phone takes several."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def addresses(port: int, lan: bool) -> list[str]:
    """The likeliest first. Read from the adapters, so nothing is sent anywhere to find out."""
    found = []
    if lan:
        up = {name for name, status in psutil.net_if_stats().items() if status.isup}
        for name, entries in psutil.net_if_addrs().items():
            for entry in entries:
                if name in up and entry.family == socket.AF_INET:
                    ip = ipaddress.ip_address(entry.address)
                    virtual = name.lower().startswith(_VIRTUAL_ADAPTERS)
                    if not ip.is_loopback:
                        found.append((virtual, ip.is_link_local, not ip.is_private, entry.address))
    return [
        f"http://{host}:{port}" for host in [rank[-1] for rank in sorted(found)] or ["127.0.0.1"]
    ]

"""The port, and the addresses at which phones can reach it."""

import errno
import ipaddress
import re
import socket
import sys
from contextlib import suppress

import psutil
from tornado.netutil import bind_sockets

from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|utun|tun|tap|wg|zt|ppp|lxc|lxd|podman|cni|awdl|llw)"
    r"|virtual|vmware|vpn|tailscale|zerotier|wireguard|hamachi|nordlynx|bluetooth|loopback"
)
_WIRELESS = re.compile(r"^(wl|en0$|ap\d)|wi-?fi|wlan|wireless|inal[aá]mbrica")
_HOST_ONLY = ipaddress.ip_network("192.168.56.0/24")  # VirtualBox's, which Windows calls Ethernet
_HOME_ROUTERS = ipaddress.ip_network("192.168.0.0/16")
_HOST = re.compile(r"(?:http://)?([a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?)(?::([0-9]{1,5}))?/?")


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


def own_hosts() -> list[str]:
    """The likeliest first. Read from the adapters, so nothing is sent anywhere to find out.

    The route to the internet would be a poor guide: a hall's own router has none.
    """
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (_unlikeliness(name.lower(), ip, entry.netmask), ip)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := ipaddress.IPv4Address(entry.address)).is_loopback
    ]
    return [str(ip) for _, ip in sorted(found)]


def _unlikeliness(name: str, ip: ipaddress.IPv4Address, mask: str | None) -> tuple[bool, ...]:
    virtual = bool(_VIRTUAL.search(name)) or ip in _HOST_ONLY or mask == "255.255.255.255"
    wired = not _WIRELESS.search(name)
    return virtual, ip.is_link_local, not ip.is_private, ip not in _HOME_ROUTERS, wired


def host_in(written: str, port: int) -> str:
    """An IPv4 address or a name, also as it would be copied from a link."""
    found = _HOST.fullmatch(written.strip().lower())
    host = found[1] if found and found[2] in (None, str(port)) else ""
    try:
        numeric = re.fullmatch(r"[0-9.]*", host) and ipaddress.IPv4Address(host)
    except ValueError:
        numeric = ipaddress.IPv4Address(0)
    unusable = numeric and numeric.is_unspecified
    require(not unusable, "server.bad_address", value=shorten(written), choices=own_hosts() or None)
    return host

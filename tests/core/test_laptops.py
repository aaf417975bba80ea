"""What other laptops do, simulated here."""

import asyncio
import io
import select
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from megakit.cli import serving
from megakit.core.text import Translator
from megakit.server import event_loop, network
from tests.support import refused


def test_more_sockets_than_windows_can_select_at_once_are_all_served(monkeypatch):
    def as_on_windows(readers, writers, failing, wait, real=select.select):
        if max(len(readers), len(writers)) > 512:
            raise ValueError("too many file descriptors in select()")
        return real(readers, writers, failing, wait)

    async def hear_from_all(pairs):
        loop = asyncio.get_running_loop()
        waiting = [asyncio.ensure_future(loop.sock_recv(end, 1)) for pair in pairs for end in pair]
        await asyncio.sleep(0.05)
        for end in (end for pair in pairs for end in pair):
            end.send(b"x")
        return await asyncio.wait_for(asyncio.gather(*waiting), 30)

    pairs = [socket.socketpair() for _ in range(350)]
    for end in (end for pair in pairs for end in pair):
        end.setblocking(False)
    monkeypatch.setattr(select, "select", as_on_windows)
    monkeypatch.setattr(event_loop, "sys", SimpleNamespace(platform="win32"))
    with asyncio.Runner(loop_factory=event_loop.new_loop) as runner:
        assert isinstance(runner.get_loop()._selector, event_loop.BatchSelector)
        assert runner.run(hear_from_all(pairs)) == [b"x"] * 700
    for end in (end for pair in pairs for end in pair):
        end.close()


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii", "utf-8"])
def test_the_qr_code_is_drawn_with_what_the_terminal_has(monkeypatch, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, errors="replace", write_through=True)
    monkeypatch.setattr(sys, "stdout", stream)
    serving._explain_joining(["http://192.168.1.5:8866"], "http://192.168.1.5/", Translator("en"))
    drawn = stream.buffer.getvalue().decode(encoding)
    assert "?" not in drawn
    assert drawn.count("▀" if encoding in ("cp437", "utf-8") else "\033[7m") > 20


@pytest.mark.parametrize(
    "adapters",  # the hall's network first
    [
        {"Wi-Fi": "192.168.8.20", "vEthernet (WSL)": "172.20.0.1", "Ethernet 2": "192.168.56.1"},
        {"Wi-Fi": "192.168.8.20", "VMware Network Adapter VMnet8": "192.168.1.1"},
        {"Wi-Fi": "192.168.8.20", "Ethernet": "10.4.0.9", "Ethernet 3": "169.254.1.1"},
        {"en0": "172.20.10.2", "utun3": "10.8.0.2", "bridge100": "169.254.0.3"},
        {"wlp3s0": "10.42.0.1", "docker0": "172.17.0.1", "wg0": "10.0.0.2", "eth0": "10.1.1.1"},
        {"eth0": "192.168.0.10", "wlan0": "10.200.3.4", "lo": "127.0.0.1"},
    ],
)
def test_the_halls_network_is_the_first_guess(monkeypatch, adapters):
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip, netmask="255.255.255.0")]
        for name, ip in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    up = dict.fromkeys(found, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    assert network.own_hosts()[0] == next(iter(adapters.values()))


def test_an_address_is_taken_as_people_copy_it():
    written = ["192.168.1.5", " http://192.168.1.5:8866/", "Sala.local"]
    assert [network.host_in(one, 8866) for one in written] == [*["192.168.1.5"] * 2, "sala.local"]
    for wrong in ("", "0.0.0.0", "192.168.1", "192.168.1.500", "192.168.1.5:80", "a b", "x/<b>"):
        with refused("server.bad_address"):
            network.host_in(wrong, 8866)

import errno
import os
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import click
import pytest
from ifaddr import IP, Adapter

from scorekeeper.cli import addresses
from scorekeeper.cli.connections import allow_open_files
from tests.servers import command, serving, wait_until

ADAPTERS = [
    Adapter("lo", "lo", [IP("127.0.0.1", 8, "lo")]),
    Adapter("docker0", "docker0", [IP("172.17.0.1", 16, "docker0")]),
    Adapter("eth0", "eth0", [IP("169.254.3.4", 16, "eth0"), IP(("fe80::1", 0, 2), 64, "eth0")]),
    Adapter("wlan0", "wlan0", [IP("10.0.0.7", 24, "wlan0")]),
]
PUBLIC = Adapter("eth1", "eth1", [IP("44.1.2.3", 24, "eth1")])


@pytest.mark.sqlite
def test_the_server_says_where_it_is_keeps_a_copy_and_stops_cleanly(data):
    with serving(env=os.environ | {"SCOREKEEPER_DATA": str(data)}) as server:
        assert f"is at {server.url}/" in server.said()
        assert "▀" in server.said()
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/api/ask", iter([b" " * 100_000] * 3))
        assert b"128 KB" in connection.getresponse().read()
        connection.close()
        wait_until(lambda: list(data.glob("backups/daily-*.sqlite")))
    assert server.returncode == 0


def test_a_port_that_is_taken_is_said_in_one_line(data):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        run = command("serve", "--host", "127.0.0.1", "--port", port, "--data", data)
    assert run.returncode == 1
    assert run.stderr.startswith(f"scorekeeper: Port {port} is taken.")
    assert run.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("adapters", "origin", "said"),
    [
        (ADAPTERS, "http://10.0.0.7:8000", ["is at http://10.0.0.7:8000/", "try http://172.17.0.1:8000/\n"]),
        (ADAPTERS[:1], None, ["on no home network"]),
        ([*ADAPTERS[:1], PUBLIC], None, ["on no home network", "https proxy"]),
        ([PUBLIC, ADAPTERS[-1]], "http://10.0.0.7:8000", ["same Wi-Fi"]),
    ],
)
def test_the_address_shown_is_the_one_that_a_phone_can_reach(adapters, origin, said, monkeypatch, capsys):
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.announce("0.0.0.0", 8000) == origin
    printed = capsys.readouterr().out
    assert all(words in printed for words in said)
    assert "localhost" not in printed and "44.1.2.3" not in printed


@pytest.mark.parametrize(
    ("system", "port", "said"), [("linux", 80, "administrator"), ("win32", 80, "held"), ("win32", 8000, "held")]
)
def test_a_port_that_is_denied_is_explained_as_the_system_means_it(system, port, said, monkeypatch):
    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(socket, "create_server", deny)
    with pytest.raises(click.ClickException, match=said):
        addresses.listen("127.0.0.1", port)


@pytest.mark.parametrize(("system", "has_codes"), [("linux", True), ("win32", False)])
def test_a_windows_console_gets_the_qr_code_with_no_colour_codes(system, has_codes, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform=system, stdout=sys.stdout))
    addresses.announce("127.0.0.1", 8000)
    printed = capsys.readouterr().out
    assert ("▀" in printed, "\x1b" in printed) == (True, has_codes)


@pytest.mark.parametrize("name", ["bridge100", "Microsoft Wi-Fi Direct Virtual Adapter #2", "tailscale0", "vEthernet"])
def test_the_real_wi_fi_outranks_an_adapter_that_no_phone_is_on(name):
    made_up = Adapter(name, name, [IP("192.168.137.1", 24, name)])
    assert addresses.home_addresses([made_up, ADAPTERS[-1]])[0] == "10.0.0.7"


@pytest.mark.slow
def test_1100_open_connections_shut_no_one_out(data):
    allow_open_files(2400)
    with serving("--data", data) as server, ExitStack() as stack:
        for _ in range(1100):
            phone = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=30)))
            phone.request("GET", "/healthz")
            assert phone.getresponse().read() == b"ok\n"

"""Listening on an address, and telling people which one to open."""

import errno
import os
import re
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import StringIO
from ipaddress import IPv4Address, ip_address

import click
import ifaddr
import segno

from scorekeeper.web.proxies import is_on_the_internet

# Bridges and tunnels that a phone on the home network can't reach.
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|tap|u?tun|veth|vbox|virbr|vmnet|wg|zt|ap\d|p2p)"
    r"|hyper-v|tailscale|virtual|vmware|vpn|wi-fi direct|wireguard|zerotier",
    re.IGNORECASE,
)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        both = family == socket.AF_INET6 and host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise click.ClickException(f"“{host}” is not an address. Try 0.0.0.0 for the home network.") from None
    except OSError as error:
        # Windows keeps no port for administrators. It answers "access denied" for one that is held or reserved.
        needs_rights = port < 1024 and sys.platform != "win32"
        denied = (
            f"Port {port} needs an administrator. Choose one above 1023."
            if needs_rights
            else f"Port {port} is held by another program, or reserved by the system. Choose another port."
        )
        problems = {
            errno.EADDRINUSE: f"Port {port} is taken. Is the scorekeeper running already? If not, choose another port.",
            errno.EACCES: denied,
            errno.EADDRNOTAVAIL: f"{host} is not an address of this computer. Try 0.0.0.0 for the home network.",
        }
        reason = f"Can't listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise click.ClickException(problems.get(error.errno or 0, reason)) from None


def home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Lists this computer's private IPv4 addresses, beginning with the one that a phone most likely reaches."""
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), not address.is_private, ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local or address.is_global)
    ]
    return [address for *_, address in sorted(found)]


def announce(host: str, port: int) -> str | None:
    """Prints the server's address and its QR code. Returns the origin, or None if a phone can't reach it."""
    listening = ip_address(host)
    hosts = home_addresses(ifaddr.get_adapters()) if listening.is_unspecified else [host]
    first, *others = (f"http://{f'[{host}]' if ':' in host else host}:{port}" for host in hosts or ["127.0.0.1"])
    _draw_qr_code(f"{first}/")
    click.echo(f"The scorekeeper is at {first}/")
    if not hosts or is_on_the_internet(hosts[0]):
        click.echo("That is on no home network, so phones can't open it. Join the Wi-Fi, and start again.")
        click.echo("On the internet it needs an https proxy: see docs/hosting/server.md.")
        return None
    if listening.is_loopback:
        click.echo("Only this computer can open it. To let phones in, use the host 0.0.0.0.")
        return None
    click.echo("Scan the code, or type the address, on a phone on the same Wi-Fi.")
    if others:
        click.echo(f"If that doesn't open, try {'/ or '.join(others)}/")
    return first


def _draw_qr_code(url: str) -> None:
    drawing = StringIO()
    segno.make(url, micro=False).terminal(drawing, compact=True, border=2)
    with suppress(UnicodeEncodeError):  # a log that can't hold the blocks still gets the address
        drawing.getvalue().encode(sys.stdout.encoding if sys.stdout else "ascii")
        # Fixed colours stop a light terminal from inverting the code. Windows gets none, since its classic console is
        # dark and would print the escape codes as text.
        for line in drawing.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black", color=False if sys.platform == "win32" else None)

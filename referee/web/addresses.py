"""Addresses that a phone can reach, found without sending anything."""

import ipaddress
import socket

import ifaddr

from referee.settings import Settings

PORT = 8421

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg", "bridge")


def network_address() -> str | None:
    """This computer on the home network, rather than on a VPN or a container's bridge."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append(
                    (virtual, not address.is_private, not str(address).startswith("192.168."), str(address))
                )
    return min(found)[-1] if found else None


def default_host(settings: Settings) -> str:
    """Behind a proxy, nothing else should reach the app."""
    return "127.0.0.1" if settings.public_url else "0.0.0.0"


def serves_network(host: str) -> bool:
    return host in ("0.0.0.0", "::", "*")


def base_url(host: str, port: int) -> str:
    """Where a server listening on `host` is reached."""
    if serves_network(host):
        host = network_address() or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_name() -> str:
    """The name that outlives a change of address, on networks that allow it."""
    return socket.gethostname().partition(".")[0].lower() + ".local"


def join_url(base: str, token: str) -> str:
    return f"{base}/join/{token}"

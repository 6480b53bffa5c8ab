"""The public address, and the settings that follow from it."""

import ipaddress
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from golf.config import datadir, environment

DEFAULT_PORT = 8000
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_REMEMBERED = "base_url"
_HOST_AND_PORT = re.compile(r"([a-z0-9.-]+|\[[a-f0-9:.]+\])(:[0-9]+)?")
_EXAMPLE = "https://golf.example.com (a scheme, a host in ASCII, an optional port, and no path)"


def configured_url() -> str | None:
    """GOLF_BASE_URL, spelt as a browser spells an origin."""
    parts = environment.url("GOLF_BASE_URL", {"http", "https"}, _EXAMPLE)
    if parts is None:
        return None
    host = parts.netloc.lower()
    if not _HOST_AND_PORT.fullmatch(host) or parts.path.strip("/") or parts.query or parts.fragment:
        raise environment.malformed("GOLF_BASE_URL", _EXAMPLE)
    return f"{parts.scheme}://" + host.removesuffix(":443" if parts.scheme == "https" else ":80")


def base_url(data_dir: Path) -> str:
    """The configured address, or else the one that `serve` last used with this data directory."""
    try:
        remembered = (data_dir / _REMEMBERED).read_text(errors="replace").strip()
    except OSError:
        remembered = ""
    return configured_url() or remembered or f"http://localhost:{DEFAULT_PORT}"


def remember(data_dir: Path, url: str) -> None:
    datadir.write(data_dir / _REMEMBERED, url.encode())


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def settings_for(url: str) -> dict[str, Any]:
    """The settings that must agree with the public address."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    return {
        "GOLF_BASE_URL": url,
        "ALLOWED_HOSTS": [f"[{host}]" if ":" in host else host, *LOOPBACK_HOSTS],
        "CSRF_TRUSTED_ORIGINS": [url],
        "CSRF_COOKIE_SECURE": parts.scheme == "https",
        "SESSION_COOKIE_SECURE": parts.scheme == "https",
    }

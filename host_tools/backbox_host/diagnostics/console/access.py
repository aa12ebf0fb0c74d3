"""Decides whether a request comes from the console's own page."""

import secrets
from collections.abc import Collection
from email.message import Message
from urllib.parse import parse_qs, urlsplit

TOKEN_HEADER = "X-Backbox-Token"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def refusal(method: str, target: str, headers: Message, token: str, names: Collection[str], port: int) -> str | None:
    """Why the request may not go on, if it may not. `names` are those that the server goes by."""
    hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())
    host = headers.get("Host", "").lower()
    if host not in hosts:  # as when another site points its own name at this address
        return "The console does not go by that name. Open the address that `backbox console` printed."
    origin = headers.get("Origin")
    if origin != f"http://{host}" and (origin is not None or method != "GET"):
        return "The console takes requests only from its own page."
    if not secrets.compare_digest(_token_given(target, headers).encode(errors="replace"), token.encode()):
        return "The token is missing or wrong. Open the whole address that `backbox console` printed."
    return None


def _token_given(target: str, headers: Message) -> str:
    """Only the page itself is opened with the token in its address."""
    if target.startswith("/?"):
        return parse_qs(urlsplit(target).query).get("token", [""])[0]
    return str(headers.get(TOKEN_HEADER, ""))

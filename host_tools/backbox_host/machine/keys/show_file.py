"""The file that holds a machine's shows. `backbox.core.shows` reads it, and gives its layout."""

from collections.abc import Sequence

from backbox.core.shows import key_of
from backbox_host.common.errors import InputError


def pack(named: Sequence[tuple[str, bytes]], by_key: Sequence[tuple[bytes, bytes]] = ()) -> tuple[bytes, list[int]]:
    """The file, and the place in it of each named show. The shows `by_key` come last, so they move none of those."""
    keyed = [*((key_of(name), words) for name, words in named), *by_key]
    if not keyed:
        return b"", []
    owners: dict[bytes, str] = {}
    for name, _ in named:
        if (other := owners.setdefault(key_of(name), name)) != name:
            raise InputError(f"a board cannot tell the shows '{other}' and '{name}' apart. Rename one.")
    places, body = [], bytearray()
    for _, words in keyed:
        places.append(8 + len(body))
        body += words
    index = b"".join(sorted(b"%s%08x " % (key, place) for (key, _), place in zip(keyed, places, strict=True)))
    return b"%08x%s%s" % (8 + len(body), body, index), places[: len(named)]

import re

from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.pico.shortening import shortened
from backbox_host.common import bundle


def short(name):
    return shortened(name.encode()).decode()


def test_only_private_names_in_code_change():
    source = b'self._parts.bus.on("_parts", __init__, _)  # _parts\nsys.implementation._machine\n'
    assert shortened(source) == source.replace(b"self._parts", b"self." + short("_parts").encode())


def test_a_class_shares_no_short_name_with_those_that_it_inherits_from():
    modules = ("balls", "ball_sightings", "ball_ledger")
    source = b"".join(inlined((bundle.FIRMWARE_PACKAGE / f"balls/{name}.py").read_bytes()) for name in modules)
    names = set(re.findall(r"self\.(_[a-z]\w*)", source.decode()))
    assert len(set(map(short, names))) == len(names) > 20

"""A board reads its names from flash."""

from io import BytesIO

import pytest

from backbox.core.names import FILE_NAME, StoredNames
from backbox_host.machine.compiler import machine_files
from support.hand_played import game_file


def test_stored_names_stand_in_for_the_list():
    machine = game_file()
    file = BytesIO(machine_files(machine)[FILE_NAME])
    coils = list(machine.coils)
    stored = StoredNames(file, len(machine.switches), len(coils), len("sling_coil") + 1)
    assert (list(stored), stored[3], [stored.index(name) for name in coils * 2]) == (
        coils,
        coils[3],
        list(range(len(coils))) * 2,
    )
    for stranger in ("lamp", "left", "left_coil_and_more", ""):
        with pytest.raises(ValueError, match=f"^{stranger}$"):
            stored.index(stranger)
    with pytest.raises(IndexError):
        stored[len(coils)]

from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from backbox_host.machine.keys.record import record


def classes(decorator):
    @decorator
    class Base:
        size: int = 1

    @decorator
    class Row(Base):
        name: str
        parts: tuple = field(default_factory=tuple)

    return Base, Row


@pytest.mark.parametrize("decorator", [record, dataclass(frozen=True, kw_only=True)])
def test_it_behaves_as_a_frozen_dataclass(decorator):
    base, row = classes(decorator)
    one, same = row(name="a", size=2), row(parts=(), size=2, name="a")
    assert (one, hash(one)) == (same, hash(same))
    assert one not in (replace(one, size=3), base(size=2))
    assert (asdict(one), repr(one).rpartition(".")[2]) == (
        {"size": 2, "name": "a", "parts": ()},
        "Row(size=2, name='a', parts=())",
    )
    with pytest.raises(FrozenInstanceError):
        one.size = 3
    for wrong in (row, lambda: row("a"), lambda: row(name="a", nam="b")):
        with pytest.raises(TypeError):
            wrong()

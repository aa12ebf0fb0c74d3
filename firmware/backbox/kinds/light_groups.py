"""Groups of lights, which are numbered after the lights. It puts itself in front of `Lights`, so that a machine with
no groups pays nothing for them."""

from array import array

from backbox.core.lights import ON
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from backbox.core.device import Device
    from backbox.parts import Parts


class Groups:
    """It stands in for the lights' names. Only a search finds the groups among those."""

    @boot_only
    def __init__(self, lights: "Any", rows: "list[dict[str, Any]]") -> None:
        self._names, self._count = lights.names, len(lights.names)
        self._groups = [row["name"] for row in rows]
        self._members = [array("H", row["lights"]) for row in rows]
        self._set, self._flash = lights.set, lights.flash
        lights.names, lights.members, lights.set, lights.flash = self, self.members, self.set, self.flash

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> "Any":
        return self._names[index]

    def __iter__(self) -> "Iterator[str]":
        yield from self._names

    def __contains__(self, name: str) -> bool:
        return name in self._groups or name in self._names

    def index(self, name: str) -> "Any":
        return self._count + self._groups.index(name) if name in self._groups else self._names.index(name)

    def members(self, light: int) -> "Sequence[int]":
        return self._members[light - self._count] if 0 <= light - self._count < len(self._members) else (light,)

    def set(self, light: int, effect: int = ON, colour: "int | None" = None) -> None:
        for member in self.members(light):
            self._set(member, effect, colour)

    def flash(self, light: int, ms: int) -> None:
        for member in self.members(light):
            self._flash(member, ms)


@boot_only
def build(parts: "Parts", rows: "list[dict[str, Any]]") -> "list[Device]":
    Groups(parts.lights, rows)
    return []

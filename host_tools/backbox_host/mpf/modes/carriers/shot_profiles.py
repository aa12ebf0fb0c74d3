"""MPF's shot profiles. The machine-wide ones are shared, and a mode's are written in each mode that uses them."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer, literal

ORDER = blocks.ORDER


def carry(entry: Entry, out: Writer) -> None:
    """A mode's profile is written with the first shot that has it, so here it is only read."""
    profile = _profile(entry, out, is_written=out.mode is None)
    if out.mode is None:
        out.line(f"{_shared(entry.name)} = {profile}")


def _shared(name: str) -> str:
    return f"flow.parts[{literal('shot_profiles.' + name)}]"


def use(name: str, out: Writer, has_tokens: bool) -> tuple[blocks.Code | None, list[str]]:
    """Python for the profile in this mode, and the names in MPF of its shows."""
    try:
        entry, owner = blocks.find(out, "shot_profiles", name)
    except UnfitError:
        if name != "default":
            raise
        return (_default(out), ["off", "on"]) if has_tokens else (None, [])
    states = _states(entry)
    shows = list(dict.fromkeys(filter(None, (_show_of(state, entry) for state in states))))
    if owner.mode is None:
        return blocks.Code(_shared(name)), shows
    return _once(name, out) or _write(name, _profile(entry, out), out), shows


def _once(name: str, out: Writer) -> blocks.Code | None:
    variable: blocks.Code | None = out.shared.get(f"profile {out.mode} {name}")
    is_written = any(line.startswith(f"{variable} = ") for line in out.lines)  # an unfit shot takes its lines back
    return variable if is_written else None


def _write(name: str, profile: str, out: Writer) -> blocks.Code:
    out.shared[f"profile {out.mode} {name}"] = variable = blocks.Code(out.name(f"{name}_profile"))
    out.line(f"{variable} = {profile}")
    return variable


def _default(out: Writer) -> blocks.Code:
    if variable := _once("default", out):
        return variable
    out.need("backbox.logic.shot", "Profile")
    plain = Entry(out.source, "shot_profiles.default", "default", None, "")
    shows = tuple(blocks.show(plain, out, name) for name in ("off", "on"))
    return _write("default", blocks.call("Profile", "default", ("unlit", "lit"), shows=shows), out)


def _states(entry: Entry) -> list[Entry]:
    value = entry.get("states")
    states = (
        [Entry(entry.source, entry.item, "", each, entry.place) for each in value] if isinstance(value, list) else []
    )
    if not states:
        raise UnfitError(f"the profile {entry.name} needs a list of states.")
    return states


def _show_of(state: Entry, profile: Entry) -> str:
    return blocks.given(state, "show") or blocks.given(profile, "show")


def _profile(entry: Entry, out: Writer, is_written: bool = True) -> str:
    names, shows = tuple(state.text("name") for state in _states(entry)), []
    entry.get("show")
    for step, state in enumerate(blocks.rows(entry, out, "states"), 1):
        state.get("name")
        fixed = {}
        if not blocks.given(state, "show"):  # each state is then a step of the profile's show
            fixed = {"start_step": str(step), "manual_advance": blocks.given(state, "manual_advance") or "true"}
        shows.append(blocks.show(state, out, _show_of(state, entry), fixed))
    if is_written:
        out.need("backbox.logic.shot", "Profile")
    turns = "".join("R" if turn.lower() in ("r", "right") else "L" for turn in blocks.posted(entry, "rotation_pattern"))
    return blocks.call(
        "Profile",
        entry.name,
        names,
        shows=tuple(shows) if any(shows) else None,
        loop=entry.flag("loop") or None,
        advance_on_hit=entry.flag("advance_on_hit", True) and None,
        show_when_disabled=entry.flag("show_when_disabled") or None,
        blocks=entry.flag("block") or None,
        not_rotated=tuple(entry.words("state_names_to_not_rotate")) or None,
        rotation=blocks.unless(turns or "R", "R"),
    )

"""What is taken out of a machine before it is judged. Its own folder is only read."""

import re
from pathlib import Path

_RANDOM = re.compile(r"^random_event_player *:.*\n(?:[ \t#].*\n|\n)*", re.MULTILINE)
_OWN_CODE = {"custom_code", "scriptlets"}
_MEDIA = {
    *("animations", "assets", "bitmap_fonts", "display_light_player", "displays", "dmds", "rgb_dmds", "image_pools"),
    *("images", "keyboard", "kivy_config", "mc_custom_code", "mc_scriptlets", "mpf-mc", "playlist_player", "playlists"),
    *("slide_player", "slides", "sound_loop_player", "sound_loop_sets", "sound_player", "sound_pools", "sound_system"),
    *("sounds", "text_strings", "track_player", "video_pools", "videos", "widget_player", "widget_styles", "widgets"),
    *("window", "sound_loops", "tracks", "display_lights"),
}
_OUTSIDE_WORLD = {
    *("bcp", "hardware", "logging", "plugins", "smart_virtual", "switch_player", "twitch_client", "osc"),
    *("virtual_platform_start_active_switches", "virtual_segment_display_connector"),
}
_LEFT_OUT = _OWN_CODE | _MEDIA | _OUTSIDE_WORLD


def config_files(folder):
    return sorted(path for path in Path(folder).rglob("*.yaml") if path.is_file())


def copy_without_chance(folder, copy):
    """Both sides play this copy, since they cannot draw the same random awards. Lines keep their numbers."""
    for path in Path(folder).resolve().rglob("*"):
        relative = path.relative_to(Path(folder).resolve())
        if path.is_file() and not relative.parts[0].startswith("."):
            (copy / relative).parent.mkdir(parents=True, exist_ok=True)
            if path.suffix == ".yaml":
                text = path.read_text("utf-8-sig", "replace") + "\n"
                (copy / relative).write_text(_RANDOM.sub(lambda found: "\n" * found[0].count("\n"), text))
            else:
                (copy / relative).symlink_to(path)


def in_version_6(text):
    """Version 6 needs quotes round a show's `+1`, and round a colour that is all digits."""
    text = re.sub(r"(\btime: *)(\+[0-9.]+)(?= *(#|$))", r'\1"\2"', text, flags=re.MULTILINE)
    return re.sub(r"(: +)(0[0-9]{5}|[0-9]+[eE][0-9]+)(?= *(#|$))", r'\1"\2"', text, flags=re.MULTILINE)


def bonus_entries(config):
    settings = config.get("mode_settings") if isinstance(config, dict) else None
    return (isinstance(settings, dict) and settings.get("bonus_entries")) or []


def for_mpf_alone(config):
    """A config or a show without media, custom code, or anything that would reach hardware or a network."""
    if isinstance(config, list):
        return [_show_step(step) for step in config]
    if not isinstance(config, dict):
        return config
    config = {key: value for key, value in config.items() if key not in _LEFT_OUT}
    if not str((config.get("mode") or {}).get("code", "mpf.")).startswith("mpf."):
        del config["mode"]["code"]
    if isinstance(config.get("config"), list):
        config["config"] = [name if name.endswith(".yaml") else name + ".yaml" for name in config["config"]]
    if isinstance(config.get("shows"), dict):
        config["shows"] = {name: for_mpf_alone(steps) for name, steps in config["shows"].items()}
    for entry in bonus_entries(config):
        if "event" in entry:
            entry["entry"] = entry.pop("event")  # as MPF 0.80 renamed it
    for section in config.values():
        for device in section.values() if isinstance(section, dict) else ():
            if isinstance(device, dict):
                device.pop("platform", None)
                device.pop("platform_settings", None)
    return config


def _show_step(step):
    return {key: value for key, value in step.items() if key not in _MEDIA} if isinstance(step, dict) else step

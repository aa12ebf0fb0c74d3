"""Small MPF machines: one cabinet, with the modes of a file in `machines/` or of `random_modes`.

Such a file has a key for each mode, and `machine` for what is added to the machine-wide config.
"""

from pathlib import Path

from ruamel.yaml import YAML

from host.mpf.differential.random_modes import random_modes

FOLDER = Path(__file__).parent / "machines"
NAMES = sorted(path.stem for path in FOLDER.glob("*.yaml") if path.stem != "cabinet")


def write_machine(name, folder):
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width = False, 200
    yaml.representer.sort_base_mapping_type_on_output = False
    kind, _, seed = name.partition(":")
    modes = random_modes(int(seed)) if kind == "random" else yaml.load(FOLDER / f"{name}.yaml")
    config = yaml.load(FOLDER / "cabinet.yaml")
    for section, entries in modes.pop("machine", {}).items():
        config[section] = config.get(section, {}) | entries
    files = {"config/config.yaml": config | {"modes": list(modes)}}
    files |= {f"modes/{mode}/config/{mode}.yaml": sections for mode, sections in modes.items() if sections}
    for relative, sections in files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        with (folder / relative).open("w") as file:
            file.write("#config_version=6\n")
            yaml.dump(sections, file)
    return folder

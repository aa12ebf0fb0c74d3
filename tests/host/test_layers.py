"""Each of the host's packages imports only those below it, and no modules import one another in a circle."""

import ast
import graphlib
from pathlib import Path

import pytest

import backbox_host

PACKAGE = Path(backbox_host.__file__).parent
LAYERS = ("common", "traces", "machine", "electronics", "simulation", "board", "mpf", "diagnostics", "emulator", "cli")


def imports_in(package):
    """What each module imports. A package's `__init__.py` goes by the package's name, and runs before its modules."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }
    needs = {}
    for name, path in paths.items():
        wanted = set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                wanted |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                named = {f"{node.module}.{alias.name}" for alias in node.names}
                wanted |= {each if each in paths else node.module for each in named}
        parents = {each.rpartition(".")[0] for each in wanted}
        needs[name] = (wanted | {each for each in parents if not f"{name}.".startswith(f"{each}.")}) & paths.keys()
    return needs


def in_order(needs):
    return list(graphlib.TopologicalSorter(needs).static_order())


def test_modules_import_one_way():
    assert len(in_order(imports_in(PACKAGE))) > 100


def upward_imports(package, layers):
    def layer(name):
        return layers.index(name.split(".")[1])

    return [
        (name, each)
        for name, wanted in imports_in(package).items()
        for each in wanted
        if name.partition(".")[2].startswith(layers) and "." in each and layer(each) > layer(name)
    ]


def test_each_package_imports_only_those_below_it():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    assert upward_imports(PACKAGE, LAYERS) == []


def test_an_import_from_above_is_seen(tmp_path):
    (tmp_path / "top").mkdir()
    (tmp_path / "top/low.py").write_text("def late():\n    from top.high import x")
    (tmp_path / "top/high.py").write_text("")
    assert upward_imports(tmp_path / "top", ("low", "high")) == [("top.low", "top.high")]


def test_a_circle_through_an_init_file_is_seen(tmp_path):
    files = {"a/__init__.py": "from top.b import x", "a/leaf.py": "", "b.py": "from top.a.leaf import y"}
    (tmp_path / "top/a").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "top" / name).write_text(text)
    with pytest.raises(graphlib.CycleError):
        in_order(imports_in(tmp_path / "top"))


def imports_of_particular_kinds(package):
    """Each `kinds` folder has one module of hooks, which anything may import."""
    hooks = {f"{package.name}.{name}" for name in ("machine.kinds.device", "simulation.kinds.kind")}
    return {
        (name.partition(".")[2], each.split(".")[3])
        for name, wanted in imports_in(package).items()
        for each in wanted - hooks
        if "kinds" in each.split(".")[2:-1] and "kinds" not in name.split(".")[2:3]
    }


def test_only_the_kinds_folders_import_a_particular_kind():
    assert imports_of_particular_kinds(PACKAGE) == {("cli.rig", "flippers")}  # `backbox rig` is the flippers' command


@pytest.mark.parametrize("line", ["from top.machine.kinds.reels import Reels", "from top.machine.kinds import reels"])
def test_an_import_of_a_particular_kind_is_seen(tmp_path, line):
    (tmp_path / "top/machine/kinds").mkdir(parents=True)
    files = {"kinds/reels.py": "", "kinds/device.py": "", "kinds/chimes.py": line, "pins.py": line}
    for name, text in (files | {"fuses.py": "from top.machine.kinds.device import Device"}).items():
        (tmp_path / "top/machine" / name).write_text(text)
    assert imports_of_particular_kinds(tmp_path / "top") == {("machine.pins", "reels")}


def test_few_modules_are_loose():
    assert len([path for path in PACKAGE.glob("*.py") if not path.name.startswith("__")]) <= 1

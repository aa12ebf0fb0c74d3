"""`--to-dir`."""

import pytest

from backbox_host.board.flashing import write_to_dir
from backbox_host.common.errors import InputError
from host.board.flashing.samples import MAIN, read_tree, write_tree

FILES = {"backbox/__init__.mpy": b"new", "backbox/link/usb.mpy": b"usb", "machine.tab": b"table", "main.py": MAIN}


def test_a_new_folder_holds_exactly_the_files(tmp_path):
    write_to_dir(FILES, tmp_path / "a" / "b")
    assert read_tree(tmp_path / "a" / "b") == FILES


def test_a_second_run_removes_only_its_own_stale_files(tmp_path):
    write_to_dir({"main.py": MAIN, "backbox/__init__.mpy": b"old", "backbox/a/b.mpy": b"", "rules.mpy": b""}, tmp_path)
    users = {"notes.txt": b"mine", "saved/audits": b"12", "lib/driver.mpy": b"mine", "backbox/.DS_Store": b""}
    write_tree(tmp_path, users)
    write_to_dir(FILES, tmp_path)
    assert read_tree(tmp_path) == FILES | users
    assert not (tmp_path / "backbox" / "a").exists()


@pytest.mark.parametrize(
    ("present", "blamed"),
    [
        ({"main.py": b"print('mine')"}, "main.py"),
        ({"machine.tab": b"mine"}, "machine.tab"),
        ({"rules.mpy": b"mine"}, "rules.mpy"),
        ({"backbox/mine.mpy": b"mine"}, "backbox"),
        ({"main.py": MAIN, "backbox/__init__.py": b"# the firmware's source"}, "__init__.py"),
    ],
)
def test_a_folder_of_the_users_is_refused_untouched(tmp_path, present, blamed):
    write_tree(tmp_path, present)
    with pytest.raises(InputError, match=f"{blamed} was not written by `backbox flash`"):
        write_to_dir(FILES, tmp_path)
    assert read_tree(tmp_path) == present


def test_a_link_out_of_the_folder_is_refused(tmp_path):
    write_tree(tmp_path, {"out/main.py": MAIN, "library/mine.mpy": b"mine"})
    (tmp_path / "out" / "backbox").symlink_to(tmp_path / "library")
    with pytest.raises(InputError, match="backbox was not written"):
        write_to_dir(FILES, tmp_path / "out")
    assert read_tree(tmp_path / "library") == {"mine.mpy": b"mine"}


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(InputError, match=r"cannot write to .*out"):
        write_to_dir(FILES, tmp_path / "out")

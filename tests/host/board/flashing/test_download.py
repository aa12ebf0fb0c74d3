"""The official image, from a server on loopback."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from backbox_host.board.flashing import download
from backbox_host.board.flashing.chips import PICO
from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError
from host.board.flashing.samples import RP2040, read_tree, uf2, write_tree

NAME = "RPI_PICO-20260406-v1.28.0.uf2"
IMAGE = uf2(RP2040)


@pytest.fixture
def site(mounted, monkeypatch, tmp_path):
    """The folder that the server offers."""
    write_tree(root := tmp_path / "site", {NAME: IMAGE})
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
        yield root
        server.shutdown()


def test_it_is_downloaded_once(site):
    assert download.official_image(PICO, print).content == IMAGE
    (site / NAME).unlink()
    assert download.official_image(PICO, print).content == IMAGE
    assert read_tree(bundle.cache_folder()) == {NAME: IMAGE}


def test_a_damaged_copy_is_replaced(site):
    write_tree(bundle.cache_folder(), {NAME: IMAGE[:512]})
    assert download.official_image(PICO, print).content == IMAGE
    assert read_tree(bundle.cache_folder()) == {NAME: IMAGE}


def test_a_cache_that_cannot_be_written_is_no_obstacle(site):
    bundle.cache_folder().touch()
    assert download.official_image(PICO, print).content == IMAGE


def test_a_failed_download(site):
    (site / NAME).unlink()
    with pytest.raises(BackboxError, match=f"cannot download .*{NAME}: File not found.*--uf2"):
        download.official_image(PICO, print)


def test_a_login_page_is_not_cached(site):
    (site / NAME).write_bytes(b"<html>Log in to use this network</html>")
    with pytest.raises(BackboxError, match="did not return a whole MicroPython image"):
        download.official_image(PICO, print)
    assert not bundle.cache_folder().exists()

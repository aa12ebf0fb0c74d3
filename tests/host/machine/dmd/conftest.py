import pytest

from backbox_host.machine.dmd import converted


@pytest.fixture(autouse=True)
def art_cache(tmp_path, monkeypatch):
    """An empty one, so that each test converts its own files."""
    monkeypatch.setattr(converted, "_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"

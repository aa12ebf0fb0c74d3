import pytest

from backbox_host.common import bundle


@pytest.fixture(autouse=True)
def art_cache(tmp_path, monkeypatch):
    """An empty one, so that each test converts its own files."""
    monkeypatch.setattr(bundle, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"

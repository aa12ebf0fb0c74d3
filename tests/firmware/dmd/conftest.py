import pytest

from support.dmd_slides import sample_art


@pytest.fixture(scope="session")
def art_bytes(tmp_path_factory):
    return sample_art(tmp_path_factory.mktemp("art"))

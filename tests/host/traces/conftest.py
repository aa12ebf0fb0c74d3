import pytest

from backbox_host.common.errors import InputError
from backbox_host.traces import open_trace


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes under a name that gives no hint of the format."""

    def save(content):
        path = tmp_path / "trace"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    """The (time_us, switch, on) of each edge in some content."""
    return lambda content: [edge[:3] for edge in open_trace(saved(content)).edges()]


@pytest.fixture
def refusal(saved):
    """The message that some content is refused with, from just after the file's name."""

    def refuse(content):
        path = saved(content)
        with pytest.raises(InputError) as caught:
            open_trace(path).survey()
        assert str(caught.value).startswith(f"{path}:")
        return str(caught.value).removeprefix(str(path))

    return refuse

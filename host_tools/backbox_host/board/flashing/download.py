"""Gets the official MicroPython image, and keeps it for next time."""

import http.client
import urllib.request
from collections.abc import Callable
from contextlib import suppress

from backbox_host.board.flashing.chips import ChipType
from backbox_host.board.flashing.uf2 import Image, parse_image, read_image
from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError, InputError
from backbox_host.common.output_file import write_whole

DOWNLOADS = "https://micropython.org/resources/firmware"
_RELEASE = "20260406-v1.28.0"
_TIMEOUT_S = 30


def official_image(chip: ChipType, say: Callable[[str], None]) -> Image:
    """MicroPython for `chip`, from the cache if a sound copy is there."""
    name = f"{chip.official_board}-{_RELEASE}.uf2"
    cached = bundle.cache_folder() / name
    with suppress(InputError):
        return read_image(cached)

    url = f"{DOWNLOADS}/{name}"
    say(f"Downloading {url}")
    remedy = "Get the file some other way and pass it with --uf2."
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_S) as response:
            image = parse_image(name, response.read())
    except (OSError, http.client.HTTPException) as error:
        raise BackboxError(f"cannot download {url}: {getattr(error, 'reason', error)}. {remedy}") from error
    except InputError as error:
        raise BackboxError(f"{url} did not return a whole MicroPython image. {remedy}") from error
    with suppress(OSError, InputError):  # without a cache, the next install downloads again
        write_whole(cached, image.content)
    return image

"""Plays a script of slots through the display's renderer, on CPython or MicroPython. It gives each frame's checksum."""

import binascii
import json
import sys

from backbox.dmd.scene import Scene


def play(script, art):
    scene, checksums = Scene(art), []
    for now_ms, puts in script:
        for slot, data in puts:
            scene.put(slot, binascii.unhexlify(data), now_ms)
        scene.draw(now_ms)
        checksums.append(binascii.crc32(scene.dots))
    return checksums


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        given = json.load(file)
    with open(given["art"], "rb") as file:
        print(json.dumps(play(given["script"], file)))

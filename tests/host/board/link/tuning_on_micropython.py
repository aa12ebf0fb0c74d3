"""Boots with a saved pulse, and answers requests, on MicroPython."""

import json
import sys

from runner import Runner

from backbox.game.saved import Saved
from backbox.link import frames
from backbox.link.responder import Responder

with open(sys.argv[1]) as file:
    given = json.load(file)
saved = Saved()
saved.data["pulse_us"] = given["pulse_us"]
runner = Runner(given["table"], lambda *_: None, None, saved)
runner.catch_up(1_000_000)
responder, asking, answering = Responder(runner.machine), frames.Decoder(1024), frames.Decoder(10_000)
answers = []
for request in given["requests"]:
    for byte in frames.encode(request):
        answers += filter(None, map(answering.take, b"".join(responder.take(asking, byte) or ())))
print(json.dumps(answers))

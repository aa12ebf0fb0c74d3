import pytest

from backbox_host.diagnostics.console.access import TOKEN_HEADER
from backbox_host.diagnostics.console.server import LARGEST_BODY

STRANGERS = {
    "no token": ({TOKEN_HEADER: None}, "token"),
    "wrong token": ({TOKEN_HEADER: "x" * 22}, "token"),
    "token that is not ASCII": ({TOKEN_HEADER: "é"}, "token"),
    "foreign origin": ({"Origin": "http://elsewhere.invalid"}, "its own page"),
    "origin on another port": ({"Origin": "http://127.0.0.1:1"}, "its own page"),
    "null origin": ({"Origin": "null"}, "its own page"),
    "foreign host": ({"Host": "elsewhere.invalid:{port}", "Origin": "http://elsewhere.invalid:{port}"}, "that name"),
}


@pytest.mark.parametrize(("changed", "words"), STRANGERS.values(), ids=STRANGERS)
def test_a_stranger_can_neither_read_nor_arm(shared_console, changed, words):
    console = shared_console
    changed = {name: value and value.format(port=console.server.port) for name, value in changed.items()}
    answers = [console.ask("GET", path, changed=changed) for path in ("/", "/news?after=0")]
    for answer in [*answers, console.order("arm", changed)]:
        assert (answer.status, words in answer.text) == (403, True)
    assert not console.cable.calls


def test_an_order_needs_an_origin(shared_console):
    assert shared_console.order("arm", {"Origin": None}).status == 403


def test_the_page_is_guarded_and_its_token_is_not_logged(shared_console, capfd):
    token, bare = shared_console.server.token, {TOKEN_HEADER: None, "Origin": None}
    assert shared_console.ask("GET", f"/?token={token}x", changed=bare).status == 403
    answer = shared_console.ask("GET", f"/?token={token}", changed=bare)
    policy = answer.headers["Content-Security-Policy"]
    assert answer.status == 200
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert (answer.headers["Referrer-Policy"], answer.headers["X-Frame-Options"]) == ("no-referrer", "DENY")
    assert token not in answer.text + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("path", "body", "changed", "status"),
    [
        ("/arm", None, {"Content-Length": str(LARGEST_BODY + 1)}, 413),
        ("/arm", None, {"Content-Length": "-1"}, 411),
        ("/arm", b"\xff", {}, 400),
        ("/arm", "[" * LARGEST_BODY, {}, 400),
        ("/arm", '{"page": 1}', {}, 400),
        ("/pulse", '{"page": "one", "coil": "kettle"}', {}, 400),
        ("/press", '{"page": "one", "switch": "trough_9"}', {}, 400),
        ("/forget_all", '{"page": "one"}', {}, 404),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_order_never_reaches_the_board(shared_console, path, body, changed, status):
    assert shared_console.ask("POST", path, body, changed).status == status
    assert not shared_console.cable.calls


def test_only_the_page_that_armed_can_pulse(console):
    assert "not armed" in console.order("pulse", coil="chime").text
    assert console.order("arm").status == 200
    assert "not armed" in console.order("pulse", page="two", coil="chime").text
    assert console.order("pulse", coil="knocker").status == 200
    console.until(lambda: console.pulses("knocker") == 1)
    assert console.pulses("chime") == 0


def test_a_silent_page_loses_its_arming_and_its_keys_whatever_other_pages_say(console):
    console.order("arm")
    console.order("press", switch="left_button")
    console.until(lambda: console.is_active("left_button"))
    console.until(lambda: console.order("alive", page="two").status == 200 and not console.is_active("left_button"))
    console.order("alive")
    assert "not armed" in console.order("pulse", coil="knocker").text
    assert [call for call in console.cable.calls if call[0] != "press"] == [("arm",), ("disarm",)]


def test_a_pulse_that_has_to_wait_is_never_sent(console):
    console.order("arm")
    with console.cable.stalled:
        console.until(lambda: console.cable.is_waiting)
        assert "nothing was sent" in console.order("pulse", coil="knocker").text
    assert console.order("alive").status == 200
    assert ("pulse", "knocker") not in console.cable.calls

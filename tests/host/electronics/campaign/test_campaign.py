"""Every fault on today's boards. docs/hardware/faults.md must say just what comes of each."""

import pytest

from host.electronics.campaign import page
from host.electronics.campaign.faults import NO_FAULT, faults
from host.electronics.campaign.judge import judge
from host.electronics.campaign.revisions import PRESENT

FAULTS = faults(PRESENT)
LISTED = {name: (heading, words) for heading in (page.DIES, page.FAILS) for name, words in page.rows(heading).items()}
QUICK = (
    "lug on main SWITCHES A GND",
    "lug on main FLIPPER SWITCHES SWITCH_GP2",
    "two flippers switch off together after 8 ms",
    "supply COIL SUPPLY reversed",
    "driver FROM MAIN SIDE reversed",
)


class NotSurvivedError(Exception):
    pass


def case(name):
    marks = [] if name in QUICK else [pytest.mark.slow]
    if name in LISTED and LISTED[name][0] == page.FAILS:
        marks.append(pytest.mark.xfail(strict=True, raises=NotSurvivedError, reason=LISTED[name][1]))
    return pytest.param(name, marks=marks)


@pytest.mark.parametrize("name", [case(name) for name in FAULTS])
def test_the_boards_survive(name):
    verdict = judge(PRESENT, FAULTS[name])
    assert page.entry(verdict) == LISTED.get(name), verdict
    if verdict.failures:
        raise NotSurvivedError(verdict)


def test_every_board_works_with_no_fault():
    for board in PRESENT.netlists:
        verdict = judge(PRESENT, NO_FAULT._replace(board=board))
        assert (verdict.fuses, verdict.dead, verdict.failures) == ([], None, {})


def test_the_manual_lists_only_faults_that_are_tried():
    assert {*LISTED, *QUICK} <= set(FAULTS)

import pytest

from backbox_host import Cabinet
from support.sample_machines import bench, matrix_bench

ROW = ("sling_switch", "lane_a", "lane_b")


@pytest.mark.parametrize("apart_ms", [0, 0.2])
@pytest.mark.parametrize("phase_ms", [0.05, 0.25, 0.45])
def test_a_shorted_row_fires_nothing_scores_nothing_and_recovers(apart_ms, phase_ms):
    cabinet = Cabinet(matrix_bench())
    cabinet.advance(phase_ms)
    for switch in ROW:
        cabinet.press(switch)
        cabinet.advance(apart_ms)
    cabinet.hit("spinner_switch", 60_000)
    assert (cabinet.on_times("sling_coil"), cabinet.score, cabinet.spins("orbit")) == ([], 0, 1)
    assert cabinet.faults == [("shorted_line", "matrix row 2")]
    for switch in ROW:
        cabinet.release(switch)
    cabinet.advance(50)
    cabinet.hit("sling_switch")
    assert (len(cabinet.on_times("sling_coil")), cabinet.score) == (1, 10)


def test_a_shorted_column_is_named():
    cabinet = Cabinet(bench(*((f"gpio:{pin}", f"matrix:6,{pin - 6}") for pin in (6, 8, 9))))
    for switch in ROW:
        cabinet.press(switch)
    cabinet.advance(100)
    assert (cabinet.on_times("sling_coil"), cabinet.faults) == ([], [("shorted_line", "matrix column 6")])


@pytest.mark.parametrize("open_ms", [0.5, 1, 3])
@pytest.mark.parametrize("is_row", [True, False])
def test_a_short_that_bounces_fires_nothing_and_scores_nothing(is_row, open_ms):
    column = ((f"gpio:{pin}", f"matrix:6,{pin - 6}") for pin in (6, 8, 9))
    cabinet = Cabinet(matrix_bench() if is_row else bench(*column))
    for move, ms in ((cabinet.press, 2), (cabinet.release, open_ms), (cabinet.press, 100), (cabinet.release, 50)):
        for switch in ROW:
            move(switch)
        cabinet.advance(ms)
    assert (cabinet.on_times("sling_coil"), cabinet.score) == ([], 0)


def test_balls_may_close_a_whole_line_one_after_another():
    cabinet = Cabinet(matrix_bench())
    for switch in reversed(ROW):
        cabinet.press(switch)
        cabinet.advance(5)
    assert (len(cabinet.on_times("sling_coil")), cabinet.score, cabinet.faults) == (1, 210, [])


def bounce(cabinet, switches, times):
    """Each closing and each opening bounces for 12 ms, as a worn contact's does."""
    for first, other in ((cabinet.press, cabinet.release), (cabinet.release, cabinet.press)) * times:
        for move, ms in ((first, 6), (other, 6), (first, 100)):
            for switch in switches:
                move(switch)
            cabinet.advance(ms)


@pytest.mark.parametrize("is_row", [True, False])
def test_a_short_does_not_count_as_wear_but_other_lines_and_later_hits_do(is_row):
    column = ((f"gpio:{pin}", f"matrix:6,{pin - 6}") for pin in (6, 8, 9))
    cabinet = Cabinet(machine := matrix_bench() if is_row else bench(*column))
    cabinet._run.logs_raw = True
    cabinet.advance(100)

    def recorded():
        return {name for at, name in enumerate(machine.switches) if cabinet._machine.saver.wear.records[at]}

    bounce(cabinet, ROW, 3)
    assert recorded() == set()
    for switch in ROW:
        cabinet.press(switch)
    bounce(cabinet, ["spinner_switch"], 1)
    for switch in ROW:
        cabinet.release(switch)
    cabinet.advance(100)
    assert recorded() == {"spinner_switch"}
    bounce(cabinet, ["lane_a"], 1)
    assert recorded() == {"spinner_switch", "lane_a"}

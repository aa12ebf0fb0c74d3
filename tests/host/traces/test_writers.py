import io
from pathlib import Path

import pytest

from backbox_host.common.errors import InputError
from backbox_host.traces import TraceWriter, VcdWriter, open_trace

EDGES = [(0, "button", True), (7, "eos", False), (1_012_050, "button", False), (2_591_999_999_999, "eos", True)]


def test_csv_text():
    file = io.StringIO()
    writer = TraceWriter(file)
    writer.comment("two\nlines")
    writer.write(1_012_050, "lane", True)
    assert file.getvalue() == "# backbox trace 1\ntime_ms,switch,state\n# two\n# lines\n1012.050,lane,closed\n"


def test_csv_reads_back(read):
    file = io.StringIO()
    writer = TraceWriter(file)
    for edge in EDGES:
        writer.write(*edge)
    assert read(file.getvalue()) == EDGES


def test_vcd_reads_back_without_coils_or_rest_levels(tmp_path):
    path = tmp_path / "out.vcd"
    with VcdWriter(path, ["button", "eos", "idle"], ["power"], closed_at_rest={"eos"}) as writer:
        for time_us, name, closed in EDGES:
            writer.switch(time_us, name, closed)
            writer.coil(time_us, "power", closed)
    assert [edge[:3] for edge in open_trace(path).edges()] == EDGES
    assert list(tmp_path.iterdir()) == [path]


def test_vcd_holds_pin_levels(tmp_path):
    path = tmp_path / "out.vcd"
    with VcdWriter(path, ["button"], ["power"]) as writer:
        writer.switch(5, "button", True)
        writer.coil(6, "power", True)
    header, _, values = path.read_text().partition("$enddefinitions $end")
    assert "$timescale 1 us $end" in header
    assert "$scope module switches $end\n$var wire 1 ! button $end" in header
    assert '$scope module coils $end\n$var wire 1 " power $end' in header
    assert values.split() == ["#0", "$dumpvars", "1!", '0"', "$end", "#5", "0!", "#6", '1"']


def test_an_empty_vcd_reads_back(tmp_path):
    with VcdWriter(tmp_path / "out.vcd", [], []):
        pass
    assert list(open_trace(tmp_path / "out.vcd").edges()) == []


def test_a_failed_run_keeps_the_old_file(saved):
    path = saved("old")
    with pytest.raises(KeyboardInterrupt), VcdWriter(path, ["button"], []):
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_a_link_is_written_through(saved):
    target = saved("old")
    link = target.with_name("link")
    link.symlink_to(target)
    with VcdWriter(link, ["button"], []):
        pass
    assert link.is_symlink()
    assert open_trace(target).kind == "vcd"


@pytest.mark.parametrize("relative", ["absent/out.vcd", ".", "x" * 300], ids=["no folder", "a folder", "too long"])
def test_an_unwritable_path(tmp_path, relative):
    with pytest.raises(InputError, match="cannot be written"), VcdWriter(tmp_path / relative, ["button"], []):
        pass


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk():
    with pytest.raises(InputError, match="No space left"), VcdWriter("/dev/full", ["button"], []):
        pass

import io

from backbox_host.board.live.monitor import Monitor
from backbox_host.diagnostics.doctor.wires import wiring_text, with_wiring
from backbox_host.machine.keys.switches import Switch
from backbox_host.machine.keys.values import Port
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine

MATRIX = MachineFile(switches={"lane": Switch(input=Port("matrix", 33), wire="white")})


def test_a_person_reads_which_is_the_column_and_a_program_reads_the_machine_files_form():
    fault = with_wiring({"device": "lane"}, MATRIX)
    assert (wiring_text(fault), fault["input"]) == ("lane on matrix column 4, row 1, wire white", "matrix:4,1")
    monitor = Monitor(MATRIX, out := io.StringIO())
    monitor.take([(1000, 0, True)], 50_000)
    assert ("matrix column 4, row 1" in out.getvalue(), monitor.switches()["lane"]["input"]) == (True, "matrix:4,1")


def test_the_two_chains_are_told_apart():
    demo = load_machine("demo")
    (saucer,) = (name for name, row in demo.ball_devices.items() if row.coil == "saucer_eject")
    text = wiring_text(with_wiring({"device": saucer}, demo))
    assert "saucer_switch on chain input " in text
    assert "saucer_eject on chain output 6" in text

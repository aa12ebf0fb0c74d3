"""Each of the firmware's pins, followed through the committed boards to the connector that `backbox wiring` gives."""

from dataclasses import asdict

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.sheets.board_connections import fitting
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.keys.values import HEADER_GPIOS
from backbox_host.machine.model import BoardPins
from backbox_host.machine.reader import load_machine, parse_machine
from host.electronics.pcb.cabinet_wiring import Wiring

EVERY_CHAIN_PLACE = "\n".join(
    [
        "[switches]",
        *(f's{n} = {{ input = "chain:{n}" }}' for n in range(128)),
        "[coils]",
        *(f'c{n} = {{ output = "chain:{n}", pulse_ms = 10 }}' for n in range(48)),
    ]
)
PLUGGED_IN = {  # each key's connector, and its mark there
    "leds": ("LEDS", "DATA"),
    "sound_tx": ("SOUND", "DATA"),
    **{f"display_{line}": ("DISPLAY", line.upper()) for line in ("sda", "scl")},
    **{f"matrix_a{bit}": ("MATRIX", f"A{bit}") for bit in range(3)},
    **{f"lamp_{line}": ("LAMPS", line) for line in ("data", "clock", "latch", "enable")},
}
MACHINES = ("bench", "demo", "modern", "classic", "reels", "every chain place")


def only(found):
    found = list(found)
    assert len(found) == 1, found
    return found[0]


class Follower:
    def __init__(self, name, swap=None):
        self.machine = parse_machine(EVERY_CHAIN_PLACE) if " " in name else load_machine(name)
        self.plan = wiring_plan(self.machine)
        self.fit = fitting(self.machine, self.plan)
        self.boards = Wiring(self.fit, swap)
        self.rail, self.back = self.boards.named("main", "TO DRIVER BOARDS").nets.values()

    def net(self, is_it):
        wire = only(wire for wire in self.fit.connections if is_it(wire))
        return wire, self.boards.named(wire.board, wire.connector).nets[wire.pin]

    def marked(self, connector, mark):
        return self.net(lambda wire: wire.connector == connector and wire.to.startswith(f"{mark} of"))[1]

    def commons(self, wire):
        others = [each for each in self.fit.connections if each[:2] == wire[:2] and not each.port]
        return only({self.boards.named(*wire[:2]).nets[each.pin] for each in others})

    def driven_by(self, key):
        return self.boards.reach(self.boards.gpio(self.plan.board[key]))

    def reaches_pin(self, net, number):
        """That one, and no other."""
        reached = self.boards.reach(net)
        return [pin for pin in HEADER_GPIOS if self.boards.gpio(pin) in reached] == [number]

    def switch(self, lead):
        boards, (bus, number) = self.boards, lead.port
        wire, net = self.net(lambda wire: wire.to == lead.name)
        assert self.commons(wire) == boards.pico["GND"]
        pulled_up = {
            each[f"R{n}.{a}"]
            for each in boards.every("R_Pack04")
            for n in range(1, 5)
            for a in (1, 2)
            if each[f"R{n}.{3 - a}"] == boards.pico["3V3"]
        }
        assert net in pulled_up
        if bus == "gpio":
            assert self.reaches_pin(net, number)
            clamp = only(each for each in boards.every("BAT54S") if each["COM"] in boards.reach(net))
            assert (clamp["A"], clamp["K"]) == (boards.pico["GND"], boards.pico["3V3"])
            return
        registers = boards.every("74HC165")
        register = only(each for each in registers if each[f"D{number % 8}"] in boards.reach(net))
        assert register["CP"] in self.driven_by("in_clock")
        assert register["~{PL}"] in self.driven_by("in_load")
        assert (register["~{CE}"], register["GND"], register["VCC"]) == (*[boards.pico["GND"]] * 2, boards.pico["3V3"])
        for _ in range(number // 8):
            register = only(each for each in registers if each["DS"] in boards.reach(register["Q7"]))
        if "matrix_a0" in self.plan.board:
            assert self.marked("MATRIX", "DS") == register["Q7"]
        else:
            assert self.reaches_pin(register["Q7"], self.plan.board["in_data"])

    def coil(self, lead):
        boards, (bus, number) = self.boards, lead.port
        wire, net = self.net(lambda wire: wire.to == lead.name)
        feed, is_on_the_rail = self.commons(wire), self.machine.coils[lead.name].volts is None
        power = boards.named(wire.board, "POWER IN" if bus == "chain" else "TO DRIVER BOARDS").nets
        assert (power[1] == self.rail, power[2]) == (is_on_the_rail, self.back)
        driver = only(each for each in boards.every("IRF540N") if each["D"] == net)
        assert (driver.value, driver["S"]) == (str(v.MOSFET), power[2])
        diode = only(boards.between("1N5404", net, feed))
        assert (diode["A"], diode["K"]) == (net, feed)
        assert only(boards.between("R", driver["G"], driver["S"])).value == str(v.GATE_PULL_DOWN)
        assert str(v.BANK_FUSE) in only(boards.between("Fuse", power[1], feed)).value
        assert only(each for each in boards.every("LED") if each["K"] == net)
        if bus == "gpio":
            assert driver["G"] in boards.reach(boards.gpio(number))
            return
        registers = boards.every("74HCT595")
        register = only(each for each in registers if driver["G"] in boards.reach(each[f"Q{'ABCDEFGH'[number % 8]}"]))
        for name, key in (("SRCLK", "out_clock"), ("RCLK", "out_latch"), ("~{OE}", "out_enable")):
            assert register[name] in self.driven_by(key)
        assert (register["~{SRCLR}"], register["VCC"], register["GND"]) == (*[("main", "5V")] * 2, boards.pico["GND"])
        assert boards.between("R", register["~{OE}"], register["VCC"])
        for _ in range(number // 8):
            register = only(each for each in registers if register["SER"] in boards.reach(each["QH'"]))
        assert register["SER"] in self.driven_by("out_data")

    def heartbeat(self):
        boards, driven = self.boards, self.driven_by("heartbeat")
        monitor, buffer = only(boards.every("TCM810")), only(boards.every("74AHCT125"))
        assert (monitor["V_{DD}"], monitor["GND"], monitor["RESET"]) == (buffer["VCC"], buffer["GND"], buffer.nets[1])
        assert buffer.nets[3] in driven
        pump = only(each for each in boards.every("C") if driven & set(each.nets.values()))
        diode = only(each for each in boards.every("BAT85") if each["A"] in set(pump.nets.values()) - driven)
        puller = only(each for each in boards.every("IRF540N") if each["G"] == diode["K"])
        assert puller["S"] == boards.pico["GND"]
        door = boards.named("main", "FROM SUPPLY BOARD").nets[1]
        for cut_off in (cut_offs := boards.every("IRF9540N")):
            assert (cut_off["S"], cut_off["D"], cut_off["G"] in boards.reach(puller["D"])) == (door, self.rail, True)
            assert only(boards.between("D_Zener", door, cut_off["G"]))["K"] == door
        assert len(cut_offs) == v.CUT_OFFS
        if self.fit.counts["supply"]:
            switch, plus = boards.named("supply", "DOOR SWITCH").nets, boards.named("supply", "48 V SUPPLY").nets[1]
            assert switch[4] == door
            assert str(v.MAIN_FUSE) in only(boards.between("Fuse", plus, switch[1])).value
            assert {each.nets[1] for each in boards.every("C_Polarized")} == {plus}

    def sensing(self):
        boards = self.boards
        shunt, amplifier = only(boards.every("R_Shunt")).nets, only(boards.every("INA180A2"))
        assert (shunt[4], shunt[1]) == (self.back, boards.named("main", "FROM SUPPLY BOARD").nets[5])
        assert (amplifier["+"] in boards.reach(shunt[3]), amplifier["-"] in boards.reach(shunt[2])) == (True, True)
        assert (amplifier["V+"], amplifier["GND"]) == (boards.pico["3V3"], boards.pico["AGND"])
        assert self.reaches_pin(amplifier.nets[1], self.plan.board["sense_current"])
        upper = only(each for net in self.driven_by("sense_rail") for each in boards.between("R", self.rail, net))
        assert upper.value == str(v.RAIL_UPPER)

    def everything(self):
        assert self.fit.misfits == []
        for lead in (lead for lead in self.plan.switches if lead.port.bus != "matrix"):
            self.switch(lead)
        for lead in self.plan.coils:
            self.coil(lead)
        self.heartbeat()
        for key in self.plan.board.keys() & PLUGGED_IN.keys():
            assert self.marked(*PLUGGED_IN[key]) in self.driven_by(key), key
        for pin, _ in self.plan.signals.values():
            assert self.marked("SERVO", "DATA") in self.boards.reach(self.boards.gpio(pin))
        if "matrix_a0" in self.plan.board:
            assert self.reaches_pin(self.marked("MATRIX", "Q7"), self.plan.board["in_data"])
            assert self.marked("MATRIX", "CP") in self.driven_by("in_clock")
            assert self.marked("MATRIX", "/PL") in self.driven_by("in_load")
        if "sense_current" in self.plan.board:
            self.sensing()


@pytest.mark.parametrize("name", MACHINES)
def test_every_pin_reaches_its_connector_and_every_coil_is_guarded(name):
    Follower(name).everything()


def test_those_machines_use_every_pin_of_the_firmware():
    used = set().union(*(Follower(name).plan.board for name in MACHINES))
    assert used == asdict(BoardPins()).keys() - {"current_sense", "shunt_milliohms"}


@pytest.mark.parametrize(
    "swap",
    [
        ("driver", "IRL540N", 1, 3),
        ("driver", "1N5404", 1, 2),
        ("driver", "74HCT595", 1, 2),
        ("driver", "74HCT595", 11, 12),
        ("driver", "COILS", 8, 9),
        ("driver", "POWER IN", 1, 2),
        ("driver", "TO NEXT BOARD", 7, 9),
        ("main", "74HCS165", 3, 4),
        ("main", "74HCT541", 12, 13),
        ("main", "74AHCT125", 2, 3),
        ("main", "TCM810M", 2, 3),
        ("main", "BSS138", 2, 3),
        ("main", "BAT54S", 1, 2),
        ("main", "IXTP76P10T", 2, 3),
        ("main", "INA180A2", 3, 4),
        ("main", "GP10", 1, 3),
        ("main", "LEFT FLIPPER", 1, 3),
        ("main", "DISPLAY", 3, 4),
        ("main", "Pico or Pico 2", 4, 5),
        ("supply", "10000 µF 63 V", 1, 2),
    ],
    ids=str,
)
def test_a_swapped_pin_is_found(swap):
    follower = Follower("modern", swap)
    with pytest.raises(AssertionError):
        follower.everything()

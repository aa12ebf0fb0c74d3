"""Each of the firmware's pins, followed through the committed boards to the connector that `backbox wiring` gives."""

from pathlib import Path

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.sheets.board_connections import fitting
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.fuses import own_volts
from backbox_host.machine.keys.values import HEADER_GPIOS
from backbox_host.machine.pins import PIN_KEYS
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
REBUILT = Path(__file__).parents[3] / "cases" / "rebuilt.toml"
MACHINES = {
    **{name: lambda name=name: load_machine(name) for name in ("bench", "demo", "modern", "classic", "reels")},
    "rebuilt": lambda: load_machine(REBUILT),
    "every chain place": lambda: parse_machine(EVERY_CHAIN_PLACE),
}
PLUGGED_IN = {  # each key's connectors, and its mark there
    "leds": (["LEDS"], "DATA"),
    "sound_tx": (["SOUND"], "DATA"),
    **{f"display_{line}": (["DISPLAY", "DOT MATRIX"], line.upper()) for line in ("sda", "scl")},
}


def only(found):
    found = list(found)
    assert len(found) == 1, found
    return found[0]


class Follower:
    def __init__(self, name, swap=None):
        self.machine = MACHINES[name]()
        self.plan = wiring_plan(self.machine)
        self.fit = fitting(self.machine, self.plan)
        self.boards = Wiring(self.fit, swap)
        self.rail, self.back = self.boards.named("main", "TO DRIVER BOARDS").nets.values()
        self.ground, self.logic = self.boards.pico["GND"], self.boards.pico["3V3"]

    def net(self, pin):
        return self.boards.named(pin.board, pin.connector).nets[pin.number]

    def driven_by(self, key):
        return self.boards.reach(self.boards.gpio(self.plan.board[key]))

    def reaches_pin(self, net, number):
        """That one, and no other."""
        reached = self.boards.reach(net)
        return [pin for pin in HEADER_GPIOS if self.boards.gpio(pin) in reached] == [number]

    def across(self, item, cathode, anode):
        return [each for each in self.boards.of(item) if (each["K"], each["A"]) == (cathode, anode)]

    def read_at(self, net, place):
        """It is this bit of the input chain, counted from the Pico."""
        boards, registers, reached = self.boards, self.boards.every("74HC165"), self.boards.reach(net)
        register = only(each for each in registers if each[f"D{place % 8}"] in reached)
        assert register["CP"] in self.driven_by("in_clock")
        assert register["~{PL}"] in self.driven_by("in_load")
        assert (register["~{CE}"], register["GND"], register["VCC"][1][-3:]) == (self.ground, self.ground, "3V3")
        for _ in range(place // 8):
            reached = boards.reach(register["Q7"])
            register = only(each for each in registers if each["DS"] in reached)
        assert self.reaches_pin(register["Q7"], self.plan.board["in_data"])

    def written_at(self, gate, place, chain):
        """It follows this bit of that chain, counted from the Pico. Returns its register."""
        boards, registers = self.boards, self.boards.every("74HCT595")
        found = register = only(each for each in registers if gate in boards.reach(each[f"Q{'ABCDEFGH'[place % 8]}"]))
        assert register["SRCLK"] in self.driven_by(f"{chain}_clock")
        assert register["RCLK"] in self.driven_by(f"{chain}_latch")
        assert (register["~{SRCLR}"], register["VCC"][1][-2:]) == (register["VCC"], "5V")
        for _ in range(place // 8):
            register = only(each for each in registers if register["SER"] in boards.reach(each["QH'"]))
        assert register["SER"] in self.driven_by(f"{chain}_data")
        return found

    def switch(self, port, net, common):
        boards, (bus, number) = self.boards, port
        if bus == "matrix":
            return self.matrix_switch(*divmod(number, 8), net, common)
        assert common == self.ground
        pairs = [(each[f"R{n}.1"], each[f"R{n}.2"]) for each in boards.every("R_Pack04") for n in range(1, 5)]
        pairs += [tuple(each.nets.values()) for each in boards.every("R")]
        assert any(net in pair and any(end and end[1] == "3V3" for end in pair) for pair in pairs)
        if bus == "chain":
            return self.read_at(net, number + 8 * self.machine.board.matrix_board)
        assert self.reaches_pin(net, number)
        clamp = only(each for each in boards.every("BAT54S") if each["COM"] in boards.reach(net))
        assert (clamp["A"], clamp["K"]) == (self.ground, self.logic)

    def matrix_switch(self, column, row, row_net, column_net):
        self.read_at(row_net, row)
        register = only(self.boards.of(v.COLUMN_REGISTER))
        sink = only(each for each in self.boards.of(v.COLUMN_TRANSISTOR) if each["C"] == column_net)
        assert sink["B"] in self.boards.reach(register[f"Q{7 - column}"])  # column 7 is read first
        assert self.boards.between("R", sink["E"], self.ground)
        assert register["CP"] in self.driven_by("in_load")
        assert register["DSA"] in self.driven_by("in_clock")

    def guarded(self, board, plus, cable):
        """The minus that a board has behind its guard."""
        guards = [each for each in self.boards.of(v.MOSFET) if (each.board, each["D"]) == (board, cable)]
        gate, minus = only({(each["G"], each["S"]) for each in guards})
        assert self.boards.between("R", plus, gate)
        assert self.across(v.GATE_ZENER, gate, minus)
        return minus

    def coil(self, lead, board, net, feed):
        boards, (bus, number) = self.boards, lead.port
        plus, sources = self.rail, self.back
        if bus == "chain":
            plus, back = boards.named(board, "POWER IN").nets.values()
            is_apart = own_volts(self.machine, lead.name)
            assert (plus, back) == (boards.named("supply", "SECOND OUT").nets[1] if is_apart else self.rail, self.back)
            sources = self.guarded(board, plus, back)
            assert self.across(v.RAIL_CLAMP, feed, sources)
        driver = only(each for each in boards.of(v.MOSFET) if each["D"] == net)
        assert driver["S"] == sources
        assert self.across(v.FLYBACK, feed, net)
        assert self.across(v.GATE_ZENER, driver["G"], sources)
        assert only(boards.between("R", driver["G"], sources)).value == str(v.GATE_PULL_DOWN)
        assert str(v.BANK_FUSE) in only(boards.between("Fuse", plus, feed)).value
        assert only(each for each in boards.every("LED") if each["K"] == net)
        if bus == "gpio":
            assert driver["G"] in boards.reach(boards.gpio(number))
            return
        register = self.written_at(driver["G"], number, "out")
        assert register["~{OE}"] in boards.enabled_by(self.plan.board["out_enable"])
        assert register["GND"] == self.ground
        assert boards.between("R", register["~{OE}"], register["VCC"])

    def lamp(self, port, board, net, common):
        boards, (bus, number) = self.boards, port
        plus, minus = boards.named(board, "LAMP SUPPLY").nets.values()
        enabled = boards.enabled_by(self.plan.board["lamp_enable"])
        mosfet = v.LAMP_MOSFET if bus == "chain" else v.LAMP_ROW_MOSFET
        low = only(each for each in boards.of(mosfet) if each["D"] == net)
        assert low["S"] == minus != self.ground
        if bus == "chain":
            assert boards.between("Fuse", plus, common)
            first = 16 * any(lead.port.bus == "matrix" for lead in self.plan.lamps)
            assert self.written_at(low["G"], first + number, "lamp")["~{OE}"] in enabled
            return
        high = only(each for each in boards.of(v.LAMP_COLUMN_MOSFET) if each["D"] == common)
        assert boards.between("Fuse", plus, high["S"])
        puller = only(each for each in boards.of(v.LAMP_COLUMN_PULLER) if boards.between("R", each["D"], high["G"]))
        for gate, place in ((puller["G"], number // 8), (low["G"], 8 + number % 8)):
            dark = self.written_at(gate, place, "lamp")["~{OE}"]
            assert any(each["K"] == dark and each["A"] in enabled for each in boards.of(v.MATRIX_DIODE))

    def cut_off(self, supply, load, count):
        """Returns the net that turns it on."""
        boards = self.boards
        switches = [each for each in boards.of(v.CUT_OFF) if each["D"] == load]
        assert [each["S"] for each in switches] == [supply] * count
        gate = only({each["G"] for each in switches})
        assert self.across(v.GATE_ZENER, supply, gate)
        assert only(boards.between("R", supply, gate)).value == str(v.CUT_OFF_PULL_UP)
        ramp = only(each["A"] for each in boards.of(v.SOFT_START_DIODE) if each["K"] == gate)
        assert boards.between("C", ramp, load)
        puller = only(each for each in boards.of(v.CUT_OFF_SWITCH) if boards.between("R", each["D"], gate))
        assert puller["S"][1].endswith("GND")
        return puller["G"]

    def heartbeat(self):
        boards, driven = self.boards, self.driven_by("heartbeat")
        monitor = only(boards.every("TCM810"))
        buffer = only(each for each in boards.every("74AHCT125") if each.nets[3] in driven)
        assert (monitor["V_{DD}"], monitor["GND"], monitor["RESET"]) == (buffer["VCC"], buffer["GND"], buffer.nets[1])
        pump = only(each for each in boards.every("C") if driven & set(each.nets.values()))
        diodes = only(each for each in boards.every("BAT54S") if each["COM"] in set(pump.nets.values()) - driven)
        door = boards.named("main", "FROM SUPPLY BOARD").nets[1]
        assert (diodes["A"], diodes["K"]) == (self.ground, self.cut_off(door, self.rail, v.CUT_OFFS))

    def coil_ground(self):
        nets = self.boards.named("main", "FROM SUPPLY BOARD").nets
        return self.guarded("main", nets[1], nets[5])

    def supply(self):
        boards = self.boards
        switch, plug = boards.named("supply", "DOOR SWITCH").nets, boards.named("supply", "COIL SUPPLY").nets
        out = boards.named("main", "FROM SUPPLY BOARD").nets
        plus, minus = only({(each.nets[1], each.nets[2]) for each in boards.of(v.RESERVOIR)})
        assert str(v.INPUT_FUSE) in only(boards.between("Fuse", plug[1], plus)).value
        assert str(v.MAIN_FUSE) in only(boards.between("Fuse", plus, switch[1])).value
        assert (switch[4], minus, self.guarded("supply", plus, plug[6])) == (out[1], out[5], minus)
        assert (out[1], self.coil_ground()) in {tuple(each.nets.values()) for each in boards.of(v.FEED_STORE)}
        if self.fit.apart:
            second = boards.named("supply", "SECOND SUPPLY").nets
            diode = only(each for each in boards.of(v.SECOND_DIODE) if each["A"] == second[1])
            fuse = only(each for each in boards.every("Fuse") if diode["K"] in each.nets.values())
            fused = only(set(fuse.nets.values()) - {diode["K"]})
            control = self.cut_off(fused, boards.named("supply", "SECOND OUT").nets[1], 1)
            assert (bool(boards.between("R", self.rail, control)), second[7]) == (True, minus)

    def sensing(self):
        boards = self.boards
        shunt, amplifier = only(boards.every("R_Shunt")).nets, only(boards.every("INA180A2"))
        assert (shunt[4], shunt[1]) in ((self.back, self.coil_ground()), (self.coil_ground(), self.back))
        upper, lower = (shunt[3], shunt[2]) if shunt[4] == self.back else (shunt[2], shunt[3])
        assert (amplifier["+"] in boards.reach(upper), amplifier["-"] in boards.reach(lower)) == (True, True)
        assert (amplifier["V+"], amplifier["GND"]) == (self.logic, boards.pico["AGND"])
        assert self.reaches_pin(amplifier.nets[1], self.plan.board["sense_current"])
        divider = only(each for net in self.driven_by("sense_rail") for each in boards.between("R", self.rail, net))
        assert divider.value == str(v.RAIL_UPPER)

    def accessories(self):
        lugs = [pin for each in self.fit.accessories for pin in each.lugs.values()]
        for key in self.plan.board.keys() & PLUGGED_IN.keys():
            connectors, mark = PLUGGED_IN[key]
            nets = {self.net(pin) for pin in lugs if pin.connector in connectors and pin.mark == mark}
            assert set() < nets <= self.driven_by(key), key
        for number, _ in self.plan.signals.values():
            wire = only(self.net(pin) for pin in lugs if (pin.connector, pin.mark) == ("SERVO", "DATA"))
            assert wire in self.boards.reach(self.boards.gpio(number))

    def everything(self):
        assert self.fit.misfits == []
        assert self.back == self.ground  # one net, so that no link can burn and leave every gate high
        assert len(self.fit.hookups) == len(self.plan.switches + self.plan.coils + self.plan.lamps)
        for noun, lead, own, common in self.fit.hookups:
            nets = self.net(own), self.net(common)
            if noun == "switch":
                self.switch(lead.port, *nets)
            elif noun == "coil":
                self.coil(lead, own.board, *nets)
            else:
                self.lamp(lead.port, own.board, *nets)
        self.heartbeat()
        self.supply()
        self.accessories()
        if "sense_current" in self.plan.board:
            self.sensing()


@pytest.mark.parametrize("name", MACHINES)
def test_every_pin_reaches_its_connector_and_every_coil_is_guarded(name):
    Follower(name).everything()


def test_those_machines_use_every_pin_of_the_firmware_but_a_hand_wired_matrixs():
    used = set().union(*(wiring_plan(load()).board for load in MACHINES.values()))
    assert used == set(PIN_KEYS) - {"matrix_a0", "matrix_a1", "matrix_a2"}


@pytest.mark.parametrize(
    ("name", "swap"),
    [
        *(
            ("modern", swap)
            for swap in [
                ("driver", str(v.MOSFET), 1, 3),
                ("driver", str(v.FLYBACK), 1, 2),
                ("driver", str(v.GATE_ZENER), 1, 2),
                ("driver", str(v.RAIL_CLAMP), 1, 2),
                ("driver", "74HCT595", 1, 2),
                ("driver", "74HCT595", 11, 12),
                ("driver", "COILS", 8, 9),
                ("driver", "POWER IN", 1, 2),
                ("driver", "TO NEXT BOARD", 6, 9),
                ("driver", "BSS138", 2, 3),
                ("main", "74HCS165", 3, 4),
                ("main", "74HCT541", 12, 13),
                ("main", "74AHCT125", 2, 3),
                ("main", "74AHCT125", 9, 10),
                ("main", "TCM810M", 2, 3),
                ("main", "BSS138", 2, 3),
                ("main", "BAT54S", 1, 2),
                ("main", str(v.CUT_OFF), 2, 3),
                ("main", str(v.SOFT_START_DIODE), 1, 2),
                ("main", "INA180A2", 3, 4),
                ("main", "GP10", 1, 3),
                ("main", "LEFT FLIPPER", 1, 3),
                ("main", "DOT MATRIX", 4, 5),
                ("main", "Pico or Pico 2", 4, 5),
                ("supply", str(v.RESERVOIR), 1, 2),
                ("supply", str(v.MOSFET), 2, 3),
                ("supply", str(v.SECOND_DIODE), 1, 2),
            ]
        ),
        ("rebuilt", ("matrix", str(v.COLUMN_REGISTER), 3, 4)),
        ("classic", ("matrix", str(v.ROW_COMPARATOR), 4, 5)),
        ("classic", ("matrix", "FROM MAIN BOARD", 1, 5)),
        ("classic", ("lamp", str(v.LAMP_ISOLATOR), 2, 3)),
        ("reels", ("matrix", "LAMP ROWS", 1, 2)),
        ("reels", ("matrix", str(v.LAMP_COLUMN_MOSFET), 2, 3)),
    ],
    ids=str,
)
def test_a_swapped_pin_is_found(name, swap):
    follower = Follower(name, swap)
    with pytest.raises(AssertionError):
        follower.everything()

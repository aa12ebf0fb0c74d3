"""Parts with legs, which stand in for the boards' surface-mount ones in a circuit that is wired by hand."""

from backbox_host.electronics.circuit.values.common import Device
from backbox_host.electronics.circuit.values.power import GATE_ZENER_VOLTS, MOSFET_VOLTS

HAND_MOSFET = Device("IRL540N", f"logic-level MOSFET, {MOSFET_VOLTS} V")
HAND_GUARD = Device("IRFB4410Z", f"MOSFET, {MOSFET_VOLTS} V")
HAND_CUT_OFF = Device("IXTP76P10T", f"P-channel MOSFET, {MOSFET_VOLTS} V")
HAND_FLYBACK = Device("1N5404", "diode, 400 V 3 A")
HAND_GATE_ZENER = Device("1N4742A", f"Zener diode, {GATE_ZENER_VOLTS} V 1 W")
HAND_RAIL_CLAMP = Device("5KP54A", "TVS diode, 54 V 5 kW")
HAND_SECOND_DIODE = Device("MBR10100", "Schottky diode, 100 V 10 A")
HAND_DIODE = Device("1N4148", "diode, 75 V 0.2 A")

HAND_LOGIC_CLAMP = Device("TL431B", "shunt regulator, 2.495 V 0.5%")
HAND_FIVE_CLAMP = Device("SA6.0CA", "two-way TVS diode, 6 V 500 W")
HAND_FIVE_SWITCH = Device("SUP53P06-20", "logic-level P-channel MOSFET, 60 V")
HAND_OVERVOLTAGE_SENSOR = Device("2N3906", "PNP transistor, 40 V")
HAND_OVERVOLTAGE_ZENER = Device("BZX79-B5V1", "Zener diode, 5.1 V 2%")
HAND_ACCESSORY_DIODE = Device("SB360", "Schottky diode, 60 V 3 A")
HAND_WIRE_CLAMP = Device("SA5.0A", "TVS diode, 5 V 500 W")

TAB_SLEEVE = Device("", "heat-shrink sleeve")
POWER_WIRE = "16 AWG (1.5 mm²)"  # it carries what the main fuse passes for half an hour
BANK_WIRE = "18 AWG (0.75 mm²)"

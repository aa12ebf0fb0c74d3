"""The board as Mission Pinball Framework hardware: LISY, API 0.10.

Numbers are places in the machine file, from 0. MPF only chooses among what that file allows: a rule must be one of its
flippers or kickers, and no pulse or hold goes past its limits. The protocol has no framing, so nothing else may ever
be printed while MPF is listening.
"""

from backbox.core.bus import Timer
from backbox.link.lisy_lights import LisyLights
from backbox.link.lisy_switches import LisySwitches
from backbox.loading import boot_only
from backbox.reflex.control import HOST_SILENT
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.machine import Machine
    from backbox.tables import Compiled

MOST_DISPLAYS = const(6)  # the command for a seventh is `$`, which begins a frame of the link

_DISPLAY_DETAILS = const(7)
_LAMP_ON = const(11)
_LAMP_OFF = const(12)
_FADE = const(13)
_COIL_ON = const(21)
_COIL_OFF = const(22)
_COIL_PULSE = const(23)
_PULSE_TIME = const(24)
_RECYCLE_TIME = const(25)
_DISPLAY = const(30)  # the first
_READ_SWITCH = const(40)
_NEXT_CHANGE = const(41)
_PLAY_SOUND = const(50)
_STOP_SOUNDS = const(51)
_PLAY_FILE = const(52)
_SPEAK = const(53)
_VOLUME = const(54)
_RULE = const(60)
_RESET = const(100)
_WATCHDOG = const(101)

_PAYLOADS = {_LAMP_ON: 1, _LAMP_OFF: 1, _FADE: 5, _COIL_ON: 1, _COIL_OFF: 1, _COIL_PULSE: 1, _READ_SWITCH: 1}
_PAYLOADS.update({_PULSE_TIME: 2, _RECYCLE_TIME: 2, _RULE: 10, _DISPLAY_DETAILS: 1})
_PAYLOADS.update({_PLAY_SOUND: 2, _STOP_SOUNDS: 1, _PLAY_FILE: 3, _SPEAK: 3, _VOLUME: 2})
_PAYLOADS.update({_DISPLAY + at: 1 for at in range(MOST_DISPLAYS)})
_ASCII_WITH_POINTS = const(6)  # a type of display
_BYTES = [bytes((value,)) for value in (0, 1, 2)]
_SILENCE_MS = const(950)  # MPF feeds the watchdog every 500 ms
_SAME_RESET_MS = const(250)  # MPF repeats a reset that has had no answer for 500 ms


class Lisy:
    @boot_only
    def __init__(self, machine: "Machine", table: "Compiled") -> None:
        self._machine = machine
        self._flippers = table["flippers"]
        self._kickers = table["kickers"]
        self._switches = LisySwitches(machine, table["switches"]["active_low"])
        self._lights = LisyLights(machine)
        parts: Any = machine
        self._sounds = parts.sounds  # kinds/mpf_sounds.py
        self._segments = parts.segments  # kinds/mpf_segments.py
        self._widths = self._segments.widths[:MOST_DISPLAYS] if self._segments else b""
        self._pulse_ms = [0] * len(machine.coils.names)  # 0: the coil's own
        self._watchdog = Timer(machine.bus, self._fall_silent)
        self._just_reset = Timer(machine.bus, bool)
        self._command = bytearray(6 + 255)
        self.pending = 0  # bytes of an unfinished command
        self._facts = {
            0: b"Backbox\0",
            1: b"1\0",
            2: b"0.10\0",
            3: bytes((min(len(machine.lights.names), 255),)),
            4: bytes((len(machine.coils.names),)),
            5: bytes((min(self._sounds.count, 255) if self._sounds else 0,)),
            6: bytes((len(self._widths),)),
            9: bytes((len(machine.switches.names),)),
            19: (3 * machine.lights.led_count).to_bytes(2, "big"),
        }
        self._fall_silent()

    @property
    def host_is_alive(self) -> bool:
        return self._watchdog.running

    def take(self, byte: int) -> "bytes | None":
        """The reply, once `byte` completes a command that has one."""
        command = self._command
        command[self.pending] = byte
        self.pending += 1
        code = command[0]
        length = 1 + _PAYLOADS.get(code, 0)
        if code == _FADE and self.pending >= length:
            length += command[5]
        elif _DISPLAY <= code < _DISPLAY + MOST_DISPLAYS and self.pending >= length:
            length += command[1]
        elif code in (_PLAY_FILE, _SPEAK) and self.pending >= length:  # a NUL ends its text
            if byte:
                self.pending = min(self.pending, len(command) - 1)
                return None
            length = self.pending
        if self.pending < length:
            return None
        self.pending = 0
        if code != _RESET:
            self._just_reset.stop()
        elif self._just_reset.running:
            return None  # resets queue up while the board boots, and MPF would take their answers for later ones
        else:
            self._just_reset.start(_SAME_RESET_MS)
        if code == _NEXT_CHANGE:
            return self._switches.next_change()
        if code == _READ_SWITCH:
            return _BYTES[self._switches.read(command[1])]
        if code in (_RESET, _WATCHDOG):
            if code == _RESET:
                self._reset()
            if self._sounds and not self._watchdog.running:
                self._sounds.set_away(False)
            self._watchdog.start(_SILENCE_MS)
            self._machine.reflex.inhibit(HOST_SILENT, False)
            return _BYTES[0]
        if code == _DISPLAY_DETAILS:
            return bytes((_ASCII_WITH_POINTS, self._widths[command[1]]) if command[1] < len(self._widths) else (0, 0))
        if _DISPLAY <= code < _DISPLAY + MOST_DISPLAYS:
            if code - _DISPLAY < len(self._widths):
                self._segments.put(code - _DISPLAY, bytes(command[2:length]))
        elif _PLAY_SOUND <= code <= _VOLUME:
            self._sound_command(code, length)
        elif code == _FADE:
            self._lights.fade(command)
        elif code in (_LAMP_ON, _LAMP_OFF):
            self._lights.lamp(command[1], code == _LAMP_ON)
        elif length > 1 and command[1] < len(self._pulse_ms):
            self._coil_command(code, command[1])
        return self._facts.get(code)

    def _fall_silent(self) -> None:
        """Rules stay set, so that play goes on if MPF was only held up. Half a command stays too, for its rest."""
        self._machine.reflex.inhibit(HOST_SILENT, True)
        self._machine.holds.wanted.clear()
        if self._sounds:
            self._sounds.set_away(True)

    def _reset(self) -> None:
        machine = self._machine
        machine.set_live(False)
        machine.holds.wanted.clear()
        for coil in range(len(self._pulse_ms)):
            self._pulse_ms[coil] = 0
            if machine.reflex.is_driven(coil):
                self._coil_command(_COIL_OFF, coil)
        self._switches.reset()
        self._lights.reset()
        if self._sounds:
            self._sounds.reset()
        if self._segments:
            self._segments.clear()

    def _sound_command(self, code: int, length: int) -> None:
        """Each begins with one of MPF's tracks, which is ignored: the machine file says what is music."""
        sounds, command = self._sounds, self._command
        if code in (_STOP_SOUNDS, _VOLUME):
            if sounds and code == _VOLUME:
                sounds.set_volume(command[2])
            elif sounds:
                sounds.stop_all()
            return
        sound = command[2] if code == _PLAY_SOUND else -1
        if sounds and code == _PLAY_FILE:
            try:
                sound = sounds.find(str(command[3 : length - 1], "utf-8").split(".")[0])
            except (ValueError, UnicodeError):
                pass
        if sounds and 0 <= sound < sounds.count:
            sounds.start_sound(sound)
        else:
            self._machine.bus.fault("sound_refused", "machine")

    def _coil_command(self, code: int, coil: int) -> None:
        """The recycle time is ignored: the coil's `rest_ms` stands."""
        coils, holds = self._machine.coils, self._machine.holds
        try:
            if code == _PULSE_TIME:
                self._pulse_ms[coil] = self._command[2]
            elif code == _RULE:
                self._set_rule(coil)
            elif code == _COIL_OFF:
                holds.stop(coil)
            elif code == _COIL_ON and coils.can_hold[coil]:
                holds.start(coil, coils.capped_ms(coil, self._pulse_ms[coil]))
            elif code != _RECYCLE_TIME:
                if coil in holds.wanted:
                    holds.stop(coil)  # to MPF, a coil is off after a pulse
                coils.pulse(coil, coils.capped_ms(coil, self._pulse_ms[coil]))
        except RuntimeError:  # a flood has filled the queue, and what was lost may have been an "off"
            self._fall_silent()

    def _set_rule(self, coil: int) -> None:
        machine, command = self._machine, self._command
        switch, is_set = command[2] & 0x7F, command[8] != 0
        pulse_ms = machine.coils.capped_ms(coil, command[5])
        matched = not is_set
        for index, flipper in enumerate(self._flippers):
            if coil in (flipper["coil"], flipper["hold_coil"]) and (switch == flipper["button"] or not is_set):
                matched = True
                if coil == flipper["coil"] or not is_set:  # the power winding's rule brings the hold with it
                    machine.reflex.enable_flipper(index, is_set, pulse_ms * is_set)
        for index, kicker in enumerate(self._kickers):
            if coil == kicker["coil"] and (switch == kicker["switch"] or not is_set):
                matched = True
                machine.reflex.enable_kicker(index, is_set, pulse_ms)
        if not matched:
            machine.bus.fault("rule_refused", machine.coils.names[coil])

"""Flippers: kick on the button, drop to a hold at the end of the stroke (EOS), and let go with the button.

            button                granted              EOS, or the kick's time
    DOWN ----------> WANTS_KICK ----------> KICKING ---------------------------> HELD
                         ^                                                        |
                         +------------ EOS opens: a ball knocked the bat down ----+

Letting go leads to DOWN from every state. Only edges of the EOS count, so one that is stuck either way leaves a
timed kick.

A button on a GPIO need not wait for a scan. Each scan asks the gate whether it would take a kick, and if so leaves a
grant in the flipper's row. The pin interrupt sets the granted output bits, and `press` then books the kick.
"""

from backbox.loading import boot_only
from backbox.reflex.events import EOS_MISSING, KNOCKED_DOWN, OVERHEATED, STUCK_BUTTON, post
from backbox.reflex.gate import BUTTON_HOLD, GRANTED, HOT, RESTING, TRIAL, phase_address, release, request
from backbox.reflex.gate import step as step_gate
from backbox.reflex.header import ACT_WAIT, CLOCK_MASK, FAR, FLIPPERS, FLIPPERS_END, INHIBIT, NOW, SHUTDOWN, STALE
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled


# A flipper:  | grant | 3 words of output bits | enabled | pulse | state | until | levels | trust_until | pressed_at |
#             | released_at | kicks | misses | button word, bit | EOS word, bit | pin bit | coil | hold coil |
#             | where the phases of those two are | most kicks | longest hold | index |
GRANT = const(0)  # the pin bit while the gate would take a kick, and otherwise 0
GRANTED_BITS = const(1)  # what a kick sets in OUT_GPIO, OUT_CHAIN_LOW and OUT_CHAIN_HIGH
ENABLED = const(4)
PULSE = const(5)  # scans
_STATE = const(6)
_UNTIL = const(7)  # the scan that ends a timed kick
_LEVELS = const(8)  # the button and the EOS at the last step
_TRUST_UNTIL = const(9)  # how long a press from the pin interrupt stands without the debounced button
_PRESSED_AT = const(10)
_RELEASED_AT = const(11)
_KICKS = const(12)  # during this press
MISSES = const(13)  # kicks in a row that never reached the EOS
_BUTTON_WORD = const(14)
_BUTTON_BIT = const(15)
_EOS_WORD = const(16)
_EOS_BIT = const(17)  # 0: no EOS
_PIN_BIT = const(18)  # 0: no pin interrupt
COIL = const(19)
_HOLD_COIL = const(20)  # the same coil, on a single-wound flipper
_COIL_PHASE = const(21)
_HOLD_PHASE = const(22)
_MOST_KICKS = const(23)
_LONGEST_HOLD = const(24)
_INDEX = const(25)
FLIPPER_WORDS = const(26)

_DOWN = const(0)
_WANTS_KICK = const(1)
_KICKING = const(2)
_HELD = const(3)

_BUTTON = const(1)
_EOS = const(2)
_TRUSTED = const(4)

_TRUST_SCANS = const(5)
_REARM_SCANS = const(20)  # after a release the pin interrupt is ignored, since that is when the contact bounces
_MISSES_TO_REPORT = const(3)


@boot_only
def install(m: "list[int]", table: "Compiled", places: "list[int]", moments: "list[int]") -> None:
    m[FLIPPERS] = len(m)
    coils = table["coils"]
    for index, flipper in enumerate(table["flippers"]):
        button, eos, pin = places[flipper["button"]], flipper["eos"], flipper["pin"]
        coil, hold_coil = flipper["coil"], flipper["hold_coil"]
        bits = [0, 0, 0]
        for winding in (coil,) if coils["low"][hold_coil] else (coil, hold_coil):  # a PWM hold starts low
            bits[coils["position"][winding] >> 5] |= 1 << (coils["position"][winding] & 31)
        moments.append(len(m) + _RELEASED_AT)
        m += [0] + bits + [0, flipper["pulse"], _DOWN, 0, 0, 0, 0, (m[NOW] - _REARM_SCANS) & CLOCK_MASK, 0, 0]
        m += [button >> 4, 1 << (button & 15)]
        m += [0, 0] if eos is None else [places[eos] >> 4, 1 << (places[eos] & 15)]
        m += [0 if pin is None else 1 << pin, coil, hold_coil, phase_address(m, coil), phase_address(m, hold_coil)]
        m += [flipper["rekicks"] + 1, flipper["longest_hold"], index]
    m[FLIPPERS_END] = len(m)


@micropython.viper
def grant(memory: object):
    """Brings each grant up to date. While its coils stay off, nothing can turn the gate's yes into a no."""
    m = ptr32(memory)
    row = m[FLIPPERS]
    blocked = m[STALE] | m[INHIBIT] | m[SHUTDOWN]
    while row < m[FLIPPERS_END]:
        if blocked or not m[row + ENABLED] or m[row + _STATE] or m[row + _LEVELS] & _BUTTON:
            m[row + GRANT] = 0
        elif m[row + GRANT] != m[row + _PIN_BIT] or m[m[row + _COIL_PHASE]] or m[m[row + _HOLD_PHASE]]:
            wait = _REARM_SCANS - ((m[NOW] - m[row + _RELEASED_AT]) & CLOCK_MASK)
            if wait <= 0:
                wait = 1
                if int(request(memory, m[row + COIL], m[row + PULSE], TRIAL)) == GRANTED:
                    wait = int(int(request(memory, m[row + _HOLD_COIL], 0, BUTTON_HOLD | TRIAL)) != GRANTED)
            m[row + GRANT] = 0 if wait else m[row + _PIN_BIT]
            if wait and wait < m[ACT_WAIT]:
                m[ACT_WAIT] = wait
        row += FLIPPER_WORDS


@micropython.viper
def press(memory: object, pins: int):
    """Takes the GPIO buttons in `pins` as pressed. A flipper with no grant is left to `step`."""
    m = ptr32(memory)
    row = m[FLIPPERS]
    now = m[NOW]
    while row < m[FLIPPERS_END]:
        if m[row + _PIN_BIT] & pins:
            if m[row + GRANT] and int(request(memory, m[row + COIL], m[row + PULSE], 0)) == GRANTED:
                request(memory, m[row + _HOLD_COIL], 0, BUTTON_HOLD)
                m[row + _STATE] = _KICKING
                m[row + _UNTIL] = (now + m[row + PULSE]) & CLOCK_MASK
                m[row + _PRESSED_AT] = now
                m[row + _KICKS] = 1
            m[row + GRANT] = 0
            if m[row + _STATE] and not m[row + _LEVELS] & _BUTTON:
                m[row + _LEVELS] |= _TRUSTED
                m[row + _TRUST_UNTIL] = (now + _TRUST_SCANS) & CLOCK_MASK
        row += FLIPPER_WORDS
    step_gate(memory)
    m[ACT_WAIT] = 0


@micropython.viper
def step(memory: object):
    m = ptr32(memory)
    row = m[FLIPPERS]
    now = m[NOW]
    blocked = m[STALE] | m[INHIBIT] | m[SHUTDOWN]
    while row < m[FLIPPERS_END]:
        before = m[row + _LEVELS]
        levels = _BUTTON if m[m[row + _BUTTON_WORD]] & m[row + _BUTTON_BIT] else 0
        if m[m[row + _EOS_WORD]] & m[row + _EOS_BIT]:
            levels |= _EOS
        state = m[row + _STATE]
        if state or levels != before:
            wait = FAR
            if before & _TRUSTED and not levels & _BUTTON:
                wait = (m[row + _TRUST_UNTIL] - now) & CLOCK_MASK
                if wait and wait <= _TRUST_SCANS:
                    levels |= _TRUSTED
            m[row + _LEVELS] = levels
            changed = levels ^ before
            coil = m[row + COIL]
            hold_coil = m[row + _HOLD_COIL]
            if changed & levels & _EOS:
                m[row + MISSES] = 0

            stuck = 0
            if state:
                left = m[row + _LONGEST_HOLD] - ((now - m[row + _PRESSED_AT]) & CLOCK_MASK)
                if left <= 0:
                    stuck = 1
                    post(memory, STUCK_BUTTON, m[row + _INDEX])
                elif left < wait:
                    wait = left

            if blocked or stuck or not m[row + ENABLED] or not levels & (_BUTTON | _TRUSTED):
                if state:
                    release(memory, coil, 0)
                    if hold_coil != coil:
                        release(memory, hold_coil, 0)
                    m[row + _RELEASED_AT] = now
                state = _DOWN
                wait = FAR
            elif state == _DOWN:
                if changed & _BUTTON:
                    state = _WANTS_KICK
                    m[row + _PRESSED_AT] = now
                    m[row + _KICKS] = 0
            elif state == _KICKING:
                left = (m[row + _UNTIL] - now) & CLOCK_MASK
                if changed & levels & _EOS:
                    release(memory, coil, 1)
                    state = _HELD
                elif not left or left > FAR:
                    state = _HELD
                    if m[row + _EOS_BIT] and not levels & _EOS and m[row + MISSES] < _MISSES_TO_REPORT:
                        m[row + MISSES] += 1
                        if m[row + MISSES] == _MISSES_TO_REPORT:
                            post(memory, EOS_MISSING, m[row + _INDEX])
                elif left < wait:
                    wait = left
            elif state == _HELD and changed & before & _EOS:
                if m[row + _KICKS] < m[row + _MOST_KICKS]:
                    state = _WANTS_KICK
                else:
                    post(memory, KNOCKED_DOWN, m[row + _INDEX])

            if state == _WANTS_KICK:
                answer = int(request(memory, coil, m[row + PULSE], 0))
                held = int(request(memory, hold_coil, 0, BUTTON_HOLD))
                if held == HOT and answer != RESTING and hold_coil != coil:
                    post(memory, OVERHEATED, hold_coil)
                wait = 1
                if answer == GRANTED:
                    state = _KICKING
                    m[row + _UNTIL] = (now + m[row + PULSE]) & CLOCK_MASK
                    m[row + _KICKS] += 1
                elif answer != RESTING:
                    state = _HELD
                    post(memory, OVERHEATED, coil)
            m[row + _STATE] = state
            if wait < m[ACT_WAIT]:
                m[ACT_WAIT] = wait
        row += FLIPPER_WORDS

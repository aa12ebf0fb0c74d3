"""Parts that move. Each has `position`, which is a name or None on its way, and calls `moved` when that changes."""

_SWITCH_MS = 60  # a motor's switch is closed for this much travel on either side of its position


class Mechanism:
    def __init__(self, world, name, position):
        self.wiring, self.rng, self.name = world.wiring, world.rng, name
        self.position = self.rest = position
        self.moved = []
        self._moves = 0

    def _set(self, position):
        if position != self.position:
            self.position = position
            self.wiring.note("world", f"{self.name} is {position or 'moving'}")
            for listener in self.moved:
                listener()

    def _travel(self, position, ms):
        self._moves += 1
        if position != self.position:
            self._set(None)
            self.wiring.after(ms * self.rng.uniform(0.6, 0.95), self._arrive, position, self._moves)

    def _arrive(self, position, moves):
        if moves == self._moves:
            self._set(position)


class Flap(Mechanism):
    """A diverter or an up-post: held by its coil, or latched by a pulse each way."""

    def __init__(self, world, name, row, off, on):
        super().__init__(world, name, off)
        ms, off_coil = getattr(row, "move_ms", 0), getattr(row, "off_coil", None)
        listeners = self.wiring.coil_listeners
        if off_coil:
            listeners[row.coil].append(lambda powered: powered and self._travel(on, ms))
            listeners[off_coil].append(lambda powered: powered and self._travel(off, ms))
        else:
            listeners[row.coil].append(lambda powered: self._travel(on if powered else off, ms * (0.8 + powered / 5)))


class Servo(Mechanism):
    def __init__(self, world, name, row, pulse_us):
        super().__init__(world, name, row.rest)
        self._row, self._pulse_us, self._last_us = row, pulse_us, 0
        self.wiring.after_scan.append(self._look)

    def _look(self):
        row, us = self._row, self._pulse_us()
        if us != self._last_us:
            self._last_us = us
            span = row.max_us - row.min_us
            there = [name for name, at in dict(row.positions).items() if abs(row.min_us + at * span - us) < 5]
            if us:
                self.wiring.after(0.25, self._travel, there[0] if there else None, row.move_ms)
            else:
                self._moves += 1  # with no signal it stops where it is


class Motor(Mechanism):
    """Its place is measured in milliseconds of travel. A cam goes round, and one with a reverse coil has end stops."""

    def __init__(self, world, name, row):
        super().__init__(world, name, row.rest)
        self._row, self._switches = row, dict(row.positions)
        self._leg = self.rng.randint(300, min(1500, int(row.timeout_s * 700 / len(self._switches))))
        self._place = list(self._switches).index(row.rest) * self._leg
        self._way = self._since = 0
        self.wiring.press(self._switches[row.rest])
        for coil in filter(None, (row.coil, row.reverse_coil)):
            self.wiring.coil_listeners[coil].append(lambda _: self._advance(self._moves))

    def _advance(self, moves):
        if moves != self._moves:
            return
        wiring, names, leg = self.wiring, list(self._switches), self._leg
        self._place += self._way * (wiring.now - self._since)
        if self._row.reverse_coil:
            self._place = min(max(self._place, 0), leg * (len(names) - 1))
        self._since = wiring.now
        self._way = (self._row.coil in wiring.energised) - (self._row.reverse_coil in wiring.energised)
        nearest = round(self._place / leg)
        position = names[nearest % len(names)] if abs(self._place - nearest * leg) < _SWITCH_MS else None
        if position != self.position:
            if self.position:
                wiring.release(self._switches[self.position])
            if position:
                wiring.press(self._switches[position])
            self._set(position)
        self._moves += 1
        if self._way:
            edges = [at * leg + side for at in range(nearest - 1, nearest + 2) for side in (-_SWITCH_MS, _SWITCH_MS)]
            ahead = min(gap for edge in edges if (gap := (edge - self._place) * self._way) >= 0)
            wiring.after(ahead + 1, self._advance, self._moves)


class DropBank:
    """No ball hits these targets, but their coils drop and lift them."""

    def __init__(self, wiring, row):
        self.wiring, self._switches = wiring, row.switches
        for coil in row.reset_coils:
            wiring.coil_listeners[coil].append(lambda on: on and wiring.after(30, self._lift))
        for switch, coil in dict(getattr(row, "knock_down", None) or {}).items():
            wiring.coil_listeners[coil].append(lambda on, switch=switch: on and wiring.after(40, self._drop, switch))

    def _drop(self, switch):
        if not self.wiring.is_pressed(switch):
            self.wiring.press(switch)

    def _lift(self):
        for switch in filter(self.wiring.is_pressed, self._switches):
            self.wiring.release(switch)


def mechanisms_of(world, machine, pulse_us):
    def rows(section):
        return getattr(machine, section, {}).items()

    return {
        **{name: DropBank(world.wiring, row) for name, row in rows("drop_targets")},
        **{name: Flap(world, name, row, "off", "on") for name, row in rows("diverters")},
        **{name: Flap(world, name, row, "down", "up") for name, row in rows("up_posts")},
        **{name: Servo(world, name, row, pulse_us(name)) for name, row in rows("servos")},
        **{name: Motor(world, name, row) for name, row in rows("motors")},
    }

"""A winding's temperature from its coil's edges. It is plain physics, and shares no code with the heat account."""

import math

AIR_C = 30
RATING_C = 130


def hottest_c(on_times_ms, ohms, volts, grams):
    return hottest_together_c([(on_times_ms, ohms, volts, grams)])


def hottest_together_c(windings):
    """Windings on one bobbin are one cylinder in still air, 38 by 41 mm if it has 160 g. Each has an ideal diode."""
    total_g = sum(grams for *_, grams in windings)
    scale = (total_g / 160) ** (1 / 3)
    diameter, length = 0.038 * scale, 0.041 * scale
    surface = math.pi * diameter * (length + diameter / 2)
    # An AE-23-800 with no plunger has 5.3 mH and 3.8 ohms.
    coils = [(ohms, ohms * 0.0014 * (grams / 130) ** (2 / 3)) for _, ohms, _, grams in windings]
    joules_per_k = total_g * (0.385 + 0.02 * 1.3)  # the copper and its enamel
    celsius = hottest = AIR_C
    amps, applied, now_ms = [0] * len(windings), [0] * len(windings), 0

    def run(seconds):
        nonlocal celsius, hottest
        while seconds > 0:
            step = min(seconds, 0.02 if any(applied) else 0.5)
            seconds -= step
            heat = 0
            for at, (ohms, henries) in enumerate(coils):
                resistance = ohms * (1 + 0.00393 * (celsius - 20))
                lag, final = henries / resistance, applied[at] / resistance
                after = final + (amps[at] - final) * math.exp(-step / lag)
                supplied = applied[at] * (final * step + (amps[at] - after) * lag)
                heat += supplied - henries * (after**2 - amps[at] ** 2) / 2
                amps[at] = after
            rise = max(0, celsius - AIR_C)
            radiated = 0.9 * 5.67e-8 * ((celsius + 273) ** 4 - (AIR_C + 273) ** 4)
            lost = surface * (1.32 * (rise / diameter) ** 0.25 * rise + radiated) * step
            celsius += (heat - lost) / joules_per_k
            hottest = max(hottest, celsius)

    edges = [
        edge
        for at, (on_times_ms, _, volts, _) in enumerate(windings)
        for start_ms, end_ms in on_times_ms
        for edge in ((start_ms, at, volts), (end_ms, at, 0))
    ]
    for time_ms, at, volts in sorted(edges, key=lambda edge: edge[0]):
        run((time_ms - now_ms) / 1000)
        now_ms, applied[at] = time_ms, volts
    run(0.05)
    return hottest

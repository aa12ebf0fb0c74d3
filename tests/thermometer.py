"""A winding's temperature from its coil's edges. It is plain physics, and shares no code with the heat account."""

import math

AIR_C = 30
RATING_C = 130


def hottest_c(on_times_ms, ohms, volts, grams):
    """The winding is a cylinder in still air with an ideal flyback diode. It is 38 by 41 mm if it has 160 g."""
    scale = (grams / 160) ** (1 / 3)
    diameter, length = 0.038 * scale, 0.041 * scale
    surface = math.pi * diameter * (length + diameter / 2)
    henries = ohms * 0.0014 * (grams / 130) ** (2 / 3)  # an AE-23-800 with no plunger has 5.3 mH and 3.8 ohms
    joules_per_k = grams * (0.385 + 0.02 * 1.3)  # the copper and its enamel
    celsius = hottest = AIR_C
    amps = now_ms = 0

    def run(seconds, applied):
        nonlocal celsius, amps, hottest
        while seconds > 0:
            step = min(seconds, 0.02 if applied else 0.5)
            seconds -= step
            resistance = ohms * (1 + 0.00393 * (celsius - 20))
            lag, final = henries / resistance, applied / resistance
            after = final + (amps - final) * math.exp(-step / lag)
            supplied = applied * (final * step + (amps - after) * lag)
            heat = supplied - henries * (after**2 - amps**2) / 2
            rise = max(0, celsius - AIR_C)
            radiated = 0.9 * 5.67e-8 * ((celsius + 273) ** 4 - (AIR_C + 273) ** 4)
            lost = surface * (1.32 * (rise / diameter) ** 0.25 * rise + radiated) * step
            celsius, amps = celsius + (heat - lost) / joules_per_k, after
            hottest = max(hottest, celsius)

    for start_ms, end_ms in on_times_ms:
        run((start_ms - now_ms) / 1000, 0)
        run((end_ms - start_ms) / 1000, volts)
        now_ms = end_ms
    run(0.05, 0)
    return hottest

"""The firmware's fault codes, in an operator's words."""

ADVICE = {
    "stuck_closed": "stays active. Free the blade or wire form, widen the gap, and look for a short in its wiring.",
    "chatter": "closes far too often. Widen its gap, and look for a loose wire.",
    "eos_missing": "was not reached in three kicks, so the kicks are timed. Check the switch, its wires and the link.",
    "knocked_down": "kept falling while held, and is no longer kicked back up. Check the hold winding and the EOS.",
    "overheated": (
        "reached its heat limit, so a pulse was refused or a hold ended. Find what keeps firing it. A coil with no "
        "`ohms` in the machine file is taken to be the worst for its job: to lift that limit, measure it and set "
        "`ohms`, and for a magnet `winding_g`."
    ),
    "held_too_long": "was held past its time limit, so it was let go to rest. Find what keeps holding it.",
    "shutdown": "has shut down, with its coils off. Mend the cause, and switch it off and on. The cause:",
    "shorted_driver": "was on with nothing driving it, so coil power is off. Switch off, and replace its MOSFET.",
    "cutoff_failed": "did not cut coil power. Switch off at the mains now, and replace its MOSFETs.",
    "open_coil": "drew no current. Check its wires, its fuse and its MOSFET, and measure the winding.",
    "shorted_coil": "draws too much current. Measure the winding and its diode. If they are sound, correct its ohms.",
    "wrong_winding": "is not the machine file's winding, or has a short. Check its lugs and joints, and its ohms.",
    "blown_fuse": "has no power for its coils. Find the coil or wire that shorted, and then replace its fuse.",
    "supply_sag": "falls too far under load. Check its reservoir and connectors, and supply_volts.",
    "supply_high": "is above supply_volts, so the coils are let work less. Turn it down, or correct supply_volts.",
    "sensor_missing": "gives no reading, so the coils are not measured. Check its wires to the Pico.",
    "sensor_stuck": "reads a current with coil power off. Check its amplifier, and any coil on a supply of its own.",
    "sensor_noisy": "gives an unsteady reading. Check its filter and its ground, and keep coil wires away from it.",
    "eject_failed": "could not eject a ball in six tries. Check its coil, fuse and plunger, and look for a jam.",
    "reset_failed": "stayed down after three resets. Check its coil, and the targets' switches.",
    "knock_down_failed": "had a target stay up after three pulses. Check its knock-down coil, and the target's switch.",
    "motor_timeout": "did not reach its position, so it was stopped. Look for a jam, and test its switches and fuse.",
    "reel_stuck": "did not step its reel to or from zero. Clean the reel, and check its pawl, coil and zero switch.",
    "dead": "never closes. Press it by hand in the switch test, and check its wires and diode.",
    "ball_missing": "has lost a ball that a search did not find. Look for it on the playfield, and test the trough.",
    "too_many_balls": "has seen more balls than the machine should have. Take one out, or raise `balls` in [game].",
    "pulse_dropped": "was asked for pulses that it did not get, with the coils off or 64 others waiting.",
    "no_ball": "had no ball to serve, so the game was ended. Check the balls, the trough's switches and its coil.",
    "rule_error": "raised an exception, which cut that handler short, and play went on.",
    "endless_chain": "set off its own event again and again, so the chain was cut. Mend the rules or awards on:",
    "out_of_memory": "had too little free memory. Make the rules or shows smaller. It could not load:",
    "saved_data": "could not read or write its saved data.",
    "shorted_line": "closed all at once, and is ignored while it stays so. Look for a wire or lug touching ground.",
    "sound_refused": "was asked by MPF for speech, or for a sound that is not in [sounds]. Add it, and export again.",
    "rule_refused": "was given a rule by MPF that is no flipper or kicker of the machine file. Add it there.",
    "display_missing": "does not answer, and play goes on without it. Check the display board's power and I2C cable.",
    "display_mismatch": "was flashed for another machine file or version. Run `backbox flash` on both boards.",
    "events_lost": "had more switch edges than the main loop could take. Look for a noisy cable or a slow rule.",
    "scans_lost": "was stalled for longer than its switch history lasts. Look for code that writes to flash.",
}


def describe(code: str, device: str, detail: str = "") -> str:
    return f"{device} {ADVICE[code]} {detail}".rstrip()

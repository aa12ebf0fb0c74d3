# The hardware that every small machine has.
game: {balls_per_game: 2}
machine: {balls_installed: 3}
switches:
  s_start: {number: "1", tags: start}
  s_trough1: {number: "2"}
  s_trough2: {number: "3"}
  s_trough3: {number: "4"}
  s_lane: {number: "5"}
  s_a: {number: "6", tags: playfield_active}
  s_b: {number: "7", tags: playfield_active}
  s_c: {number: "8", tags: playfield_active}
  s_d: {number: "9", tags: playfield_active}
  s_e: {number: "10", tags: "playfield_active, pair"}
  s_f: {number: "11", tags: "playfield_active, pair"}
coils:
  c_trough: {number: "1", default_pulse_ms: 20}
  c_lane: {number: "2", default_pulse_ms: 20}
lights:
  l_a: {number: "1", subtype: led, tags: row}
  l_b: {number: "2", subtype: led, tags: row}
  l_c: {number: "3", subtype: led, tags: row}
  l_d: {number: "4", subtype: led}
ball_devices:
  trough:
    ball_switches: s_trough1, s_trough2, s_trough3
    eject_coil: c_trough
    eject_targets: lane
    tags: trough, home, drain
  lane: {ball_switches: s_lane, eject_coil: c_lane, mechanical_eject: true, eject_timeouts: 1s}
playfields:
  playfield: {tags: default, default_source_device: lane}

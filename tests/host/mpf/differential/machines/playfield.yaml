# What shows MPF that a ball is on the playfield, and what it does while nothing is hit.
machine:
  switches: {s_sling: {number: "20"}, s_shot: {number: "21"}, s_mute: {number: "22"}, s_hole: {number: "23"}, s_drop: {number: "24"},
    s_attic: {number: "25", tags: attic_active}}
  playfields: {attic: {default_source_device: None}}
  coils:
    c_sling: {number: "20", default_pulse_ms: 20}
    c_hole: {number: "21", default_pulse_ms: 20}
    c_up: {number: "22", default_pulse_ms: 20}
    c_down: {number: "23", default_pulse_ms: 20}
  autofire_coils: {sling: {switch: s_sling, coil: c_sling}}
  drop_targets: {one: {switch: s_drop, reset_coil: c_up, knockdown_coil: c_down}}
  ball_devices:
    lane: {ball_switches: s_lane, eject_coil: c_lane, mechanical_eject: true, eject_timeouts: 5200ms}
    hole: {ball_switches: s_hole, eject_coil: c_hole, eject_timeouts: 4200ms}
base:
  mode: {start_events: ball_starting, priority: 100}
  variable_player:
    balldevice_playfield_ball_enter: {score: 1, arrivals: 1}
    balldevice_lane_ball_eject_success: {score: 20}
    balldevice_hole_ball_eject_success: {score: 300}
    balldevice_lane_ball_enter: {served: 1}
    balldevice_lane_ejecting_ball: {readied: 1}
    playfield_active: {proofs: 1}
    playfield_ball_count_change: {loose: {int: balls, action: set}}
    attic_active: {upstairs: 1}
    balldevice_captured_from_playfield: {captures: 1}
    drop_target_one_down: {score: 4000}
never:
  mode: {start_events: nothing, priority: 200}
  shots:
    proof: {switch: s_shot}
    no_proof: {switch: s_mute, mark_playfield_active: false}

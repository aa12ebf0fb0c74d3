# A target that the machine drops is no hit on its switch.
machine:
  switches: {s_drop: {number: "20"}}
  coils: {c_up: {number: "20", default_pulse_ms: 20}, c_down: {number: "21", default_pulse_ms: 20}}
  drop_targets:
    one: {switch: s_drop, reset_coil: c_up, knockdown_coil: c_down, knockdown_events: s_a_active, reset_events: s_b_active}
base:
  mode: {start_events: ball_starting, priority: 100}
  shots: {target: {switch: s_drop}}
  variable_player:
    target_hit: {score: 1}
    drop_target_one_down: {score: 100}

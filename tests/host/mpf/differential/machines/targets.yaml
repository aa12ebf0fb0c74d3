machine:
  switches: {s_drop1: {number: "20"}, s_drop2: {number: "21"}, s_spin: {number: "22"}}
  coils: {c_reset: {number: "20", default_pulse_ms: 20}}
  drop_targets: {one: {switch: s_drop1}, two: {switch: s_drop2}}
  drop_target_banks: {pair: {drop_targets: "one, two", reset_coil: c_reset, reset_on_complete: 300ms}}
  spinners: {vane: {switch: s_spin, active_ms: 1500}}
base:
  mode: {start_events: ball_starting, priority: 100}
  variable_player:
    drop_target_one_down: {score: 1}
    drop_target_two_down: {score: 20}
    drop_target_bank_pair_down: {score: 300, banks: 1}
    spinner_vane_hit: {score: 4000}
    spinner_vane_inactive: {rests: 1}

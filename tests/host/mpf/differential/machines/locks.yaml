machine:
  switches: {s_lock1: {number: "20"}, s_lock2: {number: "21"}, s_hole: {number: "22"}}
  coils: {c_lock: {number: "20", default_pulse_ms: 20}, c_hole: {number: "21", default_pulse_ms: 20}}
  ball_devices:
    lock: {ball_switches: "s_lock1, s_lock2", eject_coil: c_lock, eject_timeouts: 1s}
    hole: {ball_switches: s_hole, eject_coil: c_hole, eject_timeouts: 1s}
base:
  mode: {start_events: ball_starting, priority: 100}
  multiball_locks:
    cage: {balls_to_lock: 2, lock_devices: lock, reset_count_for_current_player_events: multiball_escape_started}
  multiballs:
    escape: {ball_count: 3, shoot_again: 0, ball_locks: lock, start_events: multiball_lock_cage_full}
  ball_holds:
    pause: {balls_to_hold: 1, hold_devices: hole, release_one_events: go_on}
  event_player:
    ball_hold_pause_held_ball: go_on|1s
  variable_player:
    multiball_lock_cage_locked_ball: {score: 1000 * total_balls_locked}
    multiball_escape_started: {score: 50000}
    ball_hold_pause_held_ball: {score: 10}
    s_a_active: {score: 1}

machine:
  switches: {s_lock: {number: "20"}}
  coils: {c_lock: {number: "20", default_pulse_ms: 20}}
  ball_devices: {lock: {ball_switches: s_lock, eject_coil: c_lock, eject_timeouts: 1s}}
base:
  mode: {start_events: ball_starting, priority: 100}
  counters:
    ready: {count_events: s_a_active, count_complete_value: 4}
  multiballs:
    storm: {ball_count: 2, shoot_again: 0, start_events: logicblock_ready_complete}
  variable_player:
    multiball_storm_started: {score: 1000}
    multiball_storm_ended: {score: 20000}
    balldevice_lock_ball_entered: {score: 300}
    s_b_active: {score: game.balls_in_play}

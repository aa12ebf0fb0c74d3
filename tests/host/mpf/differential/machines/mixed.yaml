# Several things at once. It is also played on the chip.
machine:
  coils: {c_chime: {number: "20", default_pulse_ms: 10}}
  score_queues: {score: {chimes: "c_chime, None", delay: 50ms}}
  shows:
    award: [{duration: 2s, variables: {score: 100}}]
base:
  mode: {start_events: ball_starting, priority: 100}
  ball_saves:
    outlane: {enable_events: ball_started, early_ball_save_events: s_b_active, active_time: 6s, auto_launch: true}
  score_queue_player: {s_a_active: {score: 21}}
  show_player: {s_a_active: {award: {loops: 0, sync_ms: 100}}}
  variable_player:
    balldevice_lane_ball_enter: {score: 1000}
    balldevice_playfield_ball_enter: {score: 10000}
    balldevice_trough_ejecting_ball: {score: 100000}

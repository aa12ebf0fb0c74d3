base:
  mode: {start_events: ball_starting, priority: 100}
  ball_saves:
    outlane: {enable_events: ball_started, early_ball_save_events: s_a_active, active_time: 12s, auto_launch: true}
  variable_player:
    ball_save_outlane_saving_ball: {score: 1000}
    s_lane_inactive: {score: 1}

base:
  mode: {start_events: ball_starting, priority: 100}
  queue_relay_player:
    ball_ending{current_player.gems > 1}: {post: count_up, wait_for: counted}
  variable_player:
    s_a_active: {score: 1, gems: 1}
    count_up: {score: 100 * current_player.gems}
    mode_pause_stopped: {score: 5000}
outside:
  mode: {start_events: game_started, stop_events: game_ended, game_mode: false, stop_on_ball_end: false}
  event_player:
    count_up: counted|3s
    resting: rested|300ms
  queue_relay_player:
    mode_pause_stopping: {post: resting, wait_for: rested}
pause:
  mode: {start_events: s_b_active, stop_events: s_c_active, priority: 200}
  variable_player:
    s_d_active: {score: 70000}

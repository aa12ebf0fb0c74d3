base:
  mode: {start_events: ball_starting, priority: 100}
  achievements:
    north: {start_enabled: true, complete_events: s_c_active, stop_events: s_d_active}
    south: {enable_events: s_e_active, start_events: s_f_active, complete_events: s_c_active}
  achievement_groups:
    compass:
      achievements: north, south
      enable_events: mode_base_started
      rotate_right_events: s_a_active
      start_selected_events: s_b_active
      disable_random: true
      events_when_all_completed: all_done
  variable_player:
    achievement_north_state_started: {score: 10}
    achievement_north_state_completed: {score: 200}
    achievement_south_state_started: {score: 3000}
    achievement_south_state_completed: {score: 40000}
    all_done: {score: 500000}

base:
  mode: {start_events: ball_starting, priority: 100}
  ball_saves:
    earned: {enable_events: s_a_active, disable_events: s_b_active, active_time: 6s, auto_launch: true}
  extra_balls:
    again: {award_events: logicblock_many_complete}
  counters:
    many: {count_events: s_c_active, count_complete_value: 4}
  variable_player:
    ball_save_earned_saving_ball: {score: 1000, saves: 1}
    ball_save_earned_disabled: {score: 10}
    extra_ball_again_awarded: {score: 50000}
    s_d_active: {score: 1}

machine:
  player_vars:
    level: {initial_value: 2}
    rank: {initial_value: cadet, value_type: str}
base:
  mode: {start_events: ball_starting, priority: 100}
  variable_player:
    s_a_active: {score: 10, gems: 1}
    s_b_active: {score: 100 * current_player.level}
    s_c_active{current_player.gems > 2}: {score: 1000, gems: {int: 0, action: set}, level: 1}
    s_d_inactive: {score: 3, spins: {int: 1, action: add_machine}}
    sw_pair: {score: 7 + current_player.ball}
    player_level{value == 4}: {rank: {string: captain, action: set}}
    player_gems: {moved: change}
    ball_started: {score: 5}
double:
  mode: {start_events: s_e_active, stop_events: s_f_active, priority: 200}
  variable_player:
    s_a_active: {score: {int: 20, block: true}}
    s_b_active: {score: 1}
    mode_double_started: {doubles: 1}

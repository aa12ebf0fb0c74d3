machine:
  switches: {s_bob: {number: "20", tags: tilt_warning}}
base:
  mode: {start_events: ball_starting, priority: 100}
  variable_player:
    s_a_active: {score: 1, ramps: 1}
    s_b_active: {loops: 1}
    s_c_active{current_player.bonus_multiplier < 3}: {bonus_multiplier: 1}
tilt:
  tilt: {warnings_to_tilt: 4}
bonus:
  mode_settings:
    display_delay_ms: 500
    bonus_entries:
      - {entry: ramps, score: 100, player_score_entry: ramps, reset_player_score_entry: true}
      - {entry: loops, score: 1000 * current_player.loops}

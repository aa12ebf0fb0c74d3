# As it was written before MPF 0.80, with an event for each item and for the total.
base:
  mode: {start_events: ball_starting, priority: 100}
  variable_player:
    s_a_active: {ramps: 1}
    s_c_active{current_player.bonus_multiplier < 3}: {bonus_multiplier: 1}
bonus:
  mode_settings:
    display_delay_ms: 500
    end_bonus_event: counted
    bonus_entries: [{event: bonus_ramps, score: 100, player_score_entry: ramps}]
  event_player: {bonus_total: counted|1s}
  variable_player:
    bonus_ramps: {seen: hits}
    bonus_multiplier: {times: multiplier}

base:
  mode: {start_events: ball_starting, priority: 100}
  combo_switches:
    quick: {switches_1: s_a, switches_2: s_b, max_offset_time: 700ms}
    slow: {switches_1: s_c, switches_2: s_d, max_offset_time: 700ms, release_time: 1200ms}
  shot_profiles:
    unnamed: {loop: true, states: [{name: None}, {name: lit}]}
  shots: {odd: {switch: s_e, profile: unnamed}}
  shot_groups: {odds: {shots: odd}}
  variable_player:
    odds_complete: {rounds: 1}
    quick_switches_1: {score: 1}
    quick_switches_2: {score: 20}
    slow_both: {score: 300, last: {int: triggering_group, action: set}}
    slow_one: {score: 4000}
    slow_inactive: {rests: 1}
    slow_switches_1: {lone: 1}
    odd_None_hit: {score: 50000}

machine:
  shot_profiles:
    steps:
      loop: true
      states:
        - {name: dark, show: "off"}
        - {name: lit, show: "on"}
        - {name: blinking, show: flash}
base:
  mode: {start_events: ball_starting, priority: 100}
  shots:
    left: {switch: s_a, show_tokens: {light: l_a}}
    middle: {switch: s_b, show_tokens: {light: l_b}}
    right: {switch: s_c, show_tokens: {light: l_c}}
    ramp: {switch: s_d, profile: steps, show_tokens: {light: l_d}, disable_events: s_f_active, enable_events: s_a_active}
  shot_groups:
    top: {shots: "left, middle, right", rotate_right_events: s_e_active, reset_events: {top_lit_complete: 1s}}
  sequence_shots:
    orbit: {switch_sequence: "s_e, s_f", sequence_timeout: 2s}
  variable_player:
    top_unlit_hit: {score: 100}
    top_lit_hit: {score: 1}
    top_lit_complete: {score: 5000, tops: 1}
    ramp_steps_lit_hit: {score: 20}
    ramp_blinking_hit: {score: 300}
    orbit_hit: {score: 70000}
turner:
  mode: {start_events: s_d_active, priority: 200}
  shot_groups:
    borrowed: {shots: "left, middle, right", rotate_events: s_f_active, reset_events: mode_turner_started|1}

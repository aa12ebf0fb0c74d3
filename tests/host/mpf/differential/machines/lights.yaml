base:
  mode: {start_events: ball_starting, priority: 100}
  shows:
    paint:
      - {duration: -1, lights: {(which): (colour)}}
    wink:
      - {duration: 1s, lights: {l_d: white}}
      - {duration: 1s, lights: {l_d: blue}, events: winked}
  light_player:
    s_a_active: {l_a: red}
    s_b_active: {row: 00ff80}
    s_c_active: {l_a: "off", l_b: stop}
  show_player:
    s_d_active: {wink: {loops: 0, speed: 2}}
    s_c_active: {paint: {key: spot, priority: 5, show_tokens: {which: l_c, colour: yellow}}}
    s_a_active: {spot: stop}
  variable_player:
    winked: {score: 10}
over:
  mode: {start_events: s_e_active, stop_events: s_f_active, priority: 200}
  light_player:
    mode_over_started: {l_b: purple}
  show_player:
    mode_over_started: {"on": {show_tokens: {light: l_c}}}

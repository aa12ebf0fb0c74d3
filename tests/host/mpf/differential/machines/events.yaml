base:
  mode: {start_events: ball_starting, priority: 100}
  event_player:
    s_a_active: [first, second]
    first: inner
    s_b_active: late|2s
    s_c_active: {prize: {worth: {value: 40, type: int}}}
    s_d_active{not mode.side.active}: open_side
    s_e_active: ["odd{current_player.order % 2 == 1}", close_side]
  variable_player:  # the value of `order` shows in which order the events were heard
    first: {order: {int: (current_player.order * 3 + 1) % 1000, action: set}}
    second: {order: {int: (current_player.order * 5 + 2) % 1000, action: set}}
    inner: {order: {int: (current_player.order * 7 + 3) % 1000, action: set}}
    late: {score: current_player.order}
    prize: {score: worth}
    odd: {score: 9}
    mode_side_stopped: {score: 300}
side:
  mode: {start_events: open_side, stop_events: close_side, priority: 200, restart_on_next_ball: true}
  variable_player:
    mode_side_started: {score: 2000}
    s_f_active: {score: 11}
whole_game:
  mode: {start_events: s_f_active, priority: 50, stop_on_ball_end: false, game_mode: false, stop_events: game_ended}
  event_player:
    ball_will_end: odd
    s_b_active: odd

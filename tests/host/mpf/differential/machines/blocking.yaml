base:
  mode: {start_events: ball_starting, priority: 100}
  counters:
    low: {count_events: "s_a_active, s_b_active, s_c_active"}
    late: {count_events: {s_a_active: 200ms}}
  shots: {lamp: {switches: "s_a, s_b, s_d"}}
  variable_player:
    logicblock_low_hit: {score: 1}
    logicblock_late_hit: {score: 20}
    lamp_hit: {score: 300}
    s_a_active: {heard: 1}
middle:
  mode: {start_events: ball_starting, priority: 200}
  counters: {mid: {count_events: "s_a_active, s_c_active"}}
  variable_player: {logicblock_mid_hit: {score: 4000}}
top:
  mode: {start_events: s_e_active, stop_events: s_f_active, priority: 300}
  blocking:
    s_a_active: {all: true}
    s_b_active: {shot: true}
    s_c_active: {counter: 150}
    s_d_active{current_player.heard > 1}: {all: true}

machine:
  coils: {c_hundreds: {number: "20", default_pulse_ms: 10}, c_tens: {number: "21", default_pulse_ms: 10}}
  score_queues: {score: {chimes: "None, c_hundreds, c_tens, None", delay: 190ms}}
base:
  mode: {start_events: ball_starting, priority: 100}
  score_queue_player:
    s_a_active: {score: 10}
    s_b_active: {score: 520}
    s_c_active: {score: 3003}
    s_d_active: {"score{current_player.score > 3000}": 100 * current_player.ball}
    ball_will_end: {score: 900}

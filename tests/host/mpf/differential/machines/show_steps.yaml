machine:
  shows:
    award:
      - {duration: 700ms, variables: {score: 1, steps: 1}}
      - {duration: 700ms, events: ["rich{current_player.steps > 2}", always]}
      - {duration: 700ms, events: {paid: {amount: 4000}}, variables: {"score{current_player.ball == 2}": 50000}}
    beat:
      - {duration: 300ms}  # MPF's race decides whether a show that is replaced as it waits plays its first step
      - {duration: 900ms, events: on_the_beat}
      - {duration: 900ms, events: on_the_beat}
base:
  mode: {start_events: ball_starting, priority: 100}
  show_player:
    s_a_active: {award: {loops: 0}}
    s_b_active: {beat: {loops: 0, sync_ms: 2000}}
  variable_player:
    rich: {score: 20}
    always: {score: 300}
    paid: {score: amount}
    on_the_beat: {beats: 1}

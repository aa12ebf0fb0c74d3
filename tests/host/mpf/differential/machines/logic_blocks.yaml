base:
  mode: {start_events: ball_starting, priority: 100}
  counters:
    up: {count_events: s_a_active, count_complete_value: 3, disable_on_complete: false, persist_state: true}
    down:
      {count_events: s_b_active, starting_count: 4, count_complete_value: 0, direction: down, restart_events: s_f_active}
    slow: {count_events: s_c_active, multiple_hit_window: 2s, events_when_hit: slow_step}
  accruals:
    any_order: {events: [s_c_active, s_d_active, s_e_active], disable_on_complete: false, events_when_complete: all_in}
  sequences:
    in_order: {events: [s_a_active, s_b_active], disable_on_complete: false}
  state_machines:
    door:
      states: {start: {label: Shut}, open: {events_when_started: door_opened}}
      transitions:
        - {source: start, target: open, events: s_d_active}
        - {source: open, target: start, events: s_e_active}
  variable_player:
    logicblock_up_hit: {score: 10 * count}
    logicblock_up_complete: {score: 1000}
    logicblock_down_complete: {score: 20000}
    slow_step: {slow_steps: 1}
    all_in: {score: 500 + device.counters.up.value}
    logicblock_in_order_complete: {score: 3}
    door_opened: {doors: 1}

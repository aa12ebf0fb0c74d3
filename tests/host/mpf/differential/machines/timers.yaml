base:
  mode: {start_events: ball_starting, priority: 100}
  variable_player:
    timer_hurry_complete: {score: 1}
hurry:
  mode: {start_events: s_a_active, stop_events: timer_hurry_complete, priority: 200}
  timers:
    hurry:
      start_value: 6
      end_value: 0
      direction: down
      start_running: true
      control_events:
        - {event: s_b_active, action: add, value: 1}
        - {event: s_c_active, action: pause, value: 2}
        - {event: s_d_active, action: jump, value: 2}
    climb:
      end_value: 4
      tick_interval: 500ms
      control_events:
        - {event: s_e_active, action: restart}
        - {event: s_f_active, action: stop}
  variable_player:
    s_f_active: {score: 1000 * device.timers.hurry.ticks}
    timer_climb_tick: {score: 10 * ticks}
    timer_climb_complete: {climbs: 1}

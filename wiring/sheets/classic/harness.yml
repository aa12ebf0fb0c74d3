%YAML 1.1
---
metadata: {title: Solar Sail}
connectors:
  matrix, SWITCH ROWS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8]
    pinlabels: [row 0, row 1, row 2, row 3, row 4, row 5, row 6, row 7]
    show_pincount: false
  matrix, SWITCH COLUMNS:
    pins: [1, 2, 3, 4, 5]
    pinlabels: [column 0, column 1, column 2, column 3, column 4]
    show_pincount: false
  switch outhole:
    pinlabels: [row, diode band]
    show_pincount: false
  switch start_button:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_coin:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_coin:
    pinlabels: [row, diode band]
    show_pincount: false
  switch tilt_bob:
    pinlabels: [row, diode band]
    show_pincount: false
  switch slam_switch:
    pinlabels: [row, diode band]
    show_pincount: false
  switch self_test:
    pinlabels: [row, diode band]
    show_pincount: false
  switch drop_1:
    pinlabels: [row, diode band]
    show_pincount: false
  switch drop_2:
    pinlabels: [row, diode band]
    show_pincount: false
  switch drop_3:
    pinlabels: [row, diode band]
    show_pincount: false
  switch drop_4:
    pinlabels: [row, diode band]
    show_pincount: false
  switch drop_5:
    pinlabels: [row, diode band]
    show_pincount: false
  switch saucer_switch:
    pinlabels: [row, diode band]
    show_pincount: false
  switch spinner_switch:
    pinlabels: [row, diode band]
    show_pincount: false
  switch lane_s:
    pinlabels: [row, diode band]
    show_pincount: false
  switch lane_a:
    pinlabels: [row, diode band]
    show_pincount: false
  switch lane_i:
    pinlabels: [row, diode band]
    show_pincount: false
  switch lane_l:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_outlane:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_inlane:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_inlane:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_outlane:
    pinlabels: [row, diode band]
    show_pincount: false
  switch target_1:
    pinlabels: [row, diode band]
    show_pincount: false
  switch target_2:
    pinlabels: [row, diode band]
    show_pincount: false
  switch target_3:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_star:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_star:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_rubber:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_rubber:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_sling:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_sling:
    pinlabels: [row, diode band]
    show_pincount: false
  switch top_bumper:
    pinlabels: [row, diode band]
    show_pincount: false
  switch left_bumper:
    pinlabels: [row, diode band]
    show_pincount: false
  switch right_bumper:
    pinlabels: [row, diode band]
    show_pincount: false
  driver 1, COILS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, output 6, output 7, 48V]
    show_pincount: false
  coil left_sling_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil right_sling_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil top_pop:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil left_pop:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil right_pop:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil drop_reset:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms
  coil saucer_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil outhole_kick:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  driver 2, COILS:
    pins: [1, 2, 3, 4, 5, 6, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, 48V]
    show_pincount: false
  coil knocker:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil high_chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 10 ms
  coil middle_chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 10 ms
  coil low_chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 10 ms
  coil flipper_relay:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: flipper relay; 10 ms, hold 100%
  coil coin_lockout:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: coin lockout; 10 ms, hold 100%
  lamp 1, LAMPS A:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 0, lamp 1, lamp 2, lamp 3, lamp 4, lamp 5, lamp 6, lamp 7, V+]
    show_pincount: false
  lamp bonus_1:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_2:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_3:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_4:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_5:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_6:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_7:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_8:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp 1, LAMPS B:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 8, lamp 9, lamp 10, lamp 11, lamp 12, lamp 13, lamp 14, lamp 15, V+]
    show_pincount: false
  lamp bonus_9:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_10:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bonus_10_more:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp times_2:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp times_3:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp times_5:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp shoot_again:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp s_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp 1, LAMPS C:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 16, lamp 17, lamp 18, lamp 19, lamp 20, lamp 21, lamp 22, lamp 23, V+]
    show_pincount: false
  lamp a_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp i_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp l_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp solar_1:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp solar_2:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp solar_3:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp solar_4:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp solar_5:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp 1, LAMPS D:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 24, lamp 25, lamp 26, lamp 27, lamp 28, lamp 29, lamp 30, lamp 31, V+]
    show_pincount: false
  lamp bank_10k:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bank_extra_ball:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp bank_special:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp dock_1:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp dock_2:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp dock_3:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp dock_4:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp planet_1:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp 2, LAMPS A:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 0, lamp 1, lamp 2, lamp 3, lamp 4, lamp 5, lamp 6, lamp 7, V+]
    show_pincount: false
  lamp planet_2:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp planet_3:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp vane_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp top_pop_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp left_pop_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp right_pop_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp left_star_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp right_star_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp 2, LAMPS B:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 8, lamp 9, lamp 10, lamp 11, lamp 12, lamp 13, lamp 14, lamp 15, V+]
    show_pincount: false
  lamp left_in_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp right_in_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp left_out_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp right_out_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp player_1_up:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp player_2_up:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp player_3_up:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp player_4_up:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp 2, LAMPS C:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [lamp 16, lamp 17, lamp 18, lamp 19, lamp 20, lamp 21, lamp 22, lamp 23, V+]
    show_pincount: false
  lamp ball_in_play:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp match_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp tilt_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp game_over_lamp:
    pinlabels: [driver, supply]
    show_pincount: false
  lamp gi_top_left:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp gi_top_right:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp gi_upper_left:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp gi_upper_right:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp 2, LAMPS D:
    pins: [1, 2, 3, 4, 9]
    pinlabels: [lamp 24, lamp 25, lamp 26, lamp 27, V+]
    show_pincount: false
  lamp gi_left:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp gi_right:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp gi_lower_left:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  lamp gi_lower_right:
    pinlabels: [driver, supply]
    show_pincount: false
    notes: general illumination
  Relay flipper_relay:
    pinlabels: [COM]
    show_pincount: false
    notes: Its contact's NO terminal feeds the flipper coils, which keep their own diodes and EOS switches.
  main, LEFT FLIPPER:
    pins: [2]
    pinlabels: [48V]
    show_pincount: false
  Flipper buttons:
    pinlabels: [return]
    show_pincount: false
    notes: They and the EOS switches carry coil power. Never wire one to a switch's connector.
  supply, FLIPPER RETURN:
    pins: [1]
    pinlabels: [GND]
    show_pincount: false
  Segment displays:
    pinlabels: [GND, 5V, SDA, SCL]
    show_pincount: false
    notes: They share one lead. Set the address of score_1 to 0x70, score_2 to 0x71, score_3 to 0x72, score_4 to 0x73, credits to 0x74.
  main, DISPLAY:
    pins: [1, 2, 3, 4]
    pinlabels: [GND, 5V, SDA, SCL]
    show_pincount: false
cables:
  Wires to switch column 0:
    category: bundle
    colors: [WHBN, WHRD, WHOG, WHYE, WHGN, WHBU, WHVT, '']
    wirelabels: [white-brown, white-red, white-orange, white-yellow, white-green, white-blue, white-violet, common]
  Wires to switch column 1:
    category: bundle
    colors: [GNBN, GNRD, GNOG, GNYE, GNBU, GNVT, GNGY, '']
    wirelabels: [green-brown, green-red, green-orange, green-yellow, green-blue, green-violet, green-grey, common]
  Wires to switch column 2:
    category: bundle
    colors: [YEBN, YERD, YEOG, YEGN, YEBU, YEVT, YEGY, YEBK, '']
    wirelabels: [yellow-brown, yellow-red, yellow-orange, yellow-green, yellow-blue, yellow-violet, yellow-grey, yellow-black, common]
  Wires to switch column 3:
    category: bundle
    colors: [OGBN, OGRD, OGYE, OGGN, OGBU, OGVT, OGGY, '']
    wirelabels: [orange-brown, orange-red, orange-yellow, orange-green, orange-blue, orange-violet, orange-grey, common]
  Wires to switch column 4:
    category: bundle
    colors: [GYBN, GYRD, GYOG, GYYE, GYGN, '']
    wirelabels: [grey-brown, grey-red, grey-orange, grey-yellow, grey-green, common]
  Wires to the coil group of driver 1, COILS:
    category: bundle
    colors: [VTBN, VTRD, VTOG, VTYE, VTGN, VTBU, VTGY, VTBK, '']
    wirelabels: [violet-brown, violet-red, violet-orange, violet-yellow, violet-green, violet-blue, violet-grey, violet-black, common]
  Wires to the coil group of driver 2, COILS:
    category: bundle
    colors: [BNRD, BNOG, BNYE, BNGN, BNBU, BNVT, '']
    wirelabels: [brown-red, brown-orange, brown-yellow, brown-green, brown-blue, brown-violet, common]
  Wires to the lamp group of lamp 1, LAMPS A:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 1, LAMPS B:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 1, LAMPS C:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 1, LAMPS D:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 2, LAMPS A:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 2, LAMPS B:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 2, LAMPS C:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to the lamp group of lamp 2, LAMPS D:
    category: bundle
    colors: ['', '', '', '', '']
    wirelabels: ['', '', '', '', common]
  Wires to Relay flipper_relay:
    category: bundle
    colors: ['']
    wirelabels: [COM]
  Wires to Flipper buttons:
    category: bundle
    colors: ['']
    wirelabels: [return]
  Wires to Segment displays:
    category: bundle
    colors: ['', '', '', '']
    wirelabels: [GND, 5V, SDA, SCL]
connections:
- - {'matrix, SWITCH ROWS': 1}
  - {Wires to switch column 0: 1}
  - {switch outhole: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch outhole: 2}
- - {'matrix, SWITCH ROWS': 2}
  - {Wires to switch column 0: 2}
  - {switch start_button: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch start_button: 2}
- - {'matrix, SWITCH ROWS': 3}
  - {Wires to switch column 0: 3}
  - {switch left_coin: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch left_coin: 2}
- - {'matrix, SWITCH ROWS': 4}
  - {Wires to switch column 0: 4}
  - {switch right_coin: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch right_coin: 2}
- - {'matrix, SWITCH ROWS': 5}
  - {Wires to switch column 0: 5}
  - {switch tilt_bob: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch tilt_bob: 2}
- - {'matrix, SWITCH ROWS': 6}
  - {Wires to switch column 0: 6}
  - {switch slam_switch: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch slam_switch: 2}
- - {'matrix, SWITCH ROWS': 7}
  - {Wires to switch column 0: 7}
  - {switch self_test: 1}
- - {'matrix, SWITCH COLUMNS': 1}
  - {Wires to switch column 0: 8}
  - {switch self_test: 2}
- - {'matrix, SWITCH ROWS': 1}
  - {Wires to switch column 1: 1}
  - {switch drop_1: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch drop_1: 2}
- - {'matrix, SWITCH ROWS': 2}
  - {Wires to switch column 1: 2}
  - {switch drop_2: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch drop_2: 2}
- - {'matrix, SWITCH ROWS': 3}
  - {Wires to switch column 1: 3}
  - {switch drop_3: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch drop_3: 2}
- - {'matrix, SWITCH ROWS': 4}
  - {Wires to switch column 1: 4}
  - {switch drop_4: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch drop_4: 2}
- - {'matrix, SWITCH ROWS': 5}
  - {Wires to switch column 1: 5}
  - {switch drop_5: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch drop_5: 2}
- - {'matrix, SWITCH ROWS': 6}
  - {Wires to switch column 1: 6}
  - {switch saucer_switch: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch saucer_switch: 2}
- - {'matrix, SWITCH ROWS': 7}
  - {Wires to switch column 1: 7}
  - {switch spinner_switch: 1}
- - {'matrix, SWITCH COLUMNS': 2}
  - {Wires to switch column 1: 8}
  - {switch spinner_switch: 2}
- - {'matrix, SWITCH ROWS': 1}
  - {Wires to switch column 2: 1}
  - {switch lane_s: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch lane_s: 2}
- - {'matrix, SWITCH ROWS': 2}
  - {Wires to switch column 2: 2}
  - {switch lane_a: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch lane_a: 2}
- - {'matrix, SWITCH ROWS': 3}
  - {Wires to switch column 2: 3}
  - {switch lane_i: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch lane_i: 2}
- - {'matrix, SWITCH ROWS': 4}
  - {Wires to switch column 2: 4}
  - {switch lane_l: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch lane_l: 2}
- - {'matrix, SWITCH ROWS': 5}
  - {Wires to switch column 2: 5}
  - {switch left_outlane: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch left_outlane: 2}
- - {'matrix, SWITCH ROWS': 6}
  - {Wires to switch column 2: 6}
  - {switch left_inlane: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch left_inlane: 2}
- - {'matrix, SWITCH ROWS': 7}
  - {Wires to switch column 2: 7}
  - {switch right_inlane: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch right_inlane: 2}
- - {'matrix, SWITCH ROWS': 8}
  - {Wires to switch column 2: 8}
  - {switch right_outlane: 1}
- - {'matrix, SWITCH COLUMNS': 3}
  - {Wires to switch column 2: 9}
  - {switch right_outlane: 2}
- - {'matrix, SWITCH ROWS': 1}
  - {Wires to switch column 3: 1}
  - {switch target_1: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch target_1: 2}
- - {'matrix, SWITCH ROWS': 2}
  - {Wires to switch column 3: 2}
  - {switch target_2: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch target_2: 2}
- - {'matrix, SWITCH ROWS': 3}
  - {Wires to switch column 3: 3}
  - {switch target_3: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch target_3: 2}
- - {'matrix, SWITCH ROWS': 4}
  - {Wires to switch column 3: 4}
  - {switch left_star: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch left_star: 2}
- - {'matrix, SWITCH ROWS': 5}
  - {Wires to switch column 3: 5}
  - {switch right_star: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch right_star: 2}
- - {'matrix, SWITCH ROWS': 6}
  - {Wires to switch column 3: 6}
  - {switch left_rubber: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch left_rubber: 2}
- - {'matrix, SWITCH ROWS': 7}
  - {Wires to switch column 3: 7}
  - {switch right_rubber: 1}
- - {'matrix, SWITCH COLUMNS': 4}
  - {Wires to switch column 3: 8}
  - {switch right_rubber: 2}
- - {'matrix, SWITCH ROWS': 1}
  - {Wires to switch column 4: 1}
  - {switch left_sling: 1}
- - {'matrix, SWITCH COLUMNS': 5}
  - {Wires to switch column 4: 6}
  - {switch left_sling: 2}
- - {'matrix, SWITCH ROWS': 2}
  - {Wires to switch column 4: 2}
  - {switch right_sling: 1}
- - {'matrix, SWITCH COLUMNS': 5}
  - {Wires to switch column 4: 6}
  - {switch right_sling: 2}
- - {'matrix, SWITCH ROWS': 3}
  - {Wires to switch column 4: 3}
  - {switch top_bumper: 1}
- - {'matrix, SWITCH COLUMNS': 5}
  - {Wires to switch column 4: 6}
  - {switch top_bumper: 2}
- - {'matrix, SWITCH ROWS': 4}
  - {Wires to switch column 4: 4}
  - {switch left_bumper: 1}
- - {'matrix, SWITCH COLUMNS': 5}
  - {Wires to switch column 4: 6}
  - {switch left_bumper: 2}
- - {'matrix, SWITCH ROWS': 5}
  - {Wires to switch column 4: 5}
  - {switch right_bumper: 1}
- - {'matrix, SWITCH COLUMNS': 5}
  - {Wires to switch column 4: 6}
  - {switch right_bumper: 2}
- - {'driver 1, COILS': 1}
  - {'Wires to the coil group of driver 1, COILS': 1}
  - {coil left_sling_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil left_sling_coil: 2}
- - {'driver 1, COILS': 2}
  - {'Wires to the coil group of driver 1, COILS': 2}
  - {coil right_sling_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil right_sling_coil: 2}
- - {'driver 1, COILS': 3}
  - {'Wires to the coil group of driver 1, COILS': 3}
  - {coil top_pop: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil top_pop: 2}
- - {'driver 1, COILS': 4}
  - {'Wires to the coil group of driver 1, COILS': 4}
  - {coil left_pop: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil left_pop: 2}
- - {'driver 1, COILS': 5}
  - {'Wires to the coil group of driver 1, COILS': 5}
  - {coil right_pop: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil right_pop: 2}
- - {'driver 1, COILS': 6}
  - {'Wires to the coil group of driver 1, COILS': 6}
  - {coil drop_reset: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil drop_reset: 2}
- - {'driver 1, COILS': 7}
  - {'Wires to the coil group of driver 1, COILS': 7}
  - {coil saucer_eject: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil saucer_eject: 2}
- - {'driver 1, COILS': 8}
  - {'Wires to the coil group of driver 1, COILS': 8}
  - {coil outhole_kick: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil outhole_kick: 2}
- - {'driver 2, COILS': 1}
  - {'Wires to the coil group of driver 2, COILS': 1}
  - {coil knocker: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil knocker: 2}
- - {'driver 2, COILS': 2}
  - {'Wires to the coil group of driver 2, COILS': 2}
  - {coil high_chime: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil high_chime: 2}
- - {'driver 2, COILS': 3}
  - {'Wires to the coil group of driver 2, COILS': 3}
  - {coil middle_chime: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil middle_chime: 2}
- - {'driver 2, COILS': 4}
  - {'Wires to the coil group of driver 2, COILS': 4}
  - {coil low_chime: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil low_chime: 2}
- - {'driver 2, COILS': 5}
  - {'Wires to the coil group of driver 2, COILS': 5}
  - {coil flipper_relay: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil flipper_relay: 2}
- - {'driver 2, COILS': 6}
  - {'Wires to the coil group of driver 2, COILS': 6}
  - {coil coin_lockout: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil coin_lockout: 2}
- - {'lamp 1, LAMPS A': 1}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 1}
  - {lamp bonus_1: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_1: 2}
- - {'lamp 1, LAMPS A': 2}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 2}
  - {lamp bonus_2: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_2: 2}
- - {'lamp 1, LAMPS A': 3}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 3}
  - {lamp bonus_3: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_3: 2}
- - {'lamp 1, LAMPS A': 4}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 4}
  - {lamp bonus_4: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_4: 2}
- - {'lamp 1, LAMPS A': 5}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 5}
  - {lamp bonus_5: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_5: 2}
- - {'lamp 1, LAMPS A': 6}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 6}
  - {lamp bonus_6: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_6: 2}
- - {'lamp 1, LAMPS A': 7}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 7}
  - {lamp bonus_7: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_7: 2}
- - {'lamp 1, LAMPS A': 8}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 8}
  - {lamp bonus_8: 1}
- - {'lamp 1, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS A': 9}
  - {lamp bonus_8: 2}
- - {'lamp 1, LAMPS B': 1}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 1}
  - {lamp bonus_9: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp bonus_9: 2}
- - {'lamp 1, LAMPS B': 2}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 2}
  - {lamp bonus_10: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp bonus_10: 2}
- - {'lamp 1, LAMPS B': 3}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 3}
  - {lamp bonus_10_more: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp bonus_10_more: 2}
- - {'lamp 1, LAMPS B': 4}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 4}
  - {lamp times_2: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp times_2: 2}
- - {'lamp 1, LAMPS B': 5}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 5}
  - {lamp times_3: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp times_3: 2}
- - {'lamp 1, LAMPS B': 6}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 6}
  - {lamp times_5: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp times_5: 2}
- - {'lamp 1, LAMPS B': 7}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 7}
  - {lamp shoot_again: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp shoot_again: 2}
- - {'lamp 1, LAMPS B': 8}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 8}
  - {lamp s_lamp: 1}
- - {'lamp 1, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS B': 9}
  - {lamp s_lamp: 2}
- - {'lamp 1, LAMPS C': 1}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 1}
  - {lamp a_lamp: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp a_lamp: 2}
- - {'lamp 1, LAMPS C': 2}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 2}
  - {lamp i_lamp: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp i_lamp: 2}
- - {'lamp 1, LAMPS C': 3}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 3}
  - {lamp l_lamp: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp l_lamp: 2}
- - {'lamp 1, LAMPS C': 4}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 4}
  - {lamp solar_1: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp solar_1: 2}
- - {'lamp 1, LAMPS C': 5}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 5}
  - {lamp solar_2: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp solar_2: 2}
- - {'lamp 1, LAMPS C': 6}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 6}
  - {lamp solar_3: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp solar_3: 2}
- - {'lamp 1, LAMPS C': 7}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 7}
  - {lamp solar_4: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp solar_4: 2}
- - {'lamp 1, LAMPS C': 8}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 8}
  - {lamp solar_5: 1}
- - {'lamp 1, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS C': 9}
  - {lamp solar_5: 2}
- - {'lamp 1, LAMPS D': 1}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 1}
  - {lamp bank_10k: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp bank_10k: 2}
- - {'lamp 1, LAMPS D': 2}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 2}
  - {lamp bank_extra_ball: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp bank_extra_ball: 2}
- - {'lamp 1, LAMPS D': 3}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 3}
  - {lamp bank_special: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp bank_special: 2}
- - {'lamp 1, LAMPS D': 4}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 4}
  - {lamp dock_1: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp dock_1: 2}
- - {'lamp 1, LAMPS D': 5}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 5}
  - {lamp dock_2: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp dock_2: 2}
- - {'lamp 1, LAMPS D': 6}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 6}
  - {lamp dock_3: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp dock_3: 2}
- - {'lamp 1, LAMPS D': 7}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 7}
  - {lamp dock_4: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp dock_4: 2}
- - {'lamp 1, LAMPS D': 8}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 8}
  - {lamp planet_1: 1}
- - {'lamp 1, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 1, LAMPS D': 9}
  - {lamp planet_1: 2}
- - {'lamp 2, LAMPS A': 1}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 1}
  - {lamp planet_2: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp planet_2: 2}
- - {'lamp 2, LAMPS A': 2}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 2}
  - {lamp planet_3: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp planet_3: 2}
- - {'lamp 2, LAMPS A': 3}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 3}
  - {lamp vane_lamp: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp vane_lamp: 2}
- - {'lamp 2, LAMPS A': 4}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 4}
  - {lamp top_pop_lamp: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp top_pop_lamp: 2}
- - {'lamp 2, LAMPS A': 5}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 5}
  - {lamp left_pop_lamp: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp left_pop_lamp: 2}
- - {'lamp 2, LAMPS A': 6}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 6}
  - {lamp right_pop_lamp: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp right_pop_lamp: 2}
- - {'lamp 2, LAMPS A': 7}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 7}
  - {lamp left_star_lamp: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp left_star_lamp: 2}
- - {'lamp 2, LAMPS A': 8}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 8}
  - {lamp right_star_lamp: 1}
- - {'lamp 2, LAMPS A': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS A': 9}
  - {lamp right_star_lamp: 2}
- - {'lamp 2, LAMPS B': 1}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 1}
  - {lamp left_in_lamp: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp left_in_lamp: 2}
- - {'lamp 2, LAMPS B': 2}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 2}
  - {lamp right_in_lamp: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp right_in_lamp: 2}
- - {'lamp 2, LAMPS B': 3}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 3}
  - {lamp left_out_lamp: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp left_out_lamp: 2}
- - {'lamp 2, LAMPS B': 4}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 4}
  - {lamp right_out_lamp: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp right_out_lamp: 2}
- - {'lamp 2, LAMPS B': 5}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 5}
  - {lamp player_1_up: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp player_1_up: 2}
- - {'lamp 2, LAMPS B': 6}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 6}
  - {lamp player_2_up: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp player_2_up: 2}
- - {'lamp 2, LAMPS B': 7}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 7}
  - {lamp player_3_up: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp player_3_up: 2}
- - {'lamp 2, LAMPS B': 8}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 8}
  - {lamp player_4_up: 1}
- - {'lamp 2, LAMPS B': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS B': 9}
  - {lamp player_4_up: 2}
- - {'lamp 2, LAMPS C': 1}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 1}
  - {lamp ball_in_play: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp ball_in_play: 2}
- - {'lamp 2, LAMPS C': 2}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 2}
  - {lamp match_lamp: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp match_lamp: 2}
- - {'lamp 2, LAMPS C': 3}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 3}
  - {lamp tilt_lamp: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp tilt_lamp: 2}
- - {'lamp 2, LAMPS C': 4}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 4}
  - {lamp game_over_lamp: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp game_over_lamp: 2}
- - {'lamp 2, LAMPS C': 5}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 5}
  - {lamp gi_top_left: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp gi_top_left: 2}
- - {'lamp 2, LAMPS C': 6}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 6}
  - {lamp gi_top_right: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp gi_top_right: 2}
- - {'lamp 2, LAMPS C': 7}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 7}
  - {lamp gi_upper_left: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp gi_upper_left: 2}
- - {'lamp 2, LAMPS C': 8}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 8}
  - {lamp gi_upper_right: 1}
- - {'lamp 2, LAMPS C': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS C': 9}
  - {lamp gi_upper_right: 2}
- - {'lamp 2, LAMPS D': 1}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 1}
  - {lamp gi_left: 1}
- - {'lamp 2, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 5}
  - {lamp gi_left: 2}
- - {'lamp 2, LAMPS D': 2}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 2}
  - {lamp gi_right: 1}
- - {'lamp 2, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 5}
  - {lamp gi_right: 2}
- - {'lamp 2, LAMPS D': 3}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 3}
  - {lamp gi_lower_left: 1}
- - {'lamp 2, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 5}
  - {lamp gi_lower_left: 2}
- - {'lamp 2, LAMPS D': 4}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 4}
  - {lamp gi_lower_right: 1}
- - {'lamp 2, LAMPS D': 9}
  - {'Wires to the lamp group of lamp 2, LAMPS D': 5}
  - {lamp gi_lower_right: 2}
- - {'main, LEFT FLIPPER': 2}
  - {Wires to Relay flipper_relay: 1}
  - {Relay flipper_relay: 1}
- - {'supply, FLIPPER RETURN': 1}
  - {Wires to Flipper buttons: 1}
  - {Flipper buttons: 1}
- - {'main, DISPLAY': 1}
  - {Wires to Segment displays: 1}
  - {Segment displays: 1}
- - {'main, DISPLAY': 2}
  - {Wires to Segment displays: 2}
  - {Segment displays: 2}
- - {'main, DISPLAY': 3}
  - {Wires to Segment displays: 3}
  - {Segment displays: 3}
- - {'main, DISPLAY': 4}
  - {Wires to Segment displays: 4}
  - {Segment displays: 4}

%YAML 1.1
---
metadata: {title: Penny Regatta}
connectors:
  main, SWITCHES A:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 0, input 1, input 2, input 3, input 4, input 5, input 6, input 7, GND]
    show_pincount: false
  switch outhole:
    pinlabels: [input, ground]
    show_pincount: false
  switch start_button:
    pinlabels: [input, ground]
    show_pincount: false
  switch coin_slot:
    pinlabels: [input, ground]
    show_pincount: false
  switch tilt_bob:
    pinlabels: [input, ground]
    show_pincount: false
  switch slam_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch test_button:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_sling:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_sling:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES B:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 8, input 9, input 10, input 11, input 12, input 13, input 14, input 15, GND]
    show_pincount: false
  switch left_bumper:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_bumper:
    pinlabels: [input, ground]
    show_pincount: false
  switch saucer_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_1:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_2:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_3:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_4:
    pinlabels: [input, ground]
    show_pincount: false
  switch buoy_1:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES C:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 16, input 17, input 18, input 19, input 20, input 21, input 22, input 23, GND]
    show_pincount: false
  switch buoy_2:
    pinlabels: [input, ground]
    show_pincount: false
  switch buoy_3:
    pinlabels: [input, ground]
    show_pincount: false
  switch buoy_4:
    pinlabels: [input, ground]
    show_pincount: false
  switch wave_1:
    pinlabels: [input, ground]
    show_pincount: false
  switch wave_2:
    pinlabels: [input, ground]
    show_pincount: false
  switch wave_3:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_channel:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_channel:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES D:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 24, input 25, input 26, input 27, input 28, input 29, input 30, input 31, GND]
    show_pincount: false
  switch left_outlane:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_inlane:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_inlane:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_outlane:
    pinlabels: [input, ground]
    show_pincount: false
  switch p1_10k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p1_1k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p1_100_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p1_10_zero:
    pinlabels: [input, ground]
    show_pincount: false
  input 1, SWITCHES A:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 0, input 1, input 2, input 3, input 4, input 5, input 6, input 7, GND]
    show_pincount: false
  switch p2_10k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p2_1k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p2_100_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p2_10_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p3_10k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p3_1k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p3_100_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p3_10_zero:
    pinlabels: [input, ground]
    show_pincount: false
  input 1, SWITCHES B:
    pins: [1, 2, 3, 4, 9]
    pinlabels: [input 8, input 9, input 10, input 11, GND]
    show_pincount: false
  switch p4_10k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p4_1k_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p4_100_zero:
    pinlabels: [input, ground]
    show_pincount: false
  switch p4_10_zero:
    pinlabels: [input, ground]
    show_pincount: false
  driver 1, COILS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, output 6, output 7, 48V]
    show_pincount: false
  coil left_sling_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil right_sling_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil left_pop:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil right_pop:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil saucer_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms
  coil outhole_kick:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms
  coil knocker:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil high_chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: chime; 15 ms
  driver 2, COILS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, output 6, output 7, 48V]
    show_pincount: false
  coil middle_chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: chime; 15 ms
  coil low_chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: chime; 15 ms
  coil flipper_relay:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: flipper relay; 10 ms, hold 100%
  coil p1_10k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 1, 10000s reel; 30 ms
  coil p1_1k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 1, 1000s reel; 30 ms
  coil p1_100_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 1, 100s reel; 30 ms
  coil p1_10_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 1, 10s reel; 30 ms
  coil p2_10k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 2, 10000s reel; 30 ms
  driver 3, COILS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, output 6, output 7, 48V]
    show_pincount: false
  coil p2_1k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 2, 1000s reel; 30 ms
  coil p2_100_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 2, 100s reel; 30 ms
  coil p2_10_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 2, 10s reel; 30 ms
  coil p3_10k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 3, 10000s reel; 30 ms
  coil p3_1k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 3, 1000s reel; 30 ms
  coil p3_100_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 3, 100s reel; 30 ms
  coil p3_10_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 3, 10s reel; 30 ms
  coil p4_10k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 4, 10000s reel; 30 ms
  driver 4, COILS:
    pins: [1, 2, 3, 9]
    pinlabels: [output 0, output 1, output 2, 48V]
    show_pincount: false
  coil p4_1k_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 4, 1000s reel; 30 ms
  coil p4_100_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 4, 100s reel; 30 ms
  coil p4_10_step:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: player 4, 10s reel; 30 ms
  matrix, LAMP ROWS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8]
    pinlabels: [row 0, row 1, row 2, row 3, row 4, row 5, row 6, row 7]
    show_pincount: false
  matrix, LAMP COLUMNS:
    pins: [1, 2, 3, 4]
    pinlabels: [column 0, column 1, column 2, column 3]
    show_pincount: false
  lamp ball_1:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp ball_2:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp ball_3:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp ball_4:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp ball_5:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp tilt_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp game_over_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp shoot_again:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp player_1_up:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp player_2_up:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp player_3_up:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp player_4_up:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp flag_1:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp flag_2:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp flag_3:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp flag_4:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp buoy_1_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp buoy_2_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp buoy_3_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp buoy_4_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp knots_1:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp knots_2:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp knots_3:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp knots_4:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp knots_5:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp left_pop_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp right_pop_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp left_channel_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp right_channel_lamp:
    pinlabels: ['row, diode band', column]
    show_pincount: false
  lamp gi_left:
    pinlabels: ['row, diode band', column]
    show_pincount: false
    notes: general illumination
  lamp gi_right:
    pinlabels: ['row, diode band', column]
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
cables:
  Wires to the switch group of main, SWITCHES A:
    category: bundle
    colors: [WHBN, WHRD, WHOG, WHYE, WHGN, WHBU, WHVT, WHGY, '']
    wirelabels: [white-brown, white-red, white-orange, white-yellow, white-green, white-blue, white-violet, white-grey, common]
  Wires to the switch group of main, SWITCHES B:
    category: bundle
    colors: [GNBN, GNRD, GNOG, GNYE, GNBU, GNVT, GNGY, GNBK, '']
    wirelabels: [green-brown, green-red, green-orange, green-yellow, green-blue, green-violet, green-grey, green-black, common]
  Wires to the switch group of main, SWITCHES C:
    category: bundle
    colors: [YEBN, YERD, YEOG, YEGN, YEBU, YEVT, YEGY, YEBK, '']
    wirelabels: [yellow-brown, yellow-red, yellow-orange, yellow-green, yellow-blue, yellow-violet, yellow-grey, yellow-black, common]
  Wires to the switch group of main, SWITCHES D:
    category: bundle
    colors: [OGBN, OGRD, OGYE, OGGN, OGBU, OGVT, OGGY, OGBK, '']
    wirelabels: [orange-brown, orange-red, orange-yellow, orange-green, orange-blue, orange-violet, orange-grey, orange-black, common]
  Wires to the switch group of input 1, SWITCHES A:
    category: bundle
    colors: [GYBN, GYRD, GYOG, GYYE, GYGN, GYBU, GYVT, GYBK, '']
    wirelabels: [grey-brown, grey-red, grey-orange, grey-yellow, grey-green, grey-blue, grey-violet, grey-black, common]
  Wires to the switch group of input 1, SWITCHES B:
    category: bundle
    colors: [BUBN, BURD, BUOG, BUYE, '']
    wirelabels: [blue-brown, blue-red, blue-orange, blue-yellow, common]
  Wires to the coil group of driver 1, COILS:
    category: bundle
    colors: [VTBN, VTRD, VTOG, VTYE, VTGN, VTBU, VTGY, VTBK, '']
    wirelabels: [violet-brown, violet-red, violet-orange, violet-yellow, violet-green, violet-blue, violet-grey, violet-black, common]
  Wires to the coil group of driver 2, COILS:
    category: bundle
    colors: [BNRD, BNOG, BNYE, BNGN, BNBU, BNVT, BNGY, BNBK, '']
    wirelabels: [brown-red, brown-orange, brown-yellow, brown-green, brown-blue, brown-violet, brown-grey, brown-black, common]
  Wires to the coil group of driver 3, COILS:
    category: bundle
    colors: [RDBN, RDOG, RDYE, RDGN, RDBU, RDVT, RDGY, RDBK, '']
    wirelabels: [red-brown, red-orange, red-yellow, red-green, red-blue, red-violet, red-grey, red-black, common]
  Wires to the coil group of driver 4, COILS:
    category: bundle
    colors: [BKBN, BKRD, BKOG, '']
    wirelabels: [black-brown, black-red, black-orange, common]
  Wires to lamp column 0:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to lamp column 1:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to lamp column 2:
    category: bundle
    colors: ['', '', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', '', common]
  Wires to lamp column 3:
    category: bundle
    colors: ['', '', '', '', '', '', '', '']
    wirelabels: ['', '', '', '', '', '', '', common]
  Wires to Relay flipper_relay:
    category: bundle
    colors: ['']
    wirelabels: [COM]
  Wires to Flipper buttons:
    category: bundle
    colors: ['']
    wirelabels: [return]
connections:
- - {'main, SWITCHES A': 1}
  - {'Wires to the switch group of main, SWITCHES A': 1}
  - {switch outhole: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch outhole: 2}
- - {'main, SWITCHES A': 2}
  - {'Wires to the switch group of main, SWITCHES A': 2}
  - {switch start_button: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch start_button: 2}
- - {'main, SWITCHES A': 3}
  - {'Wires to the switch group of main, SWITCHES A': 3}
  - {switch coin_slot: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch coin_slot: 2}
- - {'main, SWITCHES A': 4}
  - {'Wires to the switch group of main, SWITCHES A': 4}
  - {switch tilt_bob: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch tilt_bob: 2}
- - {'main, SWITCHES A': 5}
  - {'Wires to the switch group of main, SWITCHES A': 5}
  - {switch slam_switch: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch slam_switch: 2}
- - {'main, SWITCHES A': 6}
  - {'Wires to the switch group of main, SWITCHES A': 6}
  - {switch test_button: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch test_button: 2}
- - {'main, SWITCHES A': 7}
  - {'Wires to the switch group of main, SWITCHES A': 7}
  - {switch left_sling: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch left_sling: 2}
- - {'main, SWITCHES A': 8}
  - {'Wires to the switch group of main, SWITCHES A': 8}
  - {switch right_sling: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch right_sling: 2}
- - {'main, SWITCHES B': 1}
  - {'Wires to the switch group of main, SWITCHES B': 1}
  - {switch left_bumper: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch left_bumper: 2}
- - {'main, SWITCHES B': 2}
  - {'Wires to the switch group of main, SWITCHES B': 2}
  - {switch right_bumper: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch right_bumper: 2}
- - {'main, SWITCHES B': 3}
  - {'Wires to the switch group of main, SWITCHES B': 3}
  - {switch saucer_switch: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch saucer_switch: 2}
- - {'main, SWITCHES B': 4}
  - {'Wires to the switch group of main, SWITCHES B': 4}
  - {switch lane_1: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch lane_1: 2}
- - {'main, SWITCHES B': 5}
  - {'Wires to the switch group of main, SWITCHES B': 5}
  - {switch lane_2: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch lane_2: 2}
- - {'main, SWITCHES B': 6}
  - {'Wires to the switch group of main, SWITCHES B': 6}
  - {switch lane_3: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch lane_3: 2}
- - {'main, SWITCHES B': 7}
  - {'Wires to the switch group of main, SWITCHES B': 7}
  - {switch lane_4: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch lane_4: 2}
- - {'main, SWITCHES B': 8}
  - {'Wires to the switch group of main, SWITCHES B': 8}
  - {switch buoy_1: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch buoy_1: 2}
- - {'main, SWITCHES C': 1}
  - {'Wires to the switch group of main, SWITCHES C': 1}
  - {switch buoy_2: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch buoy_2: 2}
- - {'main, SWITCHES C': 2}
  - {'Wires to the switch group of main, SWITCHES C': 2}
  - {switch buoy_3: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch buoy_3: 2}
- - {'main, SWITCHES C': 3}
  - {'Wires to the switch group of main, SWITCHES C': 3}
  - {switch buoy_4: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch buoy_4: 2}
- - {'main, SWITCHES C': 4}
  - {'Wires to the switch group of main, SWITCHES C': 4}
  - {switch wave_1: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch wave_1: 2}
- - {'main, SWITCHES C': 5}
  - {'Wires to the switch group of main, SWITCHES C': 5}
  - {switch wave_2: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch wave_2: 2}
- - {'main, SWITCHES C': 6}
  - {'Wires to the switch group of main, SWITCHES C': 6}
  - {switch wave_3: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch wave_3: 2}
- - {'main, SWITCHES C': 7}
  - {'Wires to the switch group of main, SWITCHES C': 7}
  - {switch left_channel: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch left_channel: 2}
- - {'main, SWITCHES C': 8}
  - {'Wires to the switch group of main, SWITCHES C': 8}
  - {switch right_channel: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch right_channel: 2}
- - {'main, SWITCHES D': 1}
  - {'Wires to the switch group of main, SWITCHES D': 1}
  - {switch left_outlane: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch left_outlane: 2}
- - {'main, SWITCHES D': 2}
  - {'Wires to the switch group of main, SWITCHES D': 2}
  - {switch left_inlane: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch left_inlane: 2}
- - {'main, SWITCHES D': 3}
  - {'Wires to the switch group of main, SWITCHES D': 3}
  - {switch right_inlane: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch right_inlane: 2}
- - {'main, SWITCHES D': 4}
  - {'Wires to the switch group of main, SWITCHES D': 4}
  - {switch right_outlane: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch right_outlane: 2}
- - {'main, SWITCHES D': 5}
  - {'Wires to the switch group of main, SWITCHES D': 5}
  - {switch p1_10k_zero: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch p1_10k_zero: 2}
- - {'main, SWITCHES D': 6}
  - {'Wires to the switch group of main, SWITCHES D': 6}
  - {switch p1_1k_zero: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch p1_1k_zero: 2}
- - {'main, SWITCHES D': 7}
  - {'Wires to the switch group of main, SWITCHES D': 7}
  - {switch p1_100_zero: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch p1_100_zero: 2}
- - {'main, SWITCHES D': 8}
  - {'Wires to the switch group of main, SWITCHES D': 8}
  - {switch p1_10_zero: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch p1_10_zero: 2}
- - {'input 1, SWITCHES A': 1}
  - {'Wires to the switch group of input 1, SWITCHES A': 1}
  - {switch p2_10k_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p2_10k_zero: 2}
- - {'input 1, SWITCHES A': 2}
  - {'Wires to the switch group of input 1, SWITCHES A': 2}
  - {switch p2_1k_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p2_1k_zero: 2}
- - {'input 1, SWITCHES A': 3}
  - {'Wires to the switch group of input 1, SWITCHES A': 3}
  - {switch p2_100_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p2_100_zero: 2}
- - {'input 1, SWITCHES A': 4}
  - {'Wires to the switch group of input 1, SWITCHES A': 4}
  - {switch p2_10_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p2_10_zero: 2}
- - {'input 1, SWITCHES A': 5}
  - {'Wires to the switch group of input 1, SWITCHES A': 5}
  - {switch p3_10k_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p3_10k_zero: 2}
- - {'input 1, SWITCHES A': 6}
  - {'Wires to the switch group of input 1, SWITCHES A': 6}
  - {switch p3_1k_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p3_1k_zero: 2}
- - {'input 1, SWITCHES A': 7}
  - {'Wires to the switch group of input 1, SWITCHES A': 7}
  - {switch p3_100_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p3_100_zero: 2}
- - {'input 1, SWITCHES A': 8}
  - {'Wires to the switch group of input 1, SWITCHES A': 8}
  - {switch p3_10_zero: 1}
- - {'input 1, SWITCHES A': 9}
  - {'Wires to the switch group of input 1, SWITCHES A': 9}
  - {switch p3_10_zero: 2}
- - {'input 1, SWITCHES B': 1}
  - {'Wires to the switch group of input 1, SWITCHES B': 1}
  - {switch p4_10k_zero: 1}
- - {'input 1, SWITCHES B': 9}
  - {'Wires to the switch group of input 1, SWITCHES B': 5}
  - {switch p4_10k_zero: 2}
- - {'input 1, SWITCHES B': 2}
  - {'Wires to the switch group of input 1, SWITCHES B': 2}
  - {switch p4_1k_zero: 1}
- - {'input 1, SWITCHES B': 9}
  - {'Wires to the switch group of input 1, SWITCHES B': 5}
  - {switch p4_1k_zero: 2}
- - {'input 1, SWITCHES B': 3}
  - {'Wires to the switch group of input 1, SWITCHES B': 3}
  - {switch p4_100_zero: 1}
- - {'input 1, SWITCHES B': 9}
  - {'Wires to the switch group of input 1, SWITCHES B': 5}
  - {switch p4_100_zero: 2}
- - {'input 1, SWITCHES B': 4}
  - {'Wires to the switch group of input 1, SWITCHES B': 4}
  - {switch p4_10_zero: 1}
- - {'input 1, SWITCHES B': 9}
  - {'Wires to the switch group of input 1, SWITCHES B': 5}
  - {switch p4_10_zero: 2}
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
  - {coil left_pop: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil left_pop: 2}
- - {'driver 1, COILS': 4}
  - {'Wires to the coil group of driver 1, COILS': 4}
  - {coil right_pop: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil right_pop: 2}
- - {'driver 1, COILS': 5}
  - {'Wires to the coil group of driver 1, COILS': 5}
  - {coil saucer_eject: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil saucer_eject: 2}
- - {'driver 1, COILS': 6}
  - {'Wires to the coil group of driver 1, COILS': 6}
  - {coil outhole_kick: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil outhole_kick: 2}
- - {'driver 1, COILS': 7}
  - {'Wires to the coil group of driver 1, COILS': 7}
  - {coil knocker: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil knocker: 2}
- - {'driver 1, COILS': 8}
  - {'Wires to the coil group of driver 1, COILS': 8}
  - {coil high_chime: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil high_chime: 2}
- - {'driver 2, COILS': 1}
  - {'Wires to the coil group of driver 2, COILS': 1}
  - {coil middle_chime: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil middle_chime: 2}
- - {'driver 2, COILS': 2}
  - {'Wires to the coil group of driver 2, COILS': 2}
  - {coil low_chime: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil low_chime: 2}
- - {'driver 2, COILS': 3}
  - {'Wires to the coil group of driver 2, COILS': 3}
  - {coil flipper_relay: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil flipper_relay: 2}
- - {'driver 2, COILS': 4}
  - {'Wires to the coil group of driver 2, COILS': 4}
  - {coil p1_10k_step: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil p1_10k_step: 2}
- - {'driver 2, COILS': 5}
  - {'Wires to the coil group of driver 2, COILS': 5}
  - {coil p1_1k_step: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil p1_1k_step: 2}
- - {'driver 2, COILS': 6}
  - {'Wires to the coil group of driver 2, COILS': 6}
  - {coil p1_100_step: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil p1_100_step: 2}
- - {'driver 2, COILS': 7}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil p1_10_step: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil p1_10_step: 2}
- - {'driver 2, COILS': 8}
  - {'Wires to the coil group of driver 2, COILS': 8}
  - {coil p2_10k_step: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil p2_10k_step: 2}
- - {'driver 3, COILS': 1}
  - {'Wires to the coil group of driver 3, COILS': 1}
  - {coil p2_1k_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p2_1k_step: 2}
- - {'driver 3, COILS': 2}
  - {'Wires to the coil group of driver 3, COILS': 2}
  - {coil p2_100_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p2_100_step: 2}
- - {'driver 3, COILS': 3}
  - {'Wires to the coil group of driver 3, COILS': 3}
  - {coil p2_10_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p2_10_step: 2}
- - {'driver 3, COILS': 4}
  - {'Wires to the coil group of driver 3, COILS': 4}
  - {coil p3_10k_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p3_10k_step: 2}
- - {'driver 3, COILS': 5}
  - {'Wires to the coil group of driver 3, COILS': 5}
  - {coil p3_1k_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p3_1k_step: 2}
- - {'driver 3, COILS': 6}
  - {'Wires to the coil group of driver 3, COILS': 6}
  - {coil p3_100_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p3_100_step: 2}
- - {'driver 3, COILS': 7}
  - {'Wires to the coil group of driver 3, COILS': 7}
  - {coil p3_10_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p3_10_step: 2}
- - {'driver 3, COILS': 8}
  - {'Wires to the coil group of driver 3, COILS': 8}
  - {coil p4_10k_step: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 9}
  - {coil p4_10k_step: 2}
- - {'driver 4, COILS': 1}
  - {'Wires to the coil group of driver 4, COILS': 1}
  - {coil p4_1k_step: 1}
- - {'driver 4, COILS': 9}
  - {'Wires to the coil group of driver 4, COILS': 4}
  - {coil p4_1k_step: 2}
- - {'driver 4, COILS': 2}
  - {'Wires to the coil group of driver 4, COILS': 2}
  - {coil p4_100_step: 1}
- - {'driver 4, COILS': 9}
  - {'Wires to the coil group of driver 4, COILS': 4}
  - {coil p4_100_step: 2}
- - {'driver 4, COILS': 3}
  - {'Wires to the coil group of driver 4, COILS': 3}
  - {coil p4_10_step: 1}
- - {'driver 4, COILS': 9}
  - {'Wires to the coil group of driver 4, COILS': 4}
  - {coil p4_10_step: 2}
- - {'matrix, LAMP ROWS': 1}
  - {Wires to lamp column 0: 1}
  - {lamp ball_1: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp ball_1: 2}
- - {'matrix, LAMP ROWS': 2}
  - {Wires to lamp column 0: 2}
  - {lamp ball_2: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp ball_2: 2}
- - {'matrix, LAMP ROWS': 3}
  - {Wires to lamp column 0: 3}
  - {lamp ball_3: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp ball_3: 2}
- - {'matrix, LAMP ROWS': 4}
  - {Wires to lamp column 0: 4}
  - {lamp ball_4: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp ball_4: 2}
- - {'matrix, LAMP ROWS': 5}
  - {Wires to lamp column 0: 5}
  - {lamp ball_5: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp ball_5: 2}
- - {'matrix, LAMP ROWS': 6}
  - {Wires to lamp column 0: 6}
  - {lamp tilt_lamp: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp tilt_lamp: 2}
- - {'matrix, LAMP ROWS': 7}
  - {Wires to lamp column 0: 7}
  - {lamp game_over_lamp: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp game_over_lamp: 2}
- - {'matrix, LAMP ROWS': 8}
  - {Wires to lamp column 0: 8}
  - {lamp shoot_again: 1}
- - {'matrix, LAMP COLUMNS': 1}
  - {Wires to lamp column 0: 9}
  - {lamp shoot_again: 2}
- - {'matrix, LAMP ROWS': 1}
  - {Wires to lamp column 1: 1}
  - {lamp player_1_up: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp player_1_up: 2}
- - {'matrix, LAMP ROWS': 2}
  - {Wires to lamp column 1: 2}
  - {lamp player_2_up: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp player_2_up: 2}
- - {'matrix, LAMP ROWS': 3}
  - {Wires to lamp column 1: 3}
  - {lamp player_3_up: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp player_3_up: 2}
- - {'matrix, LAMP ROWS': 4}
  - {Wires to lamp column 1: 4}
  - {lamp player_4_up: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp player_4_up: 2}
- - {'matrix, LAMP ROWS': 5}
  - {Wires to lamp column 1: 5}
  - {lamp flag_1: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp flag_1: 2}
- - {'matrix, LAMP ROWS': 6}
  - {Wires to lamp column 1: 6}
  - {lamp flag_2: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp flag_2: 2}
- - {'matrix, LAMP ROWS': 7}
  - {Wires to lamp column 1: 7}
  - {lamp flag_3: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp flag_3: 2}
- - {'matrix, LAMP ROWS': 8}
  - {Wires to lamp column 1: 8}
  - {lamp flag_4: 1}
- - {'matrix, LAMP COLUMNS': 2}
  - {Wires to lamp column 1: 9}
  - {lamp flag_4: 2}
- - {'matrix, LAMP ROWS': 1}
  - {Wires to lamp column 2: 1}
  - {lamp buoy_1_lamp: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp buoy_1_lamp: 2}
- - {'matrix, LAMP ROWS': 2}
  - {Wires to lamp column 2: 2}
  - {lamp buoy_2_lamp: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp buoy_2_lamp: 2}
- - {'matrix, LAMP ROWS': 3}
  - {Wires to lamp column 2: 3}
  - {lamp buoy_3_lamp: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp buoy_3_lamp: 2}
- - {'matrix, LAMP ROWS': 4}
  - {Wires to lamp column 2: 4}
  - {lamp buoy_4_lamp: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp buoy_4_lamp: 2}
- - {'matrix, LAMP ROWS': 5}
  - {Wires to lamp column 2: 5}
  - {lamp knots_1: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp knots_1: 2}
- - {'matrix, LAMP ROWS': 6}
  - {Wires to lamp column 2: 6}
  - {lamp knots_2: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp knots_2: 2}
- - {'matrix, LAMP ROWS': 7}
  - {Wires to lamp column 2: 7}
  - {lamp knots_3: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp knots_3: 2}
- - {'matrix, LAMP ROWS': 8}
  - {Wires to lamp column 2: 8}
  - {lamp knots_4: 1}
- - {'matrix, LAMP COLUMNS': 3}
  - {Wires to lamp column 2: 9}
  - {lamp knots_4: 2}
- - {'matrix, LAMP ROWS': 1}
  - {Wires to lamp column 3: 1}
  - {lamp knots_5: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp knots_5: 2}
- - {'matrix, LAMP ROWS': 2}
  - {Wires to lamp column 3: 2}
  - {lamp left_pop_lamp: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp left_pop_lamp: 2}
- - {'matrix, LAMP ROWS': 3}
  - {Wires to lamp column 3: 3}
  - {lamp right_pop_lamp: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp right_pop_lamp: 2}
- - {'matrix, LAMP ROWS': 4}
  - {Wires to lamp column 3: 4}
  - {lamp left_channel_lamp: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp left_channel_lamp: 2}
- - {'matrix, LAMP ROWS': 5}
  - {Wires to lamp column 3: 5}
  - {lamp right_channel_lamp: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp right_channel_lamp: 2}
- - {'matrix, LAMP ROWS': 6}
  - {Wires to lamp column 3: 6}
  - {lamp gi_left: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp gi_left: 2}
- - {'matrix, LAMP ROWS': 7}
  - {Wires to lamp column 3: 7}
  - {lamp gi_right: 1}
- - {'matrix, LAMP COLUMNS': 4}
  - {Wires to lamp column 3: 8}
  - {lamp gi_right: 2}
- - {'main, LEFT FLIPPER': 2}
  - {Wires to Relay flipper_relay: 1}
  - {Relay flipper_relay: 1}
- - {'supply, FLIPPER RETURN': 1}
  - {Wires to Flipper buttons: 1}
  - {Flipper buttons: 1}

%YAML 1.1
---
metadata: {title: Comet Mine}
connectors:
  main, FLIPPER SWITCHES:
    pins: [1, 2, 3, 4, 5]
    pinlabels: [gpio:2, gpio:3, gpio:4, gpio:5, GND]
    show_pincount: false
  switch left_button:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_button:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_eos:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_eos:
    pinlabels: [input, ground]
    show_pincount: false
  main, FAST SWITCHES:
    pins: [1, 2, 3, 4, 5, 6]
    pinlabels: [gpio:6, gpio:7, gpio:8, gpio:9, gpio:10, GND]
    show_pincount: false
  switch left_sling:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_sling:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_bumper:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_bumper:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_outlane:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES A:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 0, input 1, input 2, input 3, input 4, input 5, input 6, input 7, GND]
    show_pincount: false
  switch lane_o:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_r:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_e:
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
  switch vault_exit:
    pinlabels: [input, ground]
    show_pincount: false
  switch orbit_top:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES B:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 8, input 9, input 10, input 11, input 12, input 13, input 14, input 15, GND]
    show_pincount: false
  switch right_orbit:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_ramp:
    pinlabels: [input, ground]
    show_pincount: false
  switch right_ramp:
    pinlabels: [input, ground]
    show_pincount: false
  switch drop_1:
    pinlabels: [input, ground]
    show_pincount: false
  switch drop_2:
    pinlabels: [input, ground]
    show_pincount: false
  switch drop_3:
    pinlabels: [input, ground]
    show_pincount: false
  switch drill_target:
    pinlabels: [input, ground]
    show_pincount: false
  switch drill_left:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES C:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 16, input 17, input 18, input 19, input 20, input 21, input 22, input 23, GND]
    show_pincount: false
  switch drill_right:
    pinlabels: [input, ground]
    show_pincount: false
  switch cage_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch winch_bottom:
    pinlabels: [input, ground]
    show_pincount: false
  switch winch_top:
    pinlabels: [input, ground]
    show_pincount: false
  switch office_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch vault_entry:
    pinlabels: [input, ground]
    show_pincount: false
  switch wagon_1:
    pinlabels: [input, ground]
    show_pincount: false
  switch wagon_2:
    pinlabels: [input, ground]
    show_pincount: false
  main, SWITCHES D:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [input 24, input 25, input 26, input 27, input 28, input 29, input 30, input 31, GND]
    show_pincount: false
  switch outhole_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch trough_entry:
    pinlabels: [input, ground]
    show_pincount: false
  switch shooter_lane:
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
  switch coin_door:
    pinlabels: [input, ground]
    show_pincount: false
  switch service_button:
    pinlabels: [input, ground]
    show_pincount: false
  main, LEFT FLIPPER:
    pins: [3, 2]
    pinlabels: [gpio:11, 48V]
    show_pincount: false
  coil left_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms, hold 10%
  main, RIGHT FLIPPER:
    pins: [1, 2]
    pinlabels: [gpio:12, 48V]
    show_pincount: false
  coil right_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms, hold 10%
  driver 1, COILS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, output 6, output 7, 48V]
    show_pincount: false
  coil upper_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms, hold 10%
  coil left_sling_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil right_sling_coil:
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
  coil kickback_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil drop_reset:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms
  coil drop_3_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  driver 2, COILS:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [output 0, output 1, output 2, output 3, output 4, output 5, output 6, output 7, 48V]
    show_pincount: false
  coil outhole_kick:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil trough_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil launcher:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil office_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil vault_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil wagon_brake:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms, hold 25%
  coil chute_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms, hold 25%
  coil points_on:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  driver 3, COILS:
    pins: [1, 2, 3, 4, 9]
    pinlabels: [output 0, output 1, output 2, output 3, 48V]
    show_pincount: false
  coil points_off:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil prop_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms, hold 25%
  coil lodestone_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms, hold 25%
  coil knocker:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  driver 4, COILS:
    pins: [1, 2, 3, 9]
    pinlabels: [output 0, output 1, output 2, 48V]
    show_pincount: false
  coil drill_relay:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 12 V; 10 ms, hold 100%
  coil winch_up:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 12 V; 10 ms, hold 100%
  coil winch_down:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 12 V; 10 ms, hold 100%
  Interstate 75:
    pinlabels: [GND, 3V3 IN, SDA, SCL]
    show_pincount: false
    notes: Use its Qw/ST socket, where black is GND, red 3.3 V, blue SDA and yellow SCL. Keep that lead under 100 cm. It plugs into the IN of the player's right panel, and a ribbon goes from that panel's OUT to the left one's IN. Feed it and each panel from the display's own supply, each through its own fuse. Unplug its 5 V wire before you plug in its USB.
  main, DOT MATRIX:
    pins: [1, 3, 4, 5]
    pinlabels: [GND, 3V3 IN, SDA, SCL]
    show_pincount: false
  WAV Trigger:
    pinlabels: [DATA, GND]
    show_pincount: false
    notes: DATA goes to its RX. It has a supply of its own.
  main, SOUND:
    pins: [1, 3]
    pinlabels: [DATA, GND]
    show_pincount: false
  LED strip:
    pinlabels: [DATA, GND]
    show_pincount: false
    notes: Its power comes straight from the 5 V supply, through a fuse for each 64 LEDs.
  main, LEDS:
    pins: [1, 3]
    pinlabels: [DATA, GND]
    show_pincount: false
  Servo blast_door:
    pinlabels: [DATA, GND]
    show_pincount: false
    notes: Its power comes straight from the 5 V supply, through a fuse.
  main, SERVO:
    pins: [1, 3]
    pinlabels: [DATA, GND]
    show_pincount: false
  Optos:
    pinlabels: [5V, GND]
    show_pincount: false
    notes: This powers vault_exit, left_ramp, right_ramp, and any other opto.
  main, OPTO POWER:
    pins: [2, 3]
    pinlabels: [5V, GND]
    show_pincount: false
cables:
  Wires to the switch group of main, FLIPPER SWITCHES:
    category: bundle
    colors: [BUBN, BURD, BUOG, BUYE, '']
    wirelabels: [blue-brown, blue-red, blue-orange, blue-yellow, common]
  Wires to the switch group of main, FAST SWITCHES:
    category: bundle
    colors: [BUGN, BUVT, BUGY, BUBK, BUWH, '']
    wirelabels: [blue-green, blue-violet, blue-grey, blue-black, blue-white, common]
  Wires to the switch group of main, SWITCHES A:
    category: bundle
    colors: [WHBN, WHRD, WHOG, WHYE, WHGN, WHBU, WHVT, WHGY, '']
    wirelabels: [white-brown, white-red, white-orange, white-yellow, white-green, white-blue, white-violet, white-grey, common]
  Wires to the switch group of main, SWITCHES B:
    category: bundle
    colors: [WHBK, GNBN, GNRD, GNOG, GNYE, GNBU, GNVT, GNGY, '']
    wirelabels: [white-black, green-brown, green-red, green-orange, green-yellow, green-blue, green-violet, green-grey, common]
  Wires to the switch group of main, SWITCHES C:
    category: bundle
    colors: [GNBK, GNWH, YEBN, YERD, YEOG, YEGN, YEBU, YEVT, '']
    wirelabels: [green-black, green-white, yellow-brown, yellow-red, yellow-orange, yellow-green, yellow-blue, yellow-violet, common]
  Wires to the switch group of main, SWITCHES D:
    category: bundle
    colors: [YEGY, YEBK, YEWH, OGBN, OGRD, OGYE, OGGN, OGBU, '']
    wirelabels: [yellow-grey, yellow-black, yellow-white, orange-brown, orange-red, orange-yellow, orange-green, orange-blue, common]
  Wires to the coil group of main, LEFT FLIPPER:
    category: bundle
    colors: [RDBN, '']
    wirelabels: [red-brown, common]
  Wires to the coil group of main, RIGHT FLIPPER:
    category: bundle
    colors: [RDOG, '']
    wirelabels: [red-orange, common]
  Wires to the coil group of driver 1, COILS:
    category: bundle
    colors: [RDYE, RDGN, RDBU, RDVT, RDGY, RDBK, RDWH, VTOG, '']
    wirelabels: [red-yellow, red-green, red-blue, red-violet, red-grey, red-black, red-white, violet-orange, common]
  Wires to the coil group of driver 2, COILS:
    category: bundle
    colors: [VTYE, VTGN, VTBU, VTGY, VTBK, VTWH, BNRD, BNOG, '']
    wirelabels: [violet-yellow, violet-green, violet-blue, violet-grey, violet-black, violet-white, brown-red, brown-orange, common]
  Wires to the coil group of driver 3, COILS:
    category: bundle
    colors: [BNYE, BNGN, BNBU, BNWH, '']
    wirelabels: [brown-yellow, brown-green, brown-blue, brown-white, common]
  Wires to the coil group of driver 4, COILS:
    category: bundle
    colors: [BNVT, BNGY, BNBK, '']
    wirelabels: [brown-violet, brown-grey, brown-black, common]
  Wires to Interstate 75:
    category: bundle
    colors: ['', '', '', '']
    wirelabels: [GND, 3V3 IN, SDA, SCL]
  Wires to WAV Trigger:
    category: bundle
    colors: ['', '']
    wirelabels: [DATA, GND]
  Wires to LED strip:
    category: bundle
    colors: ['', '']
    wirelabels: [DATA, GND]
  Wires to Servo blast_door:
    category: bundle
    colors: ['', '']
    wirelabels: [DATA, GND]
  Wires to Optos:
    category: bundle
    colors: ['', '']
    wirelabels: [5V, GND]
connections:
- - {'main, FLIPPER SWITCHES': 1}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 1}
  - {switch left_button: 1}
- - {'main, FLIPPER SWITCHES': 5}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 5}
  - {switch left_button: 2}
- - {'main, FLIPPER SWITCHES': 2}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 2}
  - {switch right_button: 1}
- - {'main, FLIPPER SWITCHES': 5}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 5}
  - {switch right_button: 2}
- - {'main, FLIPPER SWITCHES': 3}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 3}
  - {switch left_eos: 1}
- - {'main, FLIPPER SWITCHES': 5}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 5}
  - {switch left_eos: 2}
- - {'main, FLIPPER SWITCHES': 4}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 4}
  - {switch right_eos: 1}
- - {'main, FLIPPER SWITCHES': 5}
  - {'Wires to the switch group of main, FLIPPER SWITCHES': 5}
  - {switch right_eos: 2}
- - {'main, FAST SWITCHES': 1}
  - {'Wires to the switch group of main, FAST SWITCHES': 1}
  - {switch left_sling: 1}
- - {'main, FAST SWITCHES': 6}
  - {'Wires to the switch group of main, FAST SWITCHES': 6}
  - {switch left_sling: 2}
- - {'main, FAST SWITCHES': 2}
  - {'Wires to the switch group of main, FAST SWITCHES': 2}
  - {switch right_sling: 1}
- - {'main, FAST SWITCHES': 6}
  - {'Wires to the switch group of main, FAST SWITCHES': 6}
  - {switch right_sling: 2}
- - {'main, FAST SWITCHES': 3}
  - {'Wires to the switch group of main, FAST SWITCHES': 3}
  - {switch left_bumper: 1}
- - {'main, FAST SWITCHES': 6}
  - {'Wires to the switch group of main, FAST SWITCHES': 6}
  - {switch left_bumper: 2}
- - {'main, FAST SWITCHES': 4}
  - {'Wires to the switch group of main, FAST SWITCHES': 4}
  - {switch right_bumper: 1}
- - {'main, FAST SWITCHES': 6}
  - {'Wires to the switch group of main, FAST SWITCHES': 6}
  - {switch right_bumper: 2}
- - {'main, FAST SWITCHES': 5}
  - {'Wires to the switch group of main, FAST SWITCHES': 5}
  - {switch left_outlane: 1}
- - {'main, FAST SWITCHES': 6}
  - {'Wires to the switch group of main, FAST SWITCHES': 6}
  - {switch left_outlane: 2}
- - {'main, SWITCHES A': 1}
  - {'Wires to the switch group of main, SWITCHES A': 1}
  - {switch lane_o: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch lane_o: 2}
- - {'main, SWITCHES A': 2}
  - {'Wires to the switch group of main, SWITCHES A': 2}
  - {switch lane_r: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch lane_r: 2}
- - {'main, SWITCHES A': 3}
  - {'Wires to the switch group of main, SWITCHES A': 3}
  - {switch lane_e: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch lane_e: 2}
- - {'main, SWITCHES A': 4}
  - {'Wires to the switch group of main, SWITCHES A': 4}
  - {switch left_inlane: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch left_inlane: 2}
- - {'main, SWITCHES A': 5}
  - {'Wires to the switch group of main, SWITCHES A': 5}
  - {switch right_inlane: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch right_inlane: 2}
- - {'main, SWITCHES A': 6}
  - {'Wires to the switch group of main, SWITCHES A': 6}
  - {switch right_outlane: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch right_outlane: 2}
- - {'main, SWITCHES A': 7}
  - {'Wires to the switch group of main, SWITCHES A': 7}
  - {switch vault_exit: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch vault_exit: 2}
- - {'main, SWITCHES A': 8}
  - {'Wires to the switch group of main, SWITCHES A': 8}
  - {switch orbit_top: 1}
- - {'main, SWITCHES A': 9}
  - {'Wires to the switch group of main, SWITCHES A': 9}
  - {switch orbit_top: 2}
- - {'main, SWITCHES B': 1}
  - {'Wires to the switch group of main, SWITCHES B': 1}
  - {switch right_orbit: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch right_orbit: 2}
- - {'main, SWITCHES B': 2}
  - {'Wires to the switch group of main, SWITCHES B': 2}
  - {switch left_ramp: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch left_ramp: 2}
- - {'main, SWITCHES B': 3}
  - {'Wires to the switch group of main, SWITCHES B': 3}
  - {switch right_ramp: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch right_ramp: 2}
- - {'main, SWITCHES B': 4}
  - {'Wires to the switch group of main, SWITCHES B': 4}
  - {switch drop_1: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch drop_1: 2}
- - {'main, SWITCHES B': 5}
  - {'Wires to the switch group of main, SWITCHES B': 5}
  - {switch drop_2: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch drop_2: 2}
- - {'main, SWITCHES B': 6}
  - {'Wires to the switch group of main, SWITCHES B': 6}
  - {switch drop_3: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch drop_3: 2}
- - {'main, SWITCHES B': 7}
  - {'Wires to the switch group of main, SWITCHES B': 7}
  - {switch drill_target: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch drill_target: 2}
- - {'main, SWITCHES B': 8}
  - {'Wires to the switch group of main, SWITCHES B': 8}
  - {switch drill_left: 1}
- - {'main, SWITCHES B': 9}
  - {'Wires to the switch group of main, SWITCHES B': 9}
  - {switch drill_left: 2}
- - {'main, SWITCHES C': 1}
  - {'Wires to the switch group of main, SWITCHES C': 1}
  - {switch drill_right: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch drill_right: 2}
- - {'main, SWITCHES C': 2}
  - {'Wires to the switch group of main, SWITCHES C': 2}
  - {switch cage_switch: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch cage_switch: 2}
- - {'main, SWITCHES C': 3}
  - {'Wires to the switch group of main, SWITCHES C': 3}
  - {switch winch_bottom: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch winch_bottom: 2}
- - {'main, SWITCHES C': 4}
  - {'Wires to the switch group of main, SWITCHES C': 4}
  - {switch winch_top: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch winch_top: 2}
- - {'main, SWITCHES C': 5}
  - {'Wires to the switch group of main, SWITCHES C': 5}
  - {switch office_switch: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch office_switch: 2}
- - {'main, SWITCHES C': 6}
  - {'Wires to the switch group of main, SWITCHES C': 6}
  - {switch vault_entry: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch vault_entry: 2}
- - {'main, SWITCHES C': 7}
  - {'Wires to the switch group of main, SWITCHES C': 7}
  - {switch wagon_1: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch wagon_1: 2}
- - {'main, SWITCHES C': 8}
  - {'Wires to the switch group of main, SWITCHES C': 8}
  - {switch wagon_2: 1}
- - {'main, SWITCHES C': 9}
  - {'Wires to the switch group of main, SWITCHES C': 9}
  - {switch wagon_2: 2}
- - {'main, SWITCHES D': 1}
  - {'Wires to the switch group of main, SWITCHES D': 1}
  - {switch outhole_switch: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch outhole_switch: 2}
- - {'main, SWITCHES D': 2}
  - {'Wires to the switch group of main, SWITCHES D': 2}
  - {switch trough_entry: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch trough_entry: 2}
- - {'main, SWITCHES D': 3}
  - {'Wires to the switch group of main, SWITCHES D': 3}
  - {switch shooter_lane: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch shooter_lane: 2}
- - {'main, SWITCHES D': 4}
  - {'Wires to the switch group of main, SWITCHES D': 4}
  - {switch start_button: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch start_button: 2}
- - {'main, SWITCHES D': 5}
  - {'Wires to the switch group of main, SWITCHES D': 5}
  - {switch coin_slot: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch coin_slot: 2}
- - {'main, SWITCHES D': 6}
  - {'Wires to the switch group of main, SWITCHES D': 6}
  - {switch tilt_bob: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch tilt_bob: 2}
- - {'main, SWITCHES D': 7}
  - {'Wires to the switch group of main, SWITCHES D': 7}
  - {switch coin_door: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch coin_door: 2}
- - {'main, SWITCHES D': 8}
  - {'Wires to the switch group of main, SWITCHES D': 8}
  - {switch service_button: 1}
- - {'main, SWITCHES D': 9}
  - {'Wires to the switch group of main, SWITCHES D': 9}
  - {switch service_button: 2}
- - {'main, LEFT FLIPPER': 3}
  - {'Wires to the coil group of main, LEFT FLIPPER': 1}
  - {coil left_coil: 1}
- - {'main, LEFT FLIPPER': 2}
  - {'Wires to the coil group of main, LEFT FLIPPER': 2}
  - {coil left_coil: 2}
- - {'main, RIGHT FLIPPER': 1}
  - {'Wires to the coil group of main, RIGHT FLIPPER': 1}
  - {coil right_coil: 1}
- - {'main, RIGHT FLIPPER': 2}
  - {'Wires to the coil group of main, RIGHT FLIPPER': 2}
  - {coil right_coil: 2}
- - {'driver 1, COILS': 1}
  - {'Wires to the coil group of driver 1, COILS': 1}
  - {coil upper_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil upper_coil: 2}
- - {'driver 1, COILS': 2}
  - {'Wires to the coil group of driver 1, COILS': 2}
  - {coil left_sling_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil left_sling_coil: 2}
- - {'driver 1, COILS': 3}
  - {'Wires to the coil group of driver 1, COILS': 3}
  - {coil right_sling_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil right_sling_coil: 2}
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
  - {coil kickback_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil kickback_coil: 2}
- - {'driver 1, COILS': 7}
  - {'Wires to the coil group of driver 1, COILS': 7}
  - {coil drop_reset: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil drop_reset: 2}
- - {'driver 1, COILS': 8}
  - {'Wires to the coil group of driver 1, COILS': 8}
  - {coil drop_3_coil: 1}
- - {'driver 1, COILS': 9}
  - {'Wires to the coil group of driver 1, COILS': 9}
  - {coil drop_3_coil: 2}
- - {'driver 2, COILS': 1}
  - {'Wires to the coil group of driver 2, COILS': 1}
  - {coil outhole_kick: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil outhole_kick: 2}
- - {'driver 2, COILS': 2}
  - {'Wires to the coil group of driver 2, COILS': 2}
  - {coil trough_eject: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil trough_eject: 2}
- - {'driver 2, COILS': 3}
  - {'Wires to the coil group of driver 2, COILS': 3}
  - {coil launcher: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil launcher: 2}
- - {'driver 2, COILS': 4}
  - {'Wires to the coil group of driver 2, COILS': 4}
  - {coil office_eject: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil office_eject: 2}
- - {'driver 2, COILS': 5}
  - {'Wires to the coil group of driver 2, COILS': 5}
  - {coil vault_eject: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil vault_eject: 2}
- - {'driver 2, COILS': 6}
  - {'Wires to the coil group of driver 2, COILS': 6}
  - {coil wagon_brake: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil wagon_brake: 2}
- - {'driver 2, COILS': 7}
  - {'Wires to the coil group of driver 2, COILS': 7}
  - {coil chute_coil: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil chute_coil: 2}
- - {'driver 2, COILS': 8}
  - {'Wires to the coil group of driver 2, COILS': 8}
  - {coil points_on: 1}
- - {'driver 2, COILS': 9}
  - {'Wires to the coil group of driver 2, COILS': 9}
  - {coil points_on: 2}
- - {'driver 3, COILS': 1}
  - {'Wires to the coil group of driver 3, COILS': 1}
  - {coil points_off: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 5}
  - {coil points_off: 2}
- - {'driver 3, COILS': 2}
  - {'Wires to the coil group of driver 3, COILS': 2}
  - {coil prop_coil: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 5}
  - {coil prop_coil: 2}
- - {'driver 3, COILS': 3}
  - {'Wires to the coil group of driver 3, COILS': 3}
  - {coil lodestone_coil: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 5}
  - {coil lodestone_coil: 2}
- - {'driver 3, COILS': 4}
  - {'Wires to the coil group of driver 3, COILS': 4}
  - {coil knocker: 1}
- - {'driver 3, COILS': 9}
  - {'Wires to the coil group of driver 3, COILS': 5}
  - {coil knocker: 2}
- - {'driver 4, COILS': 1}
  - {'Wires to the coil group of driver 4, COILS': 1}
  - {coil drill_relay: 1}
- - {'driver 4, COILS': 9}
  - {'Wires to the coil group of driver 4, COILS': 4}
  - {coil drill_relay: 2}
- - {'driver 4, COILS': 2}
  - {'Wires to the coil group of driver 4, COILS': 2}
  - {coil winch_up: 1}
- - {'driver 4, COILS': 9}
  - {'Wires to the coil group of driver 4, COILS': 4}
  - {coil winch_up: 2}
- - {'driver 4, COILS': 3}
  - {'Wires to the coil group of driver 4, COILS': 3}
  - {coil winch_down: 1}
- - {'driver 4, COILS': 9}
  - {'Wires to the coil group of driver 4, COILS': 4}
  - {coil winch_down: 2}
- - {'main, DOT MATRIX': 1}
  - {Wires to Interstate 75: 1}
  - {Interstate 75: 1}
- - {'main, DOT MATRIX': 3}
  - {Wires to Interstate 75: 2}
  - {Interstate 75: 2}
- - {'main, DOT MATRIX': 4}
  - {Wires to Interstate 75: 3}
  - {Interstate 75: 3}
- - {'main, DOT MATRIX': 5}
  - {Wires to Interstate 75: 4}
  - {Interstate 75: 4}
- - {'main, SOUND': 1}
  - {Wires to WAV Trigger: 1}
  - {WAV Trigger: 1}
- - {'main, SOUND': 3}
  - {Wires to WAV Trigger: 2}
  - {WAV Trigger: 2}
- - {'main, LEDS': 1}
  - {Wires to LED strip: 1}
  - {LED strip: 1}
- - {'main, LEDS': 3}
  - {Wires to LED strip: 2}
  - {LED strip: 2}
- - {'main, SERVO': 1}
  - {Wires to Servo blast_door: 1}
  - {Servo blast_door: 1}
- - {'main, SERVO': 3}
  - {Wires to Servo blast_door: 2}
  - {Servo blast_door: 2}
- - {'main, OPTO POWER': 2}
  - {Wires to Optos: 1}
  - {Optos: 1}
- - {'main, OPTO POWER': 3}
  - {Wires to Optos: 2}
  - {Optos: 2}

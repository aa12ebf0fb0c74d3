%YAML 1.1
---
metadata: {title: Comet Mine}
connectors:
  Pico:
    pins: [4, 5, 6, 7, 9, 10, 11, 12, 14, 3, 34, 31, 33, 36, 32]
    pinlabels: [GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9, GP10, GND, GP28, GP26, AGND, 3V3, GP27]
    show_pincount: false
    notes: each input through its filter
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
  U1 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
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
  U2 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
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
  U3 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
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
  U4 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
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
  Drivers of flipper left:
    pins: [1, 2]
    pinlabels: [drain for gpio:11, its own fuse]
    show_pincount: false
  coil left_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms, hold 10%
  Drivers of flipper right:
    pins: [1, 2]
    pinlabels: [drain for gpio:12, its own fuse]
    show_pincount: false
  coil right_coil:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms, hold 10%
  Drivers of bank 1:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [drain for chain:0, drain for chain:1, drain for chain:2, drain for chain:3, drain for chain:4, drain for chain:5, drain for chain:6, drain for chain:7, its own fuse]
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
  Drivers of bank 2:
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    pinlabels: [drain for chain:8, drain for chain:9, drain for chain:10, drain for chain:11, drain for chain:12, drain for chain:13, drain for chain:14, drain for chain:15, its own fuse]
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
  Drivers of bank 3:
    pins: [1, 2, 3, 4, 5]
    pinlabels: [drain for chain:16, drain for chain:17, drain for chain:18, drain for chain:19, its own fuse]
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
  Drivers of bank 4 at 12 V:
    pins: [1, 2, 3, 4]
    pinlabels: [drain for chain:24, drain for chain:25, drain for chain:26, its own fuse]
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
  Shifters at the display board:
    pinlabels: [SDA, SCL, GND]
    show_pincount: false
    notes: never the bus's 5 V
  Display level shifters:
    pins: [1, 2, 4]
    pinlabels: [SDA, SCL, GND]
    show_pincount: false
  Display board:
    pinlabels: [5 V, GND]
    show_pincount: false
    notes: a ribbon goes on to the right panel's IN
  Display supply:
    pins: [1, 4, 2, 3]
    pinlabels: [+ by fuse 1, '-', + by fuse 2, + by fuse 3]
    show_pincount: false
  Right panel:
    pinlabels: [5 V, GND]
    show_pincount: false
    notes: as the player sees it; a ribbon goes on to the left panel's IN
  Left panel:
    pinlabels: [5 V, GND]
    show_pincount: false
    notes: as the player sees it
  WAV Trigger:
    pinlabels: [RX, GND]
    show_pincount: false
    notes: RX through its resistor
  INA180A2 at the shunt:
    pinlabels: [OUT, GND, VS]
    show_pincount: false
    notes: OUT through its filter
  Rail resistor:
    pinlabels: [low end]
    show_pincount: false
    notes: 100 kΩ 1% from the switched rail; the rest is at the Pico
cables:
  Wires to switches of Pico:
    category: bundle
    colors: [BUBN, BURD, BUOG, BUYE, BUGN, BUVT, BUGY, BUBK, BUWH, '']
    wirelabels: [blue-brown, blue-red, blue-orange, blue-yellow, blue-green, blue-violet, blue-grey, blue-black, blue-white, common]
  Wires to switches of U1 74HCS165:
    category: bundle
    colors: [WHBN, WHRD, WHOG, WHYE, WHGN, WHBU, WHVT, WHGY, '']
    wirelabels: [white-brown, white-red, white-orange, white-yellow, white-green, white-blue, white-violet, white-grey, common]
  Wires to switches of U2 74HCS165:
    category: bundle
    colors: [WHBK, GNBN, GNRD, GNOG, GNYE, GNBU, GNVT, GNGY, '']
    wirelabels: [white-black, green-brown, green-red, green-orange, green-yellow, green-blue, green-violet, green-grey, common]
  Wires to switches of U3 74HCS165:
    category: bundle
    colors: [GNBK, GNWH, YEBN, YERD, YEOG, YEGN, YEBU, YEVT, '']
    wirelabels: [green-black, green-white, yellow-brown, yellow-red, yellow-orange, yellow-green, yellow-blue, yellow-violet, common]
  Wires to switches of U4 74HCS165:
    category: bundle
    colors: [YEGY, YEBK, YEWH, OGBN, OGRD, OGYE, OGGN, OGBU, '']
    wirelabels: [yellow-grey, yellow-black, yellow-white, orange-brown, orange-red, orange-yellow, orange-green, orange-blue, common]
  Wires to flipper left:
    category: bundle
    colors: [RDBN, '']
    wirelabels: [red-brown, common]
  Wires to flipper right:
    category: bundle
    colors: [RDOG, '']
    wirelabels: [red-orange, common]
  Wires to bank 1:
    category: bundle
    colors: [RDYE, RDGN, RDBU, RDVT, RDGY, RDBK, RDWH, VTOG, '']
    wirelabels: [red-yellow, red-green, red-blue, red-violet, red-grey, red-black, red-white, violet-orange, common]
  Wires to bank 2:
    category: bundle
    colors: [VTYE, VTGN, VTBU, VTGY, VTBK, VTWH, BNRD, BNOG, '']
    wirelabels: [violet-yellow, violet-green, violet-blue, violet-grey, violet-black, violet-white, brown-red, brown-orange, common]
  Wires to bank 3:
    category: bundle
    colors: [BNYE, BNGN, BNBU, BNWH, '']
    wirelabels: [brown-yellow, brown-green, brown-blue, brown-white, common]
  Wires to bank 4 at 12 V:
    category: bundle
    colors: [BNVT, BNGY, BNBK, '']
    wirelabels: [brown-violet, brown-grey, brown-black, common]
  Wires to Shifters at the display board:
    category: bundle
    colors: ['', '', '']
    wirelabels: [SDA, SCL, GND]
  Wires to Display board:
    category: bundle
    colors: ['', '']
    wirelabels: [5 V, GND]
  Wires to Right panel:
    category: bundle
    colors: ['', '']
    wirelabels: [5 V, GND]
  Wires to Left panel:
    category: bundle
    colors: ['', '']
    wirelabels: [5 V, GND]
  Wires to WAV Trigger:
    category: bundle
    colors: ['', '']
    wirelabels: [RX, GND]
  Wires to INA180A2 at the shunt:
    category: bundle
    colors: ['', '', '']
    wirelabels: [OUT, GND, VS]
  Wires to Rail resistor:
    category: bundle
    colors: ['']
    wirelabels: [low end]
connections:
- - {Pico: 4}
  - {Wires to switches of Pico: 1}
  - {switch left_button: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch left_button: 2}
- - {Pico: 5}
  - {Wires to switches of Pico: 2}
  - {switch right_button: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch right_button: 2}
- - {Pico: 6}
  - {Wires to switches of Pico: 3}
  - {switch left_eos: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch left_eos: 2}
- - {Pico: 7}
  - {Wires to switches of Pico: 4}
  - {switch right_eos: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch right_eos: 2}
- - {Pico: 9}
  - {Wires to switches of Pico: 5}
  - {switch left_sling: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch left_sling: 2}
- - {Pico: 10}
  - {Wires to switches of Pico: 6}
  - {switch right_sling: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch right_sling: 2}
- - {Pico: 11}
  - {Wires to switches of Pico: 7}
  - {switch left_bumper: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch left_bumper: 2}
- - {Pico: 12}
  - {Wires to switches of Pico: 8}
  - {switch right_bumper: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch right_bumper: 2}
- - {Pico: 14}
  - {Wires to switches of Pico: 9}
  - {switch left_outlane: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 10}
  - {switch left_outlane: 2}
- - {U1 74HCS165: 11}
  - {Wires to switches of U1 74HCS165: 1}
  - {switch lane_o: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lane_o: 2}
- - {U1 74HCS165: 12}
  - {Wires to switches of U1 74HCS165: 2}
  - {switch lane_r: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lane_r: 2}
- - {U1 74HCS165: 13}
  - {Wires to switches of U1 74HCS165: 3}
  - {switch lane_e: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lane_e: 2}
- - {U1 74HCS165: 14}
  - {Wires to switches of U1 74HCS165: 4}
  - {switch left_inlane: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch left_inlane: 2}
- - {U1 74HCS165: 3}
  - {Wires to switches of U1 74HCS165: 5}
  - {switch right_inlane: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch right_inlane: 2}
- - {U1 74HCS165: 4}
  - {Wires to switches of U1 74HCS165: 6}
  - {switch right_outlane: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch right_outlane: 2}
- - {U1 74HCS165: 5}
  - {Wires to switches of U1 74HCS165: 7}
  - {switch vault_exit: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch vault_exit: 2}
- - {U1 74HCS165: 6}
  - {Wires to switches of U1 74HCS165: 8}
  - {switch orbit_top: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch orbit_top: 2}
- - {U2 74HCS165: 11}
  - {Wires to switches of U2 74HCS165: 1}
  - {switch right_orbit: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch right_orbit: 2}
- - {U2 74HCS165: 12}
  - {Wires to switches of U2 74HCS165: 2}
  - {switch left_ramp: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch left_ramp: 2}
- - {U2 74HCS165: 13}
  - {Wires to switches of U2 74HCS165: 3}
  - {switch right_ramp: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch right_ramp: 2}
- - {U2 74HCS165: 14}
  - {Wires to switches of U2 74HCS165: 4}
  - {switch drop_1: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch drop_1: 2}
- - {U2 74HCS165: 3}
  - {Wires to switches of U2 74HCS165: 5}
  - {switch drop_2: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch drop_2: 2}
- - {U2 74HCS165: 4}
  - {Wires to switches of U2 74HCS165: 6}
  - {switch drop_3: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch drop_3: 2}
- - {U2 74HCS165: 5}
  - {Wires to switches of U2 74HCS165: 7}
  - {switch drill_target: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch drill_target: 2}
- - {U2 74HCS165: 6}
  - {Wires to switches of U2 74HCS165: 8}
  - {switch drill_left: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch drill_left: 2}
- - {U3 74HCS165: 11}
  - {Wires to switches of U3 74HCS165: 1}
  - {switch drill_right: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch drill_right: 2}
- - {U3 74HCS165: 12}
  - {Wires to switches of U3 74HCS165: 2}
  - {switch cage_switch: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch cage_switch: 2}
- - {U3 74HCS165: 13}
  - {Wires to switches of U3 74HCS165: 3}
  - {switch winch_bottom: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch winch_bottom: 2}
- - {U3 74HCS165: 14}
  - {Wires to switches of U3 74HCS165: 4}
  - {switch winch_top: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch winch_top: 2}
- - {U3 74HCS165: 3}
  - {Wires to switches of U3 74HCS165: 5}
  - {switch office_switch: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch office_switch: 2}
- - {U3 74HCS165: 4}
  - {Wires to switches of U3 74HCS165: 6}
  - {switch vault_entry: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch vault_entry: 2}
- - {U3 74HCS165: 5}
  - {Wires to switches of U3 74HCS165: 7}
  - {switch wagon_1: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch wagon_1: 2}
- - {U3 74HCS165: 6}
  - {Wires to switches of U3 74HCS165: 8}
  - {switch wagon_2: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch wagon_2: 2}
- - {U4 74HCS165: 11}
  - {Wires to switches of U4 74HCS165: 1}
  - {switch outhole_switch: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch outhole_switch: 2}
- - {U4 74HCS165: 12}
  - {Wires to switches of U4 74HCS165: 2}
  - {switch trough_entry: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch trough_entry: 2}
- - {U4 74HCS165: 13}
  - {Wires to switches of U4 74HCS165: 3}
  - {switch shooter_lane: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch shooter_lane: 2}
- - {U4 74HCS165: 14}
  - {Wires to switches of U4 74HCS165: 4}
  - {switch start_button: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch start_button: 2}
- - {U4 74HCS165: 3}
  - {Wires to switches of U4 74HCS165: 5}
  - {switch coin_slot: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch coin_slot: 2}
- - {U4 74HCS165: 4}
  - {Wires to switches of U4 74HCS165: 6}
  - {switch tilt_bob: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch tilt_bob: 2}
- - {U4 74HCS165: 5}
  - {Wires to switches of U4 74HCS165: 7}
  - {switch coin_door: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch coin_door: 2}
- - {U4 74HCS165: 6}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch service_button: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 9}
  - {switch service_button: 2}
- - {Drivers of flipper left: 1}
  - {Wires to flipper left: 1}
  - {coil left_coil: 1}
- - {Drivers of flipper left: 2}
  - {Wires to flipper left: 2}
  - {coil left_coil: 2}
- - {Drivers of flipper right: 1}
  - {Wires to flipper right: 1}
  - {coil right_coil: 1}
- - {Drivers of flipper right: 2}
  - {Wires to flipper right: 2}
  - {coil right_coil: 2}
- - {Drivers of bank 1: 1}
  - {Wires to bank 1: 1}
  - {coil upper_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil upper_coil: 2}
- - {Drivers of bank 1: 2}
  - {Wires to bank 1: 2}
  - {coil left_sling_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil left_sling_coil: 2}
- - {Drivers of bank 1: 3}
  - {Wires to bank 1: 3}
  - {coil right_sling_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil right_sling_coil: 2}
- - {Drivers of bank 1: 4}
  - {Wires to bank 1: 4}
  - {coil left_pop: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil left_pop: 2}
- - {Drivers of bank 1: 5}
  - {Wires to bank 1: 5}
  - {coil right_pop: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil right_pop: 2}
- - {Drivers of bank 1: 6}
  - {Wires to bank 1: 6}
  - {coil kickback_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil kickback_coil: 2}
- - {Drivers of bank 1: 7}
  - {Wires to bank 1: 7}
  - {coil drop_reset: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil drop_reset: 2}
- - {Drivers of bank 1: 8}
  - {Wires to bank 1: 8}
  - {coil drop_3_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil drop_3_coil: 2}
- - {Drivers of bank 2: 1}
  - {Wires to bank 2: 1}
  - {coil outhole_kick: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil outhole_kick: 2}
- - {Drivers of bank 2: 2}
  - {Wires to bank 2: 2}
  - {coil trough_eject: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil trough_eject: 2}
- - {Drivers of bank 2: 3}
  - {Wires to bank 2: 3}
  - {coil launcher: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil launcher: 2}
- - {Drivers of bank 2: 4}
  - {Wires to bank 2: 4}
  - {coil office_eject: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil office_eject: 2}
- - {Drivers of bank 2: 5}
  - {Wires to bank 2: 5}
  - {coil vault_eject: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil vault_eject: 2}
- - {Drivers of bank 2: 6}
  - {Wires to bank 2: 6}
  - {coil wagon_brake: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil wagon_brake: 2}
- - {Drivers of bank 2: 7}
  - {Wires to bank 2: 7}
  - {coil chute_coil: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil chute_coil: 2}
- - {Drivers of bank 2: 8}
  - {Wires to bank 2: 8}
  - {coil points_on: 1}
- - {Drivers of bank 2: 9}
  - {Wires to bank 2: 9}
  - {coil points_on: 2}
- - {Drivers of bank 3: 1}
  - {Wires to bank 3: 1}
  - {coil points_off: 1}
- - {Drivers of bank 3: 5}
  - {Wires to bank 3: 5}
  - {coil points_off: 2}
- - {Drivers of bank 3: 2}
  - {Wires to bank 3: 2}
  - {coil prop_coil: 1}
- - {Drivers of bank 3: 5}
  - {Wires to bank 3: 5}
  - {coil prop_coil: 2}
- - {Drivers of bank 3: 3}
  - {Wires to bank 3: 3}
  - {coil lodestone_coil: 1}
- - {Drivers of bank 3: 5}
  - {Wires to bank 3: 5}
  - {coil lodestone_coil: 2}
- - {Drivers of bank 3: 4}
  - {Wires to bank 3: 4}
  - {coil knocker: 1}
- - {Drivers of bank 3: 5}
  - {Wires to bank 3: 5}
  - {coil knocker: 2}
- - {Drivers of bank 4 at 12 V: 1}
  - {Wires to bank 4 at 12 V: 1}
  - {coil drill_relay: 1}
- - {Drivers of bank 4 at 12 V: 4}
  - {Wires to bank 4 at 12 V: 4}
  - {coil drill_relay: 2}
- - {Drivers of bank 4 at 12 V: 2}
  - {Wires to bank 4 at 12 V: 2}
  - {coil winch_up: 1}
- - {Drivers of bank 4 at 12 V: 4}
  - {Wires to bank 4 at 12 V: 4}
  - {coil winch_up: 2}
- - {Drivers of bank 4 at 12 V: 3}
  - {Wires to bank 4 at 12 V: 3}
  - {coil winch_down: 1}
- - {Drivers of bank 4 at 12 V: 4}
  - {Wires to bank 4 at 12 V: 4}
  - {coil winch_down: 2}
- - {Display level shifters: 1}
  - {Wires to Shifters at the display board: 1}
  - {Shifters at the display board: 1}
- - {Display level shifters: 2}
  - {Wires to Shifters at the display board: 2}
  - {Shifters at the display board: 2}
- - {Display level shifters: 4}
  - {Wires to Shifters at the display board: 3}
  - {Shifters at the display board: 3}
- - {Display supply: 1}
  - {Wires to Display board: 1}
  - {Display board: 1}
- - {Display supply: 4}
  - {Wires to Display board: 2}
  - {Display board: 2}
- - {Display supply: 2}
  - {Wires to Right panel: 1}
  - {Right panel: 1}
- - {Display supply: 4}
  - {Wires to Right panel: 2}
  - {Right panel: 2}
- - {Display supply: 3}
  - {Wires to Left panel: 1}
  - {Left panel: 1}
- - {Display supply: 4}
  - {Wires to Left panel: 2}
  - {Left panel: 2}
- - {Pico: 34}
  - {Wires to WAV Trigger: 1}
  - {WAV Trigger: 1}
- - {Pico: 3}
  - {Wires to WAV Trigger: 2}
  - {WAV Trigger: 2}
- - {Pico: 31}
  - {Wires to INA180A2 at the shunt: 1}
  - {INA180A2 at the shunt: 1}
- - {Pico: 33}
  - {Wires to INA180A2 at the shunt: 2}
  - {INA180A2 at the shunt: 2}
- - {Pico: 36}
  - {Wires to INA180A2 at the shunt: 3}
  - {INA180A2 at the shunt: 3}
- - {Pico: 32}
  - {Wires to Rail resistor: 1}
  - {Rail resistor: 1}

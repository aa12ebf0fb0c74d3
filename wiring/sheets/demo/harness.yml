%YAML 1.1
---
metadata: {title: Night Flight}
connectors:
  Pico:
    pins: [4, 5, 6, 7, 3]
    pinlabels: [GP2, GP3, GP4, GP5, GND]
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
    notes: normally closed
  U1 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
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
  switch lower_bumper:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_f:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_l:
    pinlabels: [input, ground]
    show_pincount: false
  switch lane_y:
    pinlabels: [input, ground]
    show_pincount: false
  U2 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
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
  switch spinner_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch orbit_top:
    pinlabels: [input, ground]
    show_pincount: false
  switch left_target:
    pinlabels: [input, ground]
    show_pincount: false
  switch centre_target:
    pinlabels: [input, ground]
    show_pincount: false
  U3 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 6, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, D7, GND]
    show_pincount: false
    notes: each input through its filter
  switch drop_1:
    pinlabels: [input, ground]
    show_pincount: false
  switch drop_2:
    pinlabels: [input, ground]
    show_pincount: false
  switch drop_3:
    pinlabels: [input, ground]
    show_pincount: false
  switch saucer_switch:
    pinlabels: [input, ground]
    show_pincount: false
  switch shooter_lane:
    pinlabels: [input, ground]
    show_pincount: false
  switch trough_1:
    pinlabels: [input, ground]
    show_pincount: false
  switch trough_2:
    pinlabels: [input, ground]
    show_pincount: false
  switch trough_3:
    pinlabels: [input, ground]
    show_pincount: false
  U4 74HCS165:
    pins: [11, 12, 13, 14, 3, 4, 5, 8]
    pinlabels: [D0, D1, D2, D3, D4, D5, D6, GND]
    show_pincount: false
    notes: each input through its filter
  switch trough_jam:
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
  switch coin_door:
    pinlabels: [input, ground]
    show_pincount: false
  switch service_button:
    pinlabels: [input, ground]
    show_pincount: false
  Drivers of flipper left:
    pins: [1, 2, 3]
    pinlabels: [drain for gpio:10, drain for gpio:11, its own fuse]
    show_pincount: false
  coil left_power:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 40 ms
  coil left_hold:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 10 ms, hold 100%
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
  coil lower_pop:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 15 ms
  coil drop_reset:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 30 ms
  coil saucer_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil trough_eject:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  Drivers of bank 2:
    pins: [1, 2, 3, 4]
    pinlabels: [drain for chain:8, drain for chain:9, drain for chain:10, its own fuse]
    show_pincount: false
  coil launcher:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 25 ms
  coil knocker:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 20 ms
  coil chime:
    pinlabels: [driver, 'supply, diode band']
    show_pincount: false
    notes: 10 ms
  Text display:
    pinlabels: [SDA, SCL, 5 V, GND]
    show_pincount: false
    notes: 20x4 HD44780 with PCF8574 backpack
  Display level shifters:
    pins: [1, 2, 3, 4]
    pinlabels: [SDA, SCL, 5 V, GND]
    show_pincount: false
cables:
  Wires to switches of Pico:
    category: bundle
    colors: [BUVT, BUGY, BKBU, BKGN, '']
    wirelabels: [blue-violet, blue-grey, black-blue, black-green, common]
  Wires to switches of U1 74HCS165:
    category: bundle
    colors: [WHBN, WHRD, WHOG, WHYE, WHGN, WHBU, WHVT, WHGY, '']
    wirelabels: [white-brown, white-red, white-orange, white-yellow, white-green, white-blue, white-violet, white-grey, common]
  Wires to switches of U2 74HCS165:
    category: bundle
    colors: [GNBN, GNRD, GNOG, GNYE, GNBK, GNBU, GNVT, GNGY, '']
    wirelabels: [green-brown, green-red, green-orange, green-yellow, green-black, green-blue, green-violet, green-grey, common]
  Wires to switches of U3 74HCS165:
    category: bundle
    colors: [YEBN, YERD, YEOG, YEBK, YEGN, YEBU, YEVT, YEGY, '']
    wirelabels: [yellow-brown, yellow-red, yellow-orange, yellow-black, yellow-green, yellow-blue, yellow-violet, yellow-grey, common]
  Wires to switches of U4 74HCS165:
    category: bundle
    colors: [OGBN, OGRD, OGBK, OGYE, OGGN, OGBU, OGVT, '']
    wirelabels: [orange-brown, orange-red, orange-black, orange-yellow, orange-green, orange-blue, orange-violet, common]
  Wires to flipper left:
    category: bundle
    colors: [RDBU, RDVT, '']
    wirelabels: [red-blue, red-violet, common]
  Wires to flipper right:
    category: bundle
    colors: [RDGN, '']
    wirelabels: [red-green, common]
  Wires to bank 1:
    category: bundle
    colors: [VTBN, VTRD, VTOG, VTYE, VTGN, VTBU, VTBK, VTGY, '']
    wirelabels: [violet-brown, violet-red, violet-orange, violet-yellow, violet-green, violet-blue, violet-black, violet-grey, common]
  Wires to bank 2:
    category: bundle
    colors: [BNBK, BNRD, BNOG, '']
    wirelabels: [brown-black, brown-red, brown-orange, common]
  Wires to Text display:
    category: bundle
    colors: ['', '', '', '']
    wirelabels: [SDA, SCL, 5 V, GND]
connections:
- - {Pico: 4}
  - {Wires to switches of Pico: 1}
  - {switch left_button: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 5}
  - {switch left_button: 2}
- - {Pico: 5}
  - {Wires to switches of Pico: 2}
  - {switch right_button: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 5}
  - {switch right_button: 2}
- - {Pico: 6}
  - {Wires to switches of Pico: 3}
  - {switch left_eos: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 5}
  - {switch left_eos: 2}
- - {Pico: 7}
  - {Wires to switches of Pico: 4}
  - {switch right_eos: 1}
- - {Pico: 3}
  - {Wires to switches of Pico: 5}
  - {switch right_eos: 2}
- - {U1 74HCS165: 11}
  - {Wires to switches of U1 74HCS165: 1}
  - {switch left_sling: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch left_sling: 2}
- - {U1 74HCS165: 12}
  - {Wires to switches of U1 74HCS165: 2}
  - {switch right_sling: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch right_sling: 2}
- - {U1 74HCS165: 13}
  - {Wires to switches of U1 74HCS165: 3}
  - {switch left_bumper: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch left_bumper: 2}
- - {U1 74HCS165: 14}
  - {Wires to switches of U1 74HCS165: 4}
  - {switch right_bumper: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch right_bumper: 2}
- - {U1 74HCS165: 3}
  - {Wires to switches of U1 74HCS165: 5}
  - {switch lower_bumper: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lower_bumper: 2}
- - {U1 74HCS165: 4}
  - {Wires to switches of U1 74HCS165: 6}
  - {switch lane_f: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lane_f: 2}
- - {U1 74HCS165: 5}
  - {Wires to switches of U1 74HCS165: 7}
  - {switch lane_l: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lane_l: 2}
- - {U1 74HCS165: 6}
  - {Wires to switches of U1 74HCS165: 8}
  - {switch lane_y: 1}
- - {U1 74HCS165: 8}
  - {Wires to switches of U1 74HCS165: 9}
  - {switch lane_y: 2}
- - {U2 74HCS165: 11}
  - {Wires to switches of U2 74HCS165: 1}
  - {switch left_outlane: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch left_outlane: 2}
- - {U2 74HCS165: 12}
  - {Wires to switches of U2 74HCS165: 2}
  - {switch left_inlane: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch left_inlane: 2}
- - {U2 74HCS165: 13}
  - {Wires to switches of U2 74HCS165: 3}
  - {switch right_inlane: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch right_inlane: 2}
- - {U2 74HCS165: 14}
  - {Wires to switches of U2 74HCS165: 4}
  - {switch right_outlane: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch right_outlane: 2}
- - {U2 74HCS165: 3}
  - {Wires to switches of U2 74HCS165: 5}
  - {switch spinner_switch: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch spinner_switch: 2}
- - {U2 74HCS165: 4}
  - {Wires to switches of U2 74HCS165: 6}
  - {switch orbit_top: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch orbit_top: 2}
- - {U2 74HCS165: 5}
  - {Wires to switches of U2 74HCS165: 7}
  - {switch left_target: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch left_target: 2}
- - {U2 74HCS165: 6}
  - {Wires to switches of U2 74HCS165: 8}
  - {switch centre_target: 1}
- - {U2 74HCS165: 8}
  - {Wires to switches of U2 74HCS165: 9}
  - {switch centre_target: 2}
- - {U3 74HCS165: 11}
  - {Wires to switches of U3 74HCS165: 1}
  - {switch drop_1: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch drop_1: 2}
- - {U3 74HCS165: 12}
  - {Wires to switches of U3 74HCS165: 2}
  - {switch drop_2: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch drop_2: 2}
- - {U3 74HCS165: 13}
  - {Wires to switches of U3 74HCS165: 3}
  - {switch drop_3: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch drop_3: 2}
- - {U3 74HCS165: 14}
  - {Wires to switches of U3 74HCS165: 4}
  - {switch saucer_switch: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch saucer_switch: 2}
- - {U3 74HCS165: 3}
  - {Wires to switches of U3 74HCS165: 5}
  - {switch shooter_lane: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch shooter_lane: 2}
- - {U3 74HCS165: 4}
  - {Wires to switches of U3 74HCS165: 6}
  - {switch trough_1: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch trough_1: 2}
- - {U3 74HCS165: 5}
  - {Wires to switches of U3 74HCS165: 7}
  - {switch trough_2: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch trough_2: 2}
- - {U3 74HCS165: 6}
  - {Wires to switches of U3 74HCS165: 8}
  - {switch trough_3: 1}
- - {U3 74HCS165: 8}
  - {Wires to switches of U3 74HCS165: 9}
  - {switch trough_3: 2}
- - {U4 74HCS165: 11}
  - {Wires to switches of U4 74HCS165: 1}
  - {switch trough_jam: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch trough_jam: 2}
- - {U4 74HCS165: 12}
  - {Wires to switches of U4 74HCS165: 2}
  - {switch start_button: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch start_button: 2}
- - {U4 74HCS165: 13}
  - {Wires to switches of U4 74HCS165: 3}
  - {switch coin_slot: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch coin_slot: 2}
- - {U4 74HCS165: 14}
  - {Wires to switches of U4 74HCS165: 4}
  - {switch tilt_bob: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch tilt_bob: 2}
- - {U4 74HCS165: 3}
  - {Wires to switches of U4 74HCS165: 5}
  - {switch slam_switch: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch slam_switch: 2}
- - {U4 74HCS165: 4}
  - {Wires to switches of U4 74HCS165: 6}
  - {switch coin_door: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch coin_door: 2}
- - {U4 74HCS165: 5}
  - {Wires to switches of U4 74HCS165: 7}
  - {switch service_button: 1}
- - {U4 74HCS165: 8}
  - {Wires to switches of U4 74HCS165: 8}
  - {switch service_button: 2}
- - {Drivers of flipper left: 1}
  - {Wires to flipper left: 1}
  - {coil left_power: 1}
- - {Drivers of flipper left: 3}
  - {Wires to flipper left: 3}
  - {coil left_power: 2}
- - {Drivers of flipper left: 2}
  - {Wires to flipper left: 2}
  - {coil left_hold: 1}
- - {Drivers of flipper left: 3}
  - {Wires to flipper left: 3}
  - {coil left_hold: 2}
- - {Drivers of flipper right: 1}
  - {Wires to flipper right: 1}
  - {coil right_coil: 1}
- - {Drivers of flipper right: 2}
  - {Wires to flipper right: 2}
  - {coil right_coil: 2}
- - {Drivers of bank 1: 1}
  - {Wires to bank 1: 1}
  - {coil left_sling_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil left_sling_coil: 2}
- - {Drivers of bank 1: 2}
  - {Wires to bank 1: 2}
  - {coil right_sling_coil: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil right_sling_coil: 2}
- - {Drivers of bank 1: 3}
  - {Wires to bank 1: 3}
  - {coil left_pop: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil left_pop: 2}
- - {Drivers of bank 1: 4}
  - {Wires to bank 1: 4}
  - {coil right_pop: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil right_pop: 2}
- - {Drivers of bank 1: 5}
  - {Wires to bank 1: 5}
  - {coil lower_pop: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil lower_pop: 2}
- - {Drivers of bank 1: 6}
  - {Wires to bank 1: 6}
  - {coil drop_reset: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil drop_reset: 2}
- - {Drivers of bank 1: 7}
  - {Wires to bank 1: 7}
  - {coil saucer_eject: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil saucer_eject: 2}
- - {Drivers of bank 1: 8}
  - {Wires to bank 1: 8}
  - {coil trough_eject: 1}
- - {Drivers of bank 1: 9}
  - {Wires to bank 1: 9}
  - {coil trough_eject: 2}
- - {Drivers of bank 2: 1}
  - {Wires to bank 2: 1}
  - {coil launcher: 1}
- - {Drivers of bank 2: 4}
  - {Wires to bank 2: 4}
  - {coil launcher: 2}
- - {Drivers of bank 2: 2}
  - {Wires to bank 2: 2}
  - {coil knocker: 1}
- - {Drivers of bank 2: 4}
  - {Wires to bank 2: 4}
  - {coil knocker: 2}
- - {Drivers of bank 2: 3}
  - {Wires to bank 2: 3}
  - {coil chime: 1}
- - {Drivers of bank 2: 4}
  - {Wires to bank 2: 4}
  - {coil chime: 2}
- - {Display level shifters: 1}
  - {Wires to Text display: 1}
  - {Text display: 1}
- - {Display level shifters: 2}
  - {Wires to Text display: 2}
  - {Text display: 2}
- - {Display level shifters: 3}
  - {Wires to Text display: 3}
  - {Text display: 3}
- - {Display level shifters: 4}
  - {Wires to Text display: 4}
  - {Text display: 4}

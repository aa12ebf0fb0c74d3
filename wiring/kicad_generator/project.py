"""A board's KiCad project file, which holds the rules that it is checked by."""

import json

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import Board


def project(board: Board) -> str:
    rules = {
        "min_clearance": limits.GAP,
        "min_track_width": limits.SIGNAL_WIDTH,
        "min_copper_edge_clearance": limits.EDGE_GAP,
        "min_through_hole_diameter": 0.3,
        "min_via_diameter": 0.6,
        "min_via_annular_width": 0.14,
        "min_hole_clearance": 0.25,
        "min_hole_to_hole": 0.3,
        "min_text_height": limits.TEXT_HEIGHT,
        "min_text_thickness": limits.TEXT_LINE,
        "min_resolved_spokes": 0,  # the heavy pads are solid, and their necks are measured
    }
    shared = {"track_width": limits.SIGNAL_WIDTH, "via_diameter": limits.VIA, "via_drill": limits.VIA_DRILL}
    classes = [
        {"name": "Default", "clearance": limits.GAP, "priority": 2**31 - 1, **shared},
        {"name": "48V", "clearance": limits.HIGH_GAP, "priority": 0, **shared},
    ]
    patterns = [{"netclass": "48V", "pattern": net} for net in sorted(board.high_nets)]
    ignored = ("power_pin_not_driven", "lib_symbol_issues", "footprint_link_issues")  # power comes by connectors
    settings = {
        "meta": {"filename": f"{board.name}.kicad_pro", "version": 3},
        "board": {"design_settings": {"rules": rules, "rule_severities": {"lib_footprint_issues": "ignore"}}},
        "erc": {"rule_severities": dict.fromkeys(ignored, "ignore")},
        "net_settings": {"meta": {"version": 4}, "classes": classes, "netclass_patterns": patterns},
    }
    return json.dumps(settings, indent=2) + "\n"


def further_rules() -> str:
    pads = "A.Type == 'Pad' && B.Type == 'Pad' && A.hasNetclass('48V') && A.Net != B.Net"
    screw = "A.memberOfFootprint('H*') && B.Type == 'Zone'"
    washer, bare = (radius - limits.SCREW_RADIUS for radius in (limits.WASHER_RADIUS, limits.BARE_RADIUS))
    return f"""(version 1)
(rule "Bare pads at coil voltage" (constraint clearance (min {limits.BARE_HIGH_GAP}mm)) (condition "{pads}"))
(rule "Screws" (constraint hole_clearance (min {washer:g}mm)) (condition "{screw}"))
(rule "Washers" (layer outer) (constraint hole_clearance (min {bare:g}mm)) (condition "{screw}"))
"""

"""Reads a report as its reader would, and holds each count in a finding against the list of switches below it."""

import re
from html import unescape

from backbox_host.board.live.bounce import SOUND_BOUNCE_US
from backbox_host.diagnostics.doctor.report import report_page
from backbox_host.diagnostics.doctor.report_data import BOUNCE_BOUNDS_MS, gather

NUMBER = r"\b(\d[\d,]*)"


def numbers(pattern, text):
    return [[int(group.replace(",", "")) for group in found.groups()] for found in re.finditer(pattern, text)]


def listed_switches(page):
    """Each one's hits, its movements, and whether it is marked."""
    rows = {}
    for mark, name, body in re.findall(r'<section class="switch( faulty)?">\s*<h3>(\S+) (.*?)</section>', page, re.S):
        bars = re.findall(r"<text(?![^>]*bound)[^>]*>(\d+)<", body.partition("Bounce time")[2])
        rows[unescape(name)] = numbers(rf"<small>{NUMBER} hit", body)[0][0], sum(map(int, bars)), bool(mark)
    return rows


def long_bounces(source, switch):
    """The bars of its histogram beyond the limit."""
    return sum(gather(source, {})[switch].bounces.counts[BOUNCE_BOUNDS_MS.index(SOUND_BOUNCE_US / 1000) + 1 :])


def disagreements(source, result):
    if not result["faults"]:
        return []
    page = report_page(source, result)
    rows, wrong = listed_switches(page), []
    drawn = ['class="wave"' in part.partition("</section>")[0] for part in page.split('<section class="finding">')[1:]]
    for fault, has_a_waveform in zip(result["faults"], drawn, strict=True):
        evidence = fault["evidence"].partition(" This also explains")[0]
        named = [word for word in re.findall(r"\w+", evidence) if word in source.machine.switches] or [fault["device"]]
        hits, movements = (sum(rows[name][at] for name in named if name in rows) for at in (0, 1))
        blamed = [fault["device"]] if fault["device"] in source.machine.switches else fault.get("switches", [])
        claims = {
            "hits": all(count == hits for (count,) in numbers(rf"{NUMBER} hits?\b", evidence)),
            "hits since": all(count < hits for (count,) in numbers(rf"{NUMBER} of them", evidence)),
            "closures": all(count <= hits for (count,) in numbers(rf"closed {NUMBER} times", evidence)),
            "movements": all(count <= movements for (count,) in numbers(rf"{NUMBER} movements", evidence)),
            "long bounces": all(
                count == long_bounces(source, fault["device"])
                for (count,) in numbers(rf"{NUMBER} of its last [\d,]+ movements", evidence)
            ),
            "part of a whole": all(a <= b for a, b in numbers(rf"{NUMBER} of (?:its )?(?:last )?{NUMBER}", evidence)),
            "never": "never closes" not in fault["message"] or rows[fault["device"]][0] == 0,
            "switches": all(count == len(blamed) for (count,) in numbers(rf"{NUMBER} switches", fault["message"])),
            "marked": all(rows[name][2] for name in blamed),
            "waveform": has_a_waveform or not (blamed or fault["device"] in source.machine.flippers),
        }
        wrong += [(claim, fault["code"], evidence, hits, movements) for claim, holds in claims.items() if not holds]
    return wrong

"""One shot of the rig as SVG: the ball and the bat at each step, in red if the ball fell through."""

import math

from backbox_host.simulation.kinds.flippers.bat_shape import core
from backbox_host.simulation.kinds.flippers.rig import BAT, BOTTOM, LEFT, RIGHT, TOP, Shot
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, BAT_TIP_RADIUS

_RED, _GREEN, _GREY = "#c62828", "#2e7d32", "#546e7a"
_MARGIN, _CAPTION = 20, 26
_MOST_MOMENTS = 16


def draw(shot: Shot) -> str:
    colour, verdict = (_RED, "fell through the bat") if shot.fell_through else (_GREEN, "did not fall through")
    x, y = LEFT - _MARGIN, TOP - _MARGIN - _CAPTION
    width, height = RIGHT + _MARGIN - x, BOTTOM + _MARGIN - y
    outline = " ".join(f"{along:.1f},{above:.1f}" for along, above in core(BAT.length))
    path = " ".join(f"{ball.real:.1f},{ball.imag:.1f}" for ball, _ in shot.moments)
    bats, balls = [], []
    for step, (ball, bat_rad) in list(enumerate(shot.moments))[:: math.ceil(len(shot.moments) / _MOST_MOMENTS)]:
        bats.append(
            f'<polygon points="{outline}" transform="rotate({math.degrees(bat_rad):.1f})" opacity="0.3" '
            f'fill="{_GREY}" stroke="{_GREY}" stroke-width="{2 * BAT_TIP_RADIUS}" stroke-linejoin="round"/>'
        )
        label_radius = BAT.length + BAT_TIP_RADIUS + 7
        if len(shot.moments) <= _MOST_MOMENTS:
            bats.append(_label(label_radius * math.cos(bat_rad), label_radius * math.sin(bat_rad), step, _GREY))
        balls.append(
            f'<circle cx="{ball.real:.1f}" cy="{ball.imag:.1f}" r="{BALL_RADIUS}" fill="white" fill-opacity="0.7" '
            f'stroke="{colour}"/>{_label(ball.real, ball.imag, step, colour)}'
        )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{2 * width}" '
        f'height="{2 * height}" font-family="sans-serif" font-size="8">',
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="white"/>',
        f'<rect x="{LEFT}" y="{TOP}" width="{RIGHT - LEFT}" height="{BOTTOM - TOP}" fill="none" stroke="{_GREY}" '
        'stroke-dasharray="4 3"/>',
        *bats,
        f'<polyline points="{path}" fill="none" stroke="{colour}"/>',
        *balls,
        f'<rect x="{x}" y="{y}" width="{width}" height="{_CAPTION + _MARGIN - 4}" fill="white"/>',
        f'<text x="{LEFT}" y="{y + 20}" font-size="12" fill="{colour}">'
        f"Shot {shot.number:,}, at {shot.speed / 1000:.1f} m/s, {verdict}</text>",
        f'<text x="{LEFT}" y="{y + 34}" fill="{_GREY}">Numbers are steps. The dashed walls end the shot.</text>',
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _label(x: float, y: float, step: int, colour: str) -> str:
    return f'<text x="{x:.1f}" y="{y + 3:.1f}" text-anchor="middle" fill="{colour}">{step}</text>'

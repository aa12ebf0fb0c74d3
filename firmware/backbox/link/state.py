"""What the link says of a machine when it is asked for its `state`."""

from backbox.reflex.header import NOW, SHUTDOWN
from backbox.reflex.reasons import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.balls.balls import Balls
    from backbox.game.machine import Machine
    from backbox.link.frames import Message


def _account_of(balls: "Balls") -> "Message":
    """The host puts it into words."""
    return {
        "loose": balls.on_playfield,
        "installed": balls.installed,
        "wanted": balls.wanted,
        "short": balls.live < balls.wanted,
        "paused": balls.paused,
        "searching": bool(balls.searcher.round),
        "trough": balls.trough.name,
        "devices": [
            [each.name, each.kind, each.target and each.target.name, each.room, int(each.manual)]
            + [each.count, each.locked, each.held, int(each.ejecting)]
            + [int(timer.running) for timer in (each.flight, each.hold, each.counter.timer)]
            + [int(each.broken)]
            for each in balls.devices
        ],
    }


def state_of(machine: "Machine") -> "Message":
    game, m = machine.game, machine.reflex.memory
    modes = game.rules.modes if game else []
    state: Message = {
        "now": m[NOW],
        "active": [at for at, active in enumerate(machine.switches.active) if active],
        "coils_on": [at for at in range(len(machine.coils.names)) if machine.reflex.is_driven(at)],
        "hits": list(machine.switches.hits),
        "faults": [[row.code, row.device, row.scan, row.count, row.detail] for row in machine.bus.faults],
        "lines": machine.screen.lines(),
        "scores": game.play.scores() if game else [machine.tally.points],
        "ball": game.play.ball if game else 0,
        "blocked": machine.reflex.is_blocked(),
        "walking": machine.switches.muted,
        "audits": game.saved.data["audits"] if game else {},
        "lifetime_hits": game.records.lifetime_hits() if game else list(machine.switches.hits),
        "serial": game.saved.data["serial"] if game else 0,
        "shutdown": NAMES[m[SHUTDOWN]],
        "pulses": machine.coils.pulse_scans,
        "balls": machine.balls and _account_of(machine.balls),
        "modes": [[mode.name, mode.priority, mode.left_ms] for mode in modes if mode.running],
        "positions": {},
        "segments": None,
        "sounds": None,
    }
    for device in machine.devices:
        device.describe(state)
    return state

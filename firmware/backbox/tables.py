"""`machine.tab`: the machine file as the host compiles it for the board.

Names are already indices, and times are already scans. It is dropped once the board has started, so each
part copies what it needs.
"""

from backbox.checksummed_file import seal, unseal
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    # Each kind in `kinds/` declares the rows of its own section. These are the others.

    class SwitchColumns(TypedDict):
        name: list[str]
        position: list[int]
        active_low: list[int]
        close_scans: list[int]
        open_scans: list[int]
        stuck_s: list[int]
        points: list[int]
        chatter: list[int]

    class CoilColumns(TypedDict):
        name: list[str]
        position: list[int]
        pulse: list[int]
        continuous: list[int]
        longest: list[int]
        high: list[int]
        low: list[int]
        rest: list[int]
        cost: list[int]
        budget: list[int]
        longest_hold: list[int]
        pulse_heat: list[int]
        high_heat: list[int]
        cooling: list[int]
        account: list[int]

    class LightColumns(TypedDict):
        name: list[str]
        led: list[int]
        count: list[int]
        colour: list[int]
        stored: str | None
        strip: int  # LEDs. Each lamp, and then each light on a coil, is numbered as one more.
        lamps: list[int]  # the bit of each in the lamp driver's levels
        resting: list[list[int]]  # each light that `set_all` leaves out, and its effect then

    class PinsRow(TypedDict):
        """A pin is there only if the machine uses it."""

        input_pins: list[int]
        output_pins: list[int]
        has_output_chain: bool
        drivers: list[str]
        heartbeat: int
        in_data: int
        in_clock: int
        in_load: int
        out_data: int
        out_clock: int
        out_latch: int
        out_enable: int
        leds: int
        servos: list[int]
        hazards: list[list[int]]  # on the main board: each pin, and whether a switch is on it
        straps: list[int]  # those of each main board that it suits. Without this, GPIO 0 and 1 have another use.
        unfit: int  # the reason, if it suits none
        display_sda: int
        display_scl: int
        matrix_a0: int
        matrix_board: bool
        lamp_data: int
        lamp_clock: int
        lamp_latch: int
        lamp_enable: int
        sound_tx: int
        sense_current: int
        sense_rail: int

    class SensingRow(TypedDict):
        coils: list[list[int]]  # the first words of each one's row in the meter
        margin: int
        count_ma: float  # what one count of the ADC stands for
        count_mv: float
        supply_mv: int
        motors: list[int]  # the coils that run one
        strokes: list[list[int]]  # each flipper's EOS, and its coil

    # A kind, the coils that it is of, and then whole numbers. docs/hardware/sensing.md lists them.
    Measurement = tuple[Any, ...]

    class DisplayRow(TypedDict):
        address: int

    class FlipperRow(TypedDict):
        name: str
        button: int
        eos: int | None
        pin: int | None
        coil: int
        hold_coil: int
        pulse: int
        rekicks: int
        longest_hold: int

    class KickerRow(TypedDict):
        """One with `"automatic": False` is turned on and off by a device of its own."""

        name: str
        switch: int
        coil: int
        pulse: int

    class BallDeviceRow(TypedDict):
        name: str
        kind: str
        switches: list[int]
        coil: int | None
        jam_switch: int | None
        manual: bool
        to: int | None
        room: int
        eject_ms: int
        settle_ms: int
        player_locks: int
        is_elaborate: bool  # only then are the next five there
        entrance: bool
        route: dict[str, str]
        eject_hold_ms: int
        confirm_switch: int | None
        mechanical: bool
        hold_ms: int
        points: int

    class BallsRow(TypedDict):
        installed: int
        search_s: int
        launch_button: int | None
        playfield_switches: list[int]

    class AwardRow(TypedDict):
        name: str
        on: str
        every: int
        once: bool
        points: int
        bonus: int
        bonus_multiplier: int
        extra_ball: bool
        multiball: int
        multiball_save_s: int
        locks: list[str]
        ball_save_s: int
        credit: bool
        message: str
        pulse: int | None
        flash: int | None
        sound: int | None

    class PricingRow(TypedDict):
        """Amounts are in the currency's smallest unit."""

        currency: str
        decimals: int
        unit: int  # every value and price is a multiple of it
        values: list[int]  # of each of the `coin_switches`
        prices: list[list[int]]  # each with its credits

    class GameRow(TypedDict):
        rules: str
        max_players: int
        match_percent: int
        outlanes: list[int]
        escape_button: int | None
        down_button: int | None
        up_button: int | None
        enter_button: int | None
        initials: bool
        free_play: int
        coins_per_credit: int
        most_credits: int
        balls_per_game: int
        ball_save_s: int
        tilt_warnings: int
        start_button: int
        left_button: int | None
        right_button: int | None
        launch_button: int | None
        slam_switch: int | None
        service_button: int | None
        knocker: int | None
        shoot_again_light: int | None
        coin_switches: list[int]
        service_credit_switch: int | None
        pricing: PricingRow | None
        tilt_switches: list[int]
        instant_tilt_switches: list[int]

    class Compiled(TypedDict):
        name: str
        mode: str
        sample_words: int
        board: PinsRow
        switches: SwitchColumns
        coils: CoilColumns
        lights: LightColumns
        display: DisplayRow | None
        door_switch: int | None
        flippers: list[FlipperRow]
        kickers: list[KickerRow]
        sensing: list[SensingRow]
        servos: list[dict[str, Any]]
        ball_devices: list[BallDeviceRow]
        balls: BallsRow | None
        awards: list[AwardRow]
        game: GameRow | None


FILE_NAME = const("machine.tab")
_VERSION = const(1)


@boot_only
def encode(table: "Any") -> bytes:
    return b"".join(seal("table", _VERSION, table))


@boot_only
def load(path: str) -> "Compiled":
    """Raises OSError if the file is missing, and ValueError if it is damaged or of another version."""
    with open(path, "rb") as file:
        return unseal("table", _VERSION, file)  # type: ignore[return-value]

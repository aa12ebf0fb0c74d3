"""Checks and compiles what a machine file says about money."""

import math
from collections.abc import Iterator

from backbox.game.pricing import MOST_PRICE, tiers_of
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.keys.game import Game
from backbox_host.machine.keys.pricing import MOST_PRICES, MOST_SLOTS, Pricing
from backbox_host.machine.keys.values import KeyPath, Mistake
from backbox_host.machine.kinds.device import Compiled
from backbox_host.machine.model import MachineFile
from backbox_host.machine.wiring import FlipperWindings

_AT = ("game", "pricing")


def coin_switches(machine: MachineFile) -> list[str]:
    return [name for name, row in machine.switches.items() if row.kind == "coin"]


def compile_pricing(machine: MachineFile, pricing: Pricing) -> Compiled:
    by_switch = {slot.switch: pricing.in_units(slot.value) for slot in pricing.slots}
    values, prices = [by_switch[name] for name in coin_switches(machine)], _prices(pricing)
    unit = math.gcd(*values, *(price for price, _ in prices))
    return {
        "currency": pricing.currency,
        "decimals": pricing.decimals,
        "unit": unit,
        "values": values,
        "prices": [list(row) for row in prices],
    }


def _prices(pricing: Pricing) -> list[tuple[int, int]]:
    return [(pricing.in_units(row.price), row.credits) for row in pricing.prices]


def check_money(machine: MachineFile, game: Game) -> Iterator[Mistake]:
    if game.free_play is False and not (coin_switches(machine) or game.service_credit_switch):
        yield ("game", "free_play"), 'nobody could pay. Add a switch of kind "coin", or remove this.'
    if switch := machine.switches.get(game.service_credit_switch or ""):
        where = ("game", "service_credit_switch")
        flippers = wiring_of(machine, FlipperWindings).values()
        players = [game.start_button, game.launch_button, *(row.button for row in flippers)]
        opens_the_menu = game.service_button, game.enter_button
        if switch.kind != "button":
            yield where, f'\'{game.service_credit_switch}\' is of kind "{switch.kind}". Give it kind = "button".'
        elif game.service_credit_switch in (*players, game.slam_switch, game.door_switch, *opens_the_menu):
            yield where, f"'{game.service_credit_switch}' has another job. Use another button inside the coin door."
    if pricing := game.pricing:
        if game.coins_per_credit != 1:
            yield ("game", "coins_per_credit"), "[game.pricing] sets the price. Remove this."
        if not pricing.currency.isascii():
            yield (*_AT, "currency"), 'the display cannot show that sign. Use letters, such as "EUR ".'
        yield from _check_slots(machine, pricing)
        yield from _check_prices(pricing)


def _check_amount(pricing: Pricing, amount: float, where: KeyPath) -> Iterator[Mistake]:
    units, scale = pricing.in_units(amount), 10**pricing.decimals
    if not math.isclose(units, amount * scale):
        yield where, f"{amount:g} has more than {pricing.decimals} decimals. Round it, or raise `decimals`."
    elif units > MOST_PRICE:
        yield where, f"{amount:g} is too much. Keep to {MOST_PRICE / scale:g}, or lower `decimals`."


def _check_slots(machine: MachineFile, pricing: Pricing) -> Iterator[Mistake]:
    where, named = (*_AT, "slots"), [slot.switch for slot in pricing.slots]
    if not 0 < len(named) <= MOST_SLOTS:
        yield where, f'give 1 to {MOST_SLOTS} slots, such as {{ switch = "coin", value = 0.25 }}.'
        return
    for at, slot in enumerate(pricing.slots):
        yield from _check_amount(pricing, slot.value, where)
        if slot.switch in named[:at]:
            yield where, f"'{slot.switch}' is there twice. Remove one."
        elif slot.switch in machine.switches and slot.switch not in coin_switches(machine):
            yield where, f"'{slot.switch}' is no coin slot. Give it kind = \"coin\"."
    for name in coin_switches(machine):
        if name not in named:
            yield where, f"the coin slot '{name}' has no value. Add {{ switch = \"{name}\", value = ... }}."


def _check_prices(pricing: Pricing) -> Iterator[Mistake]:
    where, prices = (*_AT, "prices"), _prices(pricing)
    if not 0 < len(prices) <= MOST_PRICES:
        yield where, f"give 1 to {MOST_PRICES} prices, such as {{ price = 0.50, credits = 1 }}."
    elif wrong := [mistake for row in pricing.prices for mistake in _check_amount(pricing, row.price, where)]:
        yield from wrong
    elif prices[0][1] != 1:
        yield where, "the first price must be that of one credit. Put that before the others."
    else:
        used = dict(tiers_of(prices))
        for at, row in enumerate(pricing.prices[1:], 1):
            if prices[at][0] <= prices[at - 1][0]:
                yield where, f"{row.price:g} is no more than the price before it. List them from the lowest up."
            elif prices[at][0] not in used:
                yield where, f"the lower prices give more than {row.credits} for {row.price:g}. Give more credits."

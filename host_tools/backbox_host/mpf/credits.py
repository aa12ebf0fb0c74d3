"""Carries MPF's `credits` over: slots and their values, prices, the limit, and service credits."""

import re

from backbox.game.pricing import MOST_CREDITS
from backbox_host.machine.mpf_import.draft import Draft, Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry, Source

_SIGNS = {"$": "$", "\u20ac": "EUR ", "\u00a3": "GBP ", "\u00a5": "JPY "}
_LIFETIMES = ("credit_expiration_time", "fractional_credit_expiration_time", "persist_credits_while_off_time")


def claim_credit_switches(source: Source, draft: Draft) -> None:
    """Call it before any kind is guessed from a name."""
    credits = source.settings("credits")
    draft.claim("coin", *(draft.find("switches", slot.text("switch")) for slot in _listed(credits, "switches")))
    draft.claim("button", *(draft.find("switches", name) for name in credits.words("service_credits_switch")))


def add_payment(source: Source, draft: Draft) -> None:
    """Call it once the switches have their kinds, since paid play needs a coin slot."""
    credits = source.settings("credits")
    if not draft.game:
        return
    if slots := _slots(credits, draft):
        _add_pricing(credits, draft, slots)
    for name in credits.words("service_credits_switch"):
        if not (found := draft.find("switches", name)):
            credits.note("left_out", f"service_credits_switch: {name} is not among the imported switches.")
        elif "service_credit_switch" in draft.game:
            credits.note("left_out", f"service_credits_switch: {name}, since a game has one such switch.")
        else:
            _add_if_fit(credits, draft, "service_credits_switch", {"service_credit_switch": found})
    if credits.number("max_credits"):  # 0 is no limit
        draft.add_to_game({"most_credits": credits.whole("max_credits", MOST_CREDITS, 1, MOST_CREDITS)})
        credits.note("changed", "money beyond max_credits is kept until there is room for its credits.")
    if lifetimes := [key for key in _LIFETIMES if credits.get(key) is not None]:
        credits.note("left_out", f"{', '.join(lifetimes)}: credits and part credits never expire.")
    if events := [row.text("event") for row in _listed(credits, "events")]:
        credits.note("left_out", f"the credits for the events {', '.join(events)}. Call game.credit() in the rules.")
    _add_if_fit(credits, draft, "free_play", {"free_play": credits.flag("free_play", True)})


def _listed(credits: Entry, key: str) -> list[Entry]:
    given = credits.get(key)
    rows = given if isinstance(given, list) else [given] if given else []
    return [Entry(credits.source, f"credits.{key}", key, row, credits.place) for row in rows]


def _amount(row: Entry, key: str, default: float) -> float:
    amount = row.number(key, unreadable=default)
    return default if amount is None else amount


def _add_if_fit(credits: Entry, draft: Draft, what: str, keys: Row) -> bool:
    try:
        draft.add_to_game(keys)
    except UnfitError as error:
        credits.note("left_out", f"{what}: {error}")
        return False
    return True


def _slots(credits: Entry, draft: Draft) -> dict[str, float]:
    slots: dict[str, float] = {}
    for row in _listed(credits, "switches"):
        name, value = draft.find("switches", row.text("switch")), _amount(row, "value", 0.25)
        if not (name and value and draft.sections["switches"][name]["kind"] == "coin"):
            row.note("left_out", f"{row.text('switch') or 'one'} is missing, has another job, or is worth nothing.")
            continue
        slots[name] = round(slots.get(name, 0) + value, 6)  # MPF credits a switch as often as it is listed
        if row.text("type") not in ("", "money"):
            row.note("changed", f"{name} takes {row.text('type')}, whose value counts in the earnings as money.")
    return slots


def _currency(credits: Entry) -> str:
    template = credits.text("price_tier_template")
    if code := re.search(r"\b(?!FOR)([A-Z]{3}) ?\{price|\{price[^}]*\} ?(?!FOR)([A-Z]{3})\b", template):
        return f"{code[1] or code[2]} "
    found = next((letters for sign, letters in _SIGNS.items() if sign in template), "")
    if template and not found:
        credits.note("changed", "price_tier_template names no known currency, so it is $. Set `currency` yourself.")
    return found or "$"


def _add_pricing(credits: Entry, draft: Draft, slots: dict[str, float]) -> None:
    for name, row in draft.sections["switches"].items():
        if row["kind"] == "coin" and name not in slots:
            row["kind"] = "button"
            draft.origins[name].note("changed", "it is no coin slot, since `credits` gives it no value.")
    prices = [
        {"price": _amount(row, "price", 0.5), "credits": row.whole("credits", 1, 1, MOST_CREDITS)}
        for row in _listed(credits, "pricing_tiers")
    ] or [{"price": 1, "credits": 1}]
    pricing: Row = {"currency": _currency(credits), "slots": [{"switch": n, "value": v} for n, v in slots.items()]}
    amounts = [*slots.values(), *(row["price"] for row in prices)]
    if max(amounts) >= 1000 and all(amount == int(amount) for amount in amounts):
        pricing["decimals"] = 0
    elif any(round(amount, 2) != amount for amount in amounts):
        pricing["decimals"] = 3
    what = "the values of coins and the prices, so that each coin gives one credit"
    if _add_if_fit(credits, draft, what, {"pricing": pricing | {"prices": prices[:1]}}):
        for price in prices[1:]:
            more = pricing | {"prices": [*draft.game["pricing"]["prices"], price]}
            _add_if_fit(credits, draft, f"the tier of {price['credits']} for {price['price']:g}", {"pricing": more})

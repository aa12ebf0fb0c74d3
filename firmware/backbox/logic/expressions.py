"""For conditions and values that may name something that is not there."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def attempt(work_out: "Callable[[], Any]", otherwise: "Any" = False) -> "Any":
    """`otherwise` stands in if there is no game, the event lacks a value, or a number is compared with text or None."""
    try:
        value = work_out()
    except (LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError):
        return otherwise
    return otherwise if value is None else value


def either(*values: "Any") -> "Any":
    """As `or`, but all of them are worked out, so that one which is missing spoils the whole."""
    for value in values:
        if value:
            break
    return value


def both(*values: "Any") -> "Any":
    """As `and`, in the same way."""
    for value in values:
        if not value:
            break
    return value


def formatted(value: "Any", form: str) -> str:
    """As `format`, which a board lacks. A value that does not suit the form is given as it is."""
    return str(attempt(lambda: ("{:" + form + "}").format(value), value))

from dataclasses import dataclass, field, fields

import pytest

from backbox_host.machine.registry import AddedKey, with_keys


def model_with(*keys):
    @dataclass(frozen=True, kw_only=True)
    @with_keys(AddedKey(name, field(default=name), after) for name, after in keys)
    class Model:
        first: int = 1
        second: int = 2

    return Model


def test_an_added_key_follows_the_one_that_it_names_or_goes_last():
    model = model_with(("c", ""), ("b", "a"), ("a", "first"), ("d", "c"))
    assert [key.name for key in fields(model)] == ["first", "a", "b", "second", "c", "d"]
    assert model(a=5).a == 5
    assert model().b == "b"


@pytest.mark.parametrize("keys", [[("first", "")], [("a", ""), ("a", "first")]])
def test_a_key_that_is_taken_is_refused(keys):
    with pytest.raises(TypeError, match=f"two keys named '{keys[0][0]}'"):
        model_with(*keys)


@pytest.mark.parametrize("keys", [[("a", "frist")], [("a", "b"), ("b", "a")]])
def test_a_key_with_nothing_to_follow_is_refused_and_not_dropped(keys):
    with pytest.raises(TypeError, match="'a' cannot come after"):
        model_with(*keys)

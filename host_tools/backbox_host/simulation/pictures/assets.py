"""The scripts and style sheets that the pictures' pages are made with."""

from importlib import resources


def asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")

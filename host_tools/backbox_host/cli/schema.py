"""Print the machine file's JSON Schema, with which an editor completes and checks its keys."""

import argparse

from backbox_host.machine.json_schema import schema_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Save it beside the machine file, and begin that with the line `#:schema ./machine.schema.json`."


def run(options: argparse.Namespace) -> int:
    print(schema_text(), end="")
    return 0

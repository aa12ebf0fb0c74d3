"""Plays a range of seeds, and prints the failures by kind."""

import argparse
import sys
import time
from collections import defaultdict

from support.ball_world.games import play_seed


def main():
    parser = argparse.ArgumentParser(prog="python -m support.ball_world", description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int, nargs="?", help="played too")
    parser.add_argument("--defects", action="store_true", help="one switch is dead or stuck")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each machine and its timeline")
    args = parser.parse_args()
    seeds = range(args.first, (args.first if args.last is None else args.last) + 1)
    failures = defaultdict(list)
    upset = alone = comparisons = 0
    began = time.process_time()
    for seed in seeds:
        outcome = play_seed(seed, args.defects, args.verbose)
        if args.verbose:
            print(f"# seed {seed}\n{outcome.story}\n")
        if outcome.failure:
            failures[outcome.failure[0]].append((seed, outcome.failure[1]))
        upset += outcome.had_effect
        alone += outcome.had_effect and outcome.named_alone
        comparisons += outcome.comparisons
    for kind, found in sorted(failures.items(), key=lambda item: -len(item[1])):
        print(f"{len(found):5} ({len(found) / len(seeds):.1%})  {kind}: {' '.join(str(at) for at, _ in found[:15])}")
        for seed, details in found[:3]:
            print(f"{'':16}{seed} {details}")
    failed = sum(map(len, failures.values()))
    ms = (time.process_time() - began) * 1000 / len(seeds)
    print(f"{failed} of {len(seeds)} games failed ({failed / len(seeds):.1%}).", end=" ")
    print(f"Each took {ms:.0f} ms of CPU, and had {comparisons / len(seeds):.1f} settled comparisons.")
    if args.defects:
        print(f"The bad switch upset {upset} games. In {alone} of those a fault named it and no other switch.")
    return bool(failed)


sys.exit(main())

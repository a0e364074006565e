"""Switches on each of the shop's faults in turn, and counts those that turn its generated suite red."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import servers
from shop.faults import FAULTS
from suites import Suite


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--framework", choices=("playwright", "pytest"), default="pytest")
    framework = parser.parse_args().framework
    caught: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        with servers.shop() as server:
            suite = Suite("shop", server, framework, Path(folder))
            if red := [one for one in suite.run(server) if one.failure]:
                raise SystemExit(f"The suite is red with no fault: {red[0]}")
        for name, fault in FAULTS.items():
            with servers.shop(name) as server:
                is_caught = any(one.failure for one in suite.run(server))
            caught[fault.kind] += is_caught
            if not is_caught:
                print(f"missed {name}: {fault.kind} in {fault.operation}", flush=True)
    kinds = Counter(one.kind for one in FAULTS.values())
    print(f"{framework}: {caught.total()} of {len(FAULTS)} faults ({caught.total() / len(FAULTS):.1%})")
    print("  " + ", ".join(f"{kind} {caught[kind]}/{count}" for kind, count in kinds.items()))


if __name__ == "__main__":
    main()

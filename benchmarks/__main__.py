"""Run the benchmarks, and print each figure beside its target. Exits 1 if one is missed."""

import argparse
import importlib
import json
import os
import pkgutil
import platform
import sys
from dataclasses import asdict
from pathlib import Path

from benchmarks import Row, Setup


def names() -> list[str]:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    return sorted(module.name for module in found if not module.name.startswith("_"))


def line(row: Row) -> str:
    figure = "-" if row.figure is None else f"{row.figure:.5g}"
    limits = ((">=", row.at_least), ("<=", row.at_most))
    target = " ".join(f"{sign} {limit:g}" for sign, limit in limits if limit is not None)
    verdict = {True: "met", False: "MISSED", None: ""}[row.met]
    return f"  {row.measure:<62} {figure:>9}  {target:<9} {verdict:<6}  {row.note}".rstrip()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names())}")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of outside data")
    parser.add_argument("--quick", action="store_true", help="small sizes; never exits 1")
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in names()]:
        parser.error(f"no benchmark is named {unknown[0]}; there are {', '.join(names())}")
    if arguments.data and not arguments.data.is_dir():
        parser.error(f"--data: {arguments.data} is not a folder")

    progress = sys.stderr if arguments.json else sys.stdout
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(machine, file=progress)
    rows = []
    for name in arguments.names or names():
        module = importlib.import_module(f"benchmarks.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        print(f"\n{name}: {summary}", file=progress, flush=True)
        for row in module.run(Setup(arguments.data, arguments.quick)):
            print(line(row), file=progress, flush=True)
            rows.append({"benchmark": name, **asdict(row), "met": row.met})
    if arguments.json:
        print(json.dumps({"machine": machine, "rows": rows}, indent=2))
    return int(not arguments.quick and any(row["met"] is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())

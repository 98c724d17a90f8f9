"""Runs the named workloads, or all of them, and prints their tables."""

import argparse
import importlib
import tempfile
from pathlib import Path

import plot
from harness import BUILD, HERE, Table


def print_table(table: Table) -> None:
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows)]
    print(f"\n### {table.title}\n")
    for row in (table.header, ["-" * width for width in widths], *table.rows):
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |", flush=True)


def main() -> None:
    known = sorted((path.stem.removeprefix("workload_") for path in HERE.glob("workload_*.py")),
                   reverse=True)
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(known))
    names = parser.parse_args().workloads or known
    if unknown := set(names) - set(known):
        parser.error(f"no workload {min(unknown)}; there are {', '.join(known)}")
    tables = []
    for name in names:
        with tempfile.TemporaryDirectory(prefix="moonroom-bench-") as scratch:
            for table in importlib.import_module(f"workload_{name}").run(Path(scratch)):
                print_table(table)
                tables.append(table)
    if any(table.curves for table in tables):
        (BUILD / "scaling.svg").write_text(plot.draw(tables), encoding="utf-8")
        print(f"\nThe plot is in {BUILD / 'scaling.svg'}")


if __name__ == "__main__":
    main()

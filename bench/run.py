"""Runs the benchmarks of set.toml: those named as arguments, or all."""

import sys
import tomllib
from pathlib import Path

import limbsmith
from limbsmith.cli.bench import print_benchmark
from limbsmith.cli.options import progress


def main(names: list[str]) -> None:
    runs = tomllib.loads(Path(__file__).with_name("set.toml").read_text(encoding="utf-8"))
    for name in names:
        if name not in runs:
            raise limbsmith.InputError(f"set.toml has no run {name!r}, only {', '.join(runs)}")
    for name in names or runs:
        benchmark = limbsmith.bench(**runs[name], progress=progress)
        print(f"\n== {name} ==")
        print_benchmark(benchmark)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except limbsmith.LimbsmithError as error:
        progress(f"bench: {error}")
        sys.exit(error.exit_status)

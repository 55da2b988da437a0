"""Prints the source files that "proved" rests on, with their lines. `make trusted` runs it.

They are all that checking a folder imports, short of the modules that the kernel may not import.
"""

import tomllib
from pathlib import Path

import grimp

ROOT = Path(__file__).resolve().parents[1]
START = "limbsmith.verify.folder"
CONTRACT = "A proof rests on no test, parser, packaging check or search for failing inputs"


def outside() -> list[str]:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    contracts = settings["tool"]["importlinter"]["contracts"]
    (contract,) = (each for each in contracts if each["name"] == CONTRACT)
    return list(contract["forbidden_modules"])


def trusted_files() -> list[Path]:
    graph = grimp.build_graph("limbsmith", cache_dir=None)
    for package in outside():
        for module in (package, *graph.find_descendants(package)):
            graph.remove_module(module)
    modules = {START, *graph.find_upstream_modules(START)}
    paths = (ROOT.joinpath("generator", *module.split(".")) for module in modules)
    return sorted(x / "__init__.py" if x.is_dir() else x.with_suffix(".py") for x in paths)


def main() -> None:
    lines = {path: len(path.read_text().splitlines()) for path in trusted_files()}
    for path, count in lines.items():
        print(f"{count:6} {path.relative_to(ROOT)}")
    print(f"{sum(lines.values()):6} lines in {len(lines)} files")


if __name__ == "__main__":
    main()

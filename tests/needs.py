"""What a test needs beyond Python and a C compiler: skipped for users, required in CI."""

import importlib
import os
import shutil

import pytest

from limbsmith import toolchain


def missing(reason):
    """Skip the test, or fail it in CI, where everything must be installed."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}; .ci/run must install it", pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def tool(name):
    """The path of the program `name`."""
    return shutil.which(name) or missing(f"{name} is not installed")


def module(name):
    """The imported module `name`."""
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(f"the Python package {name} is not installed")


def cpu(*features):
    """Skip, in CI too, unless this CPU has every feature. `x86-64` names the architecture."""
    absent = sorted(set(features) - toolchain.cpu_features())
    if absent:
        pytest.skip(f"this CPU lacks {', '.join(absent)}", allow_module_level=True)

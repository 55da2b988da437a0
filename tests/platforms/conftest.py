import os
import shutil
import subprocess
import sys

import pytest

import needs


@pytest.fixture(autouse=True)
def on_linux():
    if sys.platform != "linux":
        pytest.skip("the other platforms are tested from Linux")


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    """Runs a Windows program in a Wine prefix of its own, and returns what it prints."""
    needs.cpu("x86-64")
    launcher, server = needs.tool("wine"), needs.tool("wineserver")
    prefix = tmp_path_factory.mktemp("wine")
    settings = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all"}
    # Without these, Wine offers to fetch .NET and a browser, adds menus, and debugs a crash.
    settings["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
    environment = os.environ | settings

    def run(program):
        # Wine's services inherit the output and outlive the program, so a pipe would stay open.
        log = program.with_suffix(".log")
        with log.open("w") as out, log.with_suffix(".err").open("w") as err:
            done = subprocess.run(
                [launcher, program], env=environment, stdout=out, stderr=err, timeout=300
            )
        assert done.returncode == 0, log.with_suffix(".err").read_text()
        return log.read_text()

    yield run
    subprocess.run([server, "--kill"], env=environment, check=False)  # this prefix's server only
    subprocess.run([server, "--wait"], env=environment, check=False, timeout=60)
    shutil.rmtree(prefix)

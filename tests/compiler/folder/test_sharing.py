"""What is the same for several back ends, or for both fields, stands once."""

import re

import pytest

from limbsmith import pipeline, toolchain
from limbsmith.compiler.bundle.writing import write_files
from limbsmith.compiler.folder import sharing
from limbsmith.compiler.folder.sharing import Group, shared

GROUP = Group("t_shared_internal.h", "a and b", {"a.c": {"OWN": "t_a_"}, "b.c": {"OWN": "t_b_"}})
LONG = "    x += 1;\n" * 20


def function(name, last, start="int "):
    return f"{start}t_@_{name}(int x)\n{{\n{LONG}    return {last};\n}}\n\n"


def moved(*functions):
    """The shared header's text. `@` is each file's letter, and `$` a number of its own."""
    text = "// A file.\n\n" + "".join(functions)
    files = {f"{x}.c": text.replace("@", x).replace("$", str(ord(x))) for x in "ab"}
    return shared(files, [GROUP], "T").get(GROUP.header, "")


def test_a_function_that_differs_only_in_names_moves():
    header = moved(function("f", "x"), function("g", "t_@_f(x)"), function("h", "$"))
    assert "int OWN(g)(int x)" in header
    assert "return OWN(f)(x);" in header
    assert "(h)" not in header


def test_a_function_stays_behind_the_static_one_that_it_calls():
    own = function("own", "$", "static int ")
    header = moved(function("f", "x"), own, function("g", "t_@_own(x)"))
    assert "OWN(f)" in header
    assert "OWN(g)" not in header


def test_a_function_stays_under_its_condition():
    header = moved(function("f", "x"), "#if X\n\n", function("g", "x"), "#endif\n")
    assert "OWN(f)" in header
    assert "OWN(g)" not in header


def test_drivers_and_the_field_api_stand_once(generated):
    folder = generated("ed25519", ("maax", "mxaa", "arm64"))
    texts = {path.name: path.read_text() for path in folder.path.glob("*.[ch]")}
    everything = "".join(texts.values())
    assert everything.count("_MULTIPLIER 64") == 1
    assert everything.count('"cpuid"') == 1
    for name in ("keypair_unwiped", "group_add_unwiped", "invert_batch_unwiped"):
        assert len(re.findall(rf"^static .*{name}", everything, re.MULTILINE)) == 1
    for name in (name for name in texts if "mxaa" in name and name.endswith(".c")):
        assert texts[name].count("\n") < 80


@pytest.mark.slow
def test_sharing_changes_no_machine_code(generated, monkeypatch, tmp_path):
    def code(folder, name):
        built = toolchain.compile_object(folder / name, tmp_path / "a.o", ["-ffunction-sections"])
        listing = toolchain.run(["objdump", "-d", built])
        return sorted(part.strip() for part in listing.split("Disassembly of section")[1:])

    together = generated("ed25519", ("maax", "mxaa"))
    monkeypatch.setattr(sharing, "shared", lambda files, *_: files)
    write_files(pipeline.build(together.manifest.target, ("maax", "mxaa")), tmp_path)
    for name in ("ed25519_mxaa.c", "ed25519_maax_sign.c", "ed25519_sc_fe_common.c"):
        assert "_shared_internal.h" in (together.path / name).read_text()
        assert code(together.path, name) == code(tmp_path, name)

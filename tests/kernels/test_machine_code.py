"""Compiled code is cached under a fingerprint, which must change whenever that code could."""

from pathlib import Path

import pytest

import deckodds
from deckodds.kernels import machine_code

KERNEL = "from deckodds.kernels.compiling import kernel\n"
FILES = {
    "kernels/machine_code.py": Path(machine_code.__file__).read_text("utf-8"),
    "kernels/random.py": KERNEL,
    "poker/strength.py": KERNEL,
    "poker/showdown/boards.py": KERNEL,
    "poker/ranges.py": "",
    "bridge/dealing.py": KERNEL,
}


@pytest.fixture
def fingerprint(tmp_path, monkeypatch):
    """That of `poker` in a new copy of a small source tree, in which one file may be edited."""

    def of_tree(name, edited=None):
        root = tmp_path / name
        for file, source in FILES.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_text(source + "EDITED = 1\n" if file == edited else source, "utf-8")
        monkeypatch.setattr(machine_code, "__file__", str(root / "kernels/machine_code.py"))
        return machine_code._fingerprint(
            machine_code._top_package(root / "poker/showdown/boards.py")
        )

    return of_tree


@pytest.mark.parametrize(
    "file",
    ["poker/showdown/boards.py", "poker/strength.py", "poker/ranges.py", "kernels/random.py"],
)
def test_an_edit_to_code_that_a_kernel_may_call_changes_the_fingerprint(fingerprint, file):
    assert fingerprint("before") != fingerprint("after", file)


def test_an_edit_to_how_kernels_are_compiled_changes_the_fingerprint(fingerprint):
    assert fingerprint("before") != fingerprint("after", "kernels/machine_code.py")


@pytest.mark.parametrize("file", [None, "bridge/dealing.py"])
def test_other_edits_and_the_place_of_the_tree_do_not(fingerprint, file):
    assert fingerprint("before") == fingerprint("after", file)


def test_compiled_code_is_imported_only_from_where_the_fingerprint_looks():
    root = Path(deckodds.__file__).parent
    sources = {path.relative_to(root): path.read_text("utf-8") for path in root.rglob("*.py")}
    compiled = [path for path, source in sources.items() if "kernels.compiling" in source]
    assert len(compiled) > 5
    for user in compiled:
        for used in compiled:
            if f"deckodds.{'.'.join(used.with_suffix('').parts)} import" in sources[user]:
                assert used.parts[0] in ("kernels", user.parts[0]), (user, used)

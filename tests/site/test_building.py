"""What `scripts/build-site` does to its folder."""

import json

import pytest
from click.testing import CliRunner

from deckodds.site.building import __main__ as building
from deckodds.site.building import packs
from deckodds.web import page


@pytest.fixture
def build(monkeypatch):
    """Builds a site of the files named."""

    def run(folder, *names):
        listing = f"const SITE = {json.dumps({'files': names})};".encode()
        files = dict.fromkeys(names, b"new") | {"offline.js": listing}
        monkeypatch.setattr(building, "contents", lambda: files)
        return CliRunner().invoke(building.build_site, [str(folder)])

    return run


def names_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_a_folder_in_other_use_is_left_alone(build, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    outcome = build(tmp_path, "index.html")
    assert (outcome.exit_code, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "Give a new or empty folder." in outcome.output


def test_a_second_build_removes_only_the_files_of_the_first(build, tmp_path):
    (tmp_path / ".nojekyll").touch()
    assert build(tmp_path, "index.html", "engine/old.bin").exit_code == 0
    (tmp_path / "CNAME").touch()
    assert build(tmp_path, "index.html", "engine/new.bin").exit_code == 0
    assert names_in(tmp_path) == [
        ".nojekyll",
        "CNAME",
        "engine/new.bin",
        "index.html",
        "offline.js",
    ]


def test_a_wheel_with_the_wrong_checksum_is_not_used(monkeypatch, tmp_path):
    wheel = tmp_path / packs.NUMPY.name
    wheel.write_bytes(b"something else")
    monkeypatch.setattr(packs, "NUMPY", wheel)
    with pytest.raises(OSError, match="wrong checksum"):
        packs._numpy_wheel()
    assert not wheel.exists()


def test_the_site_has_the_servers_own_page(site):
    for name in set(names_in(page.STATIC)) - {"index.html"}:
        assert (site / "static" / name).read_bytes() == (page.STATIC / name).read_bytes()


def test_no_host_would_hide_or_rename_a_file(site):
    """GitHub Pages leaves out names that start with _ or a dot."""
    parts = {part for name in names_in(site) for part in name.split("/")}
    assert [part for part in parts if part != part.lower() or part[0] in "._"] == []

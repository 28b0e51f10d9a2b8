import os
import stat

import pytest

from sketches.startup import jar_cache

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has short names instead")


@pytest.fixture
def jar(tmp_path, monkeypatch):
    for folder in ("cache", "temp", "José"):
        (tmp_path / folder).mkdir()
    monkeypatch.setenv("SKETCHES_CACHE", str(tmp_path / "cache/papplet-classroom"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    (tmp_path / "José/core.jar").write_bytes(b"one")
    return tmp_path / "José/core.jar"


def test_ascii_paths_need_no_copy(jar, tmp_path):
    assert jar_cache.ascii_copies([tmp_path / "a.jar"]) == [tmp_path / "a.jar"]
    assert not list((tmp_path / "cache").iterdir())


def test_a_corrupt_or_stale_copy_is_replaced(jar):
    [copy] = jar_cache.ascii_copies([jar])
    assert str(copy).isascii()
    assert stat.S_IMODE(copy.parent.parent.stat().st_mode) == 0o700
    copy.write_bytes(b"bad")
    assert jar_cache.ascii_copies([jar])[0].read_bytes() == b"one"
    jar.write_bytes(b"two")
    assert jar_cache.ascii_copies([jar])[0].read_bytes() == b"two"


@pytest.mark.parametrize("fault", ["a file", "shared", "a link", "blocked inside", "José", "off"])
def test_an_unfit_cache_is_passed_over(jar, tmp_path, monkeypatch, fault):
    cache = tmp_path / "cache/papplet-classroom"
    if fault == "a file":
        cache.touch()
    elif fault == "shared":
        cache.mkdir()
        cache.chmod(0o777)
    elif fault == "a link":
        cache.symlink_to(jar.parent)
    elif fault == "blocked inside":
        [copy] = jar_cache.ascii_copies([jar])
        copy.unlink()
        copy.mkdir()
    else:
        monkeypatch.setenv("SKETCHES_CACHE", fault if fault == "off" else str(jar.parent / "c"))
    [copy] = jar_cache.ascii_copies([jar])
    assert copy.is_relative_to(tmp_path / "temp") and copy.read_bytes() == b"one"

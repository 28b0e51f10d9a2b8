import io
import os
import subprocess
import sys

import pytest

from sketches.startup import archive_builder, class_archive, scratch
from sketches.startup.java import Java
from tests.commands import python

IS_SHARING = """
import sketches, py5
print("sharing" in str(py5.JClass("java.lang.System").getProperty("java.vm.info")))
"""
DRAWN = b"sun/java2d/SunGraphics2D id: 1\n"
# It stands in for `java -Xshare:dump`: the archive is a copy of the list.
FAKE_DUMP = "import shutil, sys; shutil.copy(*(word.partition('=')[2] for word in sys.argv[2:]))"


@pytest.mark.long
def test_the_second_launch_uses_an_archive_and_passes_over_one_that_java_rejects(tmp_path):
    env = {"SKETCHES_CACHE": tmp_path / "cache", "SKETCHES_HEADLESS": 1}
    result = python("-m", "sketches", "doctor", env=env)
    assert result.returncode == 0 and "ok    Start-up cache" in result.stdout
    [archive] = (tmp_path / "cache").iterdir()
    result = python("-c", IS_SHARING, env=env)
    assert (result.stdout, result.stderr) == ("True\n", "")

    os.truncate(archive, 5000)
    archive.rename(archive.with_stem(archive.stem[:-8] + archive_builder.checksum(archive)))
    result = python("-c", IS_SHARING, env=env)
    assert (result.stdout, result.stderr) == ("False\n", "")


class Install:
    """A Java and a jar that never run. The builder is the real one, run at once in this process."""

    def __init__(self, folder, monkeypatch):
        self.cache, self.jar = folder / "cache", folder / "core.jar"
        self.jar.write_bytes(b"one")
        self.class_list, self.dump, self.builds = DRAWN + b"half a li", FAKE_DUMP, 0
        self._monkeypatch = monkeypatch
        monkeypatch.setenv("SKETCHES_CACHE", str(self.cache))
        monkeypatch.setattr(class_archive, "_archives", None)
        monkeypatch.setattr(class_archive, "subprocess", self)
        monkeypatch.setattr(archive_builder.time, "sleep", lambda seconds: None)
        monkeypatch.setattr(scratch, "folder", lambda: folder)

    DEVNULL = subprocess.DEVNULL

    def Popen(self, command, stdin, **options):  # noqa: N802
        self.builds += 1
        self._monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.read())))
        try:
            archive_builder.main(*command[4:6], [sys.executable, "-c", self.dump])
        except subprocess.CalledProcessError:
            return None

    def launch(self, *, window=False):
        """Start a sketch, and return the options that Java got, by name."""
        java = Java(self.jar.parent, self.jar, 25)
        words = class_archive.java_options(java, [self.jar], [], can_open_window=window)
        options = dict(word[4:].split("=") for word in words if word.startswith("-XX:"))
        if "DumpLoadedClassList" in options:
            (self.jar.parent / "classes.txt").write_bytes(self.class_list)
        class_archive.build_soon(has_window=window)
        return options


@pytest.fixture
def install(tmp_path, monkeypatch):
    return Install(tmp_path, monkeypatch)


def test_an_archive_is_built_once_from_whole_lines(install):
    assert list(install.launch()) == ["DumpLoadedClassList"]
    [archive] = install.cache.iterdir()
    assert install.launch() == {"SharedArchiveFile": str(archive)}
    assert (archive.read_bytes(), install.builds) == (DRAWN, 1)


def test_a_window_uses_a_stages_archive_until_it_has_its_own(install):
    install.launch()
    assert "-stage-" in install.launch(window=True)["SharedArchiveFile"]
    for window in (True, False):
        assert "-window-" in install.launch(window=window)["SharedArchiveFile"]
    assert install.builds == 2


@pytest.mark.parametrize("fault", ["corrupt", "stale"])
def test_a_bad_archive_is_not_used_and_another_is_built(install, fault):
    install.launch()
    [archive] = install.cache.iterdir()
    (archive if fault == "corrupt" else install.jar).write_bytes(DRAWN.upper())
    assert "SharedArchiveFile" not in install.launch()
    assert "SharedArchiveFile" in install.launch()


@pytest.mark.parametrize("fault", ["Java dies", "nothing was drawn"])
def test_a_failed_build_publishes_nothing_and_is_not_tried_at_each_launch(install, fault):
    if fault == "Java dies":
        install.dump += "; sys.exit(1)"
    else:
        install.class_list = b"java/lang/Object id: 0\n"
    assert not any("SharedArchiveFile" in install.launch() for _ in range(4))
    assert install.builds <= 2  # A second try, if the ten minutes happened to end.
    assert {file.suffix for file in install.cache.iterdir()} == {".claim"}


@pytest.mark.parametrize("cache", ["off", "core.jar/cache"])
def test_with_no_cache_java_starts_as_it_is(install, monkeypatch, tmp_path, cache):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SKETCHES_CACHE", cache)
    assert (install.launch(), install.builds) == ({}, 0)


def test_old_archives_and_leftovers_are_deleted(install):
    install.cache.mkdir(mode=0o700)
    old = [f"java-classes-{number}.jsa" for number in range(9)]
    for age, name in enumerate([*old, "java-classes-0.7.partial", "notes.partial"]):
        (install.cache / name).touch()
        os.utime(install.cache / name, (1e9 - age, 1e9 - age))
    install.launch()
    left = {file.name for file in install.cache.iterdir() if "-stage-" not in file.name}
    assert left == {*old[:7], "notes.partial"}

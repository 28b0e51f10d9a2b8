"""What a page needs of other people's work. Each file is pinned by its hash, and fetched once."""

import contextlib
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

import requests

from sketches.errors import problem
from sketches.saving import write_whole
from sketches.startup import cache

_SECONDS = 120


class Package(NamedTuple):
    """A package of npm's, which a CDN also serves at an address. One with none is a wheel on PyPI."""

    name: str
    version: str
    address: str
    hashes: dict[str, str]  # The SHA-256 of each file that we use.


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/",
    {
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    },
)
DEJAVU = Package(
    "dejavu-fonts-ttf",
    "2.37.3",
    "https://cdn.jsdelivr.net/npm/dejavu-fonts-ttf@2.37.3/",
    {
        "LICENSE": "7a083b136e64d064794c3419751e5c7dd10d2f64c108fe5ba161eae5e5958a93",
        "ttf/DejaVuSans.ttf": "7da195a74c55bef988d0d48f9508bd5d849425c1770dba5d7bfc6ce9ed848954",
        "ttf/DejaVuSans-Bold.ttf": "e6476c1b80502924294eed40894c5b18e06c181444ca953e5334262df9c27724",
        "ttf/DejaVuSansMono.ttf": "b4a6c3e4faab8773f4ff761d56451646409f29abedd68f05d38c2df667d3c582",
        "ttf/DejaVuSansMono-Bold.ttf": "bce60f1b4421acd9ea51ba6623d7024ecbe6817a953e3654df62a5e6bdf8f769",
        "ttf/DejaVuSerif.ttf": "42d1edeb7952f31b1f96d767ed7030b08a39e0c372b0071641518864e2bffb51",
        "ttf/DejaVuSerif-Bold.ttf": "c47b5527bcdc8dcf9ea8c77054454c5a884beaca2f44851a2a823ee639cbf07f",
    },
)
ACE = Package(
    "ace-builds",
    "1.45.2",
    "https://cdn.jsdelivr.net/npm/ace-builds@1.45.2/",
    {
        "LICENSE": "850f545c5254e8c08204edb2a6d50bbb72727c38a82982c17a84bebf6064cdf8",
        "src-min-noconflict/ace.js": "6430923a29a3d30f94eb321700a56ec12cb8060270831632087d166bbac7aca9",
        "src-min-noconflict/mode-python.js": "88eba07c61f5168ebef54323f6e2d31f7e129c05954ea6aa5a3b0a04a2b03aad",
        "src-min-noconflict/ext-language_tools.js": "799e3a3746f74240d7fbb1a38e525fa01b9718a207f3a50a2550111e11b3a560",
        "src-min-noconflict/ext-searchbox.js": "427ec52caf01e02536f8429adeb2baee82cdd122f2c25cf01663959734019773",
        "src-min-noconflict/theme-github_dark.js": "e4eb84614dd42fa98f70f017e0353ac9df68e09f3a28ff817db06b58db4c6ab7",
    },
)
NUMPY = Package(
    "numpy",
    "2.6.0",
    "",
    {
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    },
)


def files_of(package: Package) -> dict[str, bytes]:
    """Return a package's files from the cache, or else through npm, or else from its CDN."""
    if (home := cache.folder()) is None:
        cause = f"{package.name} must be kept in the cache, which is off or cannot be used."
        raise problem(cause, f"set {cache.VARIABLE} to a folder that only you can write to.")
    folder = home / f"{package.name}-{package.version}"
    kept = {
        name: (folder / name).read_bytes() for name in package.hashes if (folder / name).is_file()
    }
    if _is_whole(package, kept):
        return kept
    print(f"Fetching {package.name} into {folder}. This is needed only once.", file=sys.stderr)
    way, fetch = ("npm", _through_npm) if shutil.which("npm") else (package.address, _from_the_cdn)
    way, fetch = (way, fetch) if package.address else ("pip", _through_pip)
    try:
        fetched = fetch(package)
    except (OSError, KeyError, subprocess.SubprocessError, tarfile.TarError) as error:
        reason = f"{way} failed ({str(error)[:80]})"
    else:
        if _is_whole(package, fetched):
            with contextlib.suppress(OSError):  # A cache that cannot be written only costs time.
                for name, content in fetched.items():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    write_whole(folder / name, content)
            return fetched
        reason = "the files that came are not the ones that we tested"
    fix = (
        "connect to the network, or run this command on another machine. Then copy each folder "
        f"such as {folder.name} from that machine's cache to {home}. "
        "`python -m sketches doctor` names a machine's cache."
    )
    raise problem(f"Cannot fetch {package.name} {package.version}: {reason}.", fix)


def _is_whole(package: Package, files: dict[str, bytes]) -> bool:
    return {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    } == package.hashes


def _through_pip(package: Package) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
        command.append(f"{package.name}=={package.version}")
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=_SECONDS)
        return {name: Path(folder, name).read_bytes() for name in package.hashes}


def _through_npm(package: Package) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            str(shutil.which("npm")),
            "pack",
            "--ignore-scripts",
            f"{package.name}@{package.version}",
        ]
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=_SECONDS)
        with tarfile.open(Path(folder, f"{package.name}-{package.version}.tgz")) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in package.hashes}
            return {name: member.read() for name, member in members.items() if member}


def _from_the_cdn(package: Package) -> dict[str, bytes]:
    """Requests brings its own certificates. python.org's Python for macOS has none for urllib."""
    files = {}
    for name in package.hashes:
        response = requests.get(package.address + name, timeout=_SECONDS)
        response.raise_for_status()
        files[name] = response.content
    return files

"""A set of files that are written together."""

from pathlib import Path

from sketches.errors import problem

Files = dict[str, bytes]  # By relative path, with forward slashes.


def write_new(files: Files, folder: Path) -> None:
    """Write the files below a folder, or none of them if one is there already."""
    fix = "choose a new or empty folder that you can write to."
    try:
        for path in (folder / name for name in files):
            blockers = [parent for parent in path.parents if parent.is_file()]
            if path.exists() or path.is_symlink() or blockers:
                raise problem(f"{(blockers or [path])[0]} exists, so nothing was written.", fix)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise problem(f"Cannot write {error.filename}: {error.strerror}.", fix) from None

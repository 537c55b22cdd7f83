"""Writing a lecturer's files. None is ever replaced."""

from pathlib import Path


def empty(folder: str | Path) -> Path:
    folder = Path(folder).expanduser()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(
            f"{folder} exists and is not an empty folder, so nothing was written. "
            "Name a new folder, or move that one away."
        )
    return folder


def create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}. Name another folder.") from error

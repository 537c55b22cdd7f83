"""The files that a command wrote in a folder, to tell them from their owner's work."""

import hashlib
import json
import os
from collections.abc import Collection
from pathlib import Path


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_one_of(path: Path, digests: Collection[str]) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()  # git on Windows may have changed its line ends
    return digest(content) in digests or digest(content.replace(b"\r\n", b"\n")) in digests


def write_whole(path: Path, content: bytes) -> None:
    if path.is_file() and path.read_bytes() == content:
        return
    # Half a file, left by a full disk, would later pass for the owner's work and be kept.
    draft = path.with_name(f".{path.name}.svmviz-draft")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.write_bytes(content)
    draft.replace(path)


class WrittenFiles:
    """A record, in the folder itself, of each file's name and the versions of it that are ours."""

    def __init__(self, record: Path) -> None:
        self._record, self._folder = record, record.parent
        self._digests = self._read() if record.exists() else {}

    def _read(self) -> dict[str, list[str]]:
        try:
            listed = json.loads(self._record.read_bytes())
            paths = {name: self._folder / name for name in listed}
            inside = self._folder.resolve()
            names = [
                name
                for name, path in paths.items()
                if path.is_file() and path.parent.resolve().is_relative_to(inside)
            ]
            if isinstance(listed, list):  # names alone, so whatever they hold counts as ours
                return {name: [digest(paths[name].read_bytes())] for name in names}
            return {name: list(listed[name]) for name in names}
        except (ValueError, TypeError):
            raise ValueError(
                f"{self._record} is damaged, so svmviz cannot tell its own files from yours. "
                "Nothing was changed. Name a new folder."
            ) from None

    @property
    def names(self) -> set[str]:
        return set(self._digests)

    def belongs_to_owner(self, name: str, content: bytes | None = None) -> bool:
        """Whether a file is there that is neither as we wrote it, nor the same as `content`."""
        ours = self._digests.get(name, []) + ([] if content is None else [digest(content)])
        path = self._folder / name
        return os.path.lexists(path) and not is_one_of(path, ours)

    def write(self, files: dict[str, bytes]) -> None:
        # The record goes first, so that a run which is interrupted still knows its own files.
        for name, content in files.items():
            self._digests.setdefault(name, []).append(digest(content))
        self._save()
        for name, content in files.items():
            write_whole(self._folder / name, content)
            self._digests[name] = [digest(content)]
        self._save()

    def remove(self, names: Collection[str]) -> None:
        for name in names:
            (self._folder / name).unlink(missing_ok=True)
            del self._digests[name]
        self._save()

    def _save(self) -> None:
        write_whole(self._record, json.dumps(self._digests, indent=1, sort_keys=True).encode())

"""The files that a command wrote in a folder, to tell them from their owner's work."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    if path.is_file() and path.read_bytes() == content:
        return
    # Half a file, left by a full disk, would later pass for the owner's work and be kept.
    draft = path.with_name(f".{path.name}.svmviz-draft")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.unlink(missing_ok=True)
    draft.write_bytes(content)
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


class WrittenFiles:
    """A record, in the folder itself, of each file's name and the versions of it that are ours.

    A damaged record counts as an empty one, so that every file is the owner's.
    """

    def __init__(self, record: Path) -> None:
        self._record = record
        self._folder = record.parent
        if self._folder.is_file():
            raise ValueError(f"{self._folder} is a file. Name a new folder.")
        self._digests: dict[str, set[str]] = {}
        with suppress(FileNotFoundError, ValueError, TypeError):
            self._digests = self._read()

    def _read(self) -> dict[str, set[str]]:
        listed = json.loads(self._record.read_bytes())
        digests = {}
        for name in listed:
            path = self._folder / name
            is_inside = path.parent.resolve().is_relative_to(self._folder.resolve())
            if not (path.is_file() and is_inside):
                continue
            if isinstance(listed, list):  # a book of the second release has names alone
                digests[name] = {_digest(path.read_bytes())}
            elif isinstance(listed[name], str):  # a copy of the first release has one version
                digests[name] = {listed[name]}
            else:
                digests[name] = set(listed[name])
        return digests

    @property
    def names(self) -> set[str]:
        return set(self._digests)

    def has_written(self, name: str, content: bytes) -> bool:
        return _digest(content) in self._digests.get(name, ())

    def belongs_to_owner(self, name: str, content: bytes | None = None) -> bool:
        """Whether a file is there that is neither as we wrote it, nor the same as `content`."""
        path = self._folder / name
        if path.is_symlink() or not path.is_file():
            return os.path.lexists(path)
        found = path.read_bytes()
        versions = (found, found.replace(b"\r\n", b"\n"))  # git on Windows changes line ends
        return not any(each == content or self.has_written(name, each) for each in versions)

    def write(self, files: Mapping[str, bytes]) -> None:
        # The record goes first, so that a run which is interrupted still knows its own files.
        for name, content in files.items():
            self._digests.setdefault(name, set()).add(_digest(content))
        self._save()
        for name, content in files.items():
            write_whole(self._folder / name, content)
            self._digests[name] = {_digest(content)}
        self._save()

    def remove(self, names: Collection[str]) -> None:
        for name in names:
            (self._folder / name).unlink(missing_ok=True)
            del self._digests[name]
        self._save()

    def _save(self) -> None:
        text = json.dumps(self._digests, indent=1, sort_keys=True, default=sorted)
        write_whole(self._record, text.encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

"""Builds the book for the tests, in about half the time: python -m tests.browser.quick_book

It is the whole book, but outside the sample a narrow page shows each lab's wide recording.
"""

import os
from functools import cache
from pathlib import Path
from unittest.mock import patch

from svmviz_course.book import command, folder
from svmviz_course.book.recording import kernel
from svmviz_course.book.recording.recorder import Recorder
from svmviz_course.book.running import NotebookRun
from tests.browser.book import BOOK, SAMPLE
from tests.browser.driver import ROOT


class WideRecorder(Recorder):
    record = cache(Recorder.record)


def prepare(recordings):
    """Runs in each chapter's kernel."""
    kernel.prepare(recordings)
    if Path(recordings).name not in os.environ["IN_FULL"].split():
        made = {}
        kernel.Recorder = lambda lab, moves, narrow: made.setdefault(
            lab, WideRecorder(lab, moves, narrow=False)
        )


if __name__ == "__main__":
    in_full = [NotebookRun.of(path, BOOK / folder.RECORDED).folder.name for path in SAMPLE]
    os.environ |= {"IN_FULL": " ".join(in_full), "PYTHONPATH": str(ROOT)}
    with patch("svmviz_course.book.running._PREPARE", "tests.browser.quick_book.prepare"):
        command.book(BOOK, [], None)

"""A homework for 500 made-up students, on the default sheet. Prints a Markdown table."""

import io
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from svmlessons.questions import Sheets
from svmlessons.questions.homework import made_up

STUDENTS = 500


def seconds(call: Callable[[], None]) -> float:
    start = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        call()
    return time.perf_counter() - start


def megabytes(*files: Path) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def main() -> None:
    students = {f"s{1000 + k}": f"Student {k}" for k in range(STUDENTS)}
    with tempfile.TemporaryDirectory() as scratch:
        homework, hand_ins = Path(scratch, "homework"), Path(scratch, "hand-ins.zip")
        writing = seconds(lambda: Sheets().write_homework(homework, students))
        made_up.write_hand_ins(hand_ins, homework, ["right", "half", "mistakes"])
        marking = seconds(lambda: Sheets.mark(hand_ins, homework))
        page = megabytes(homework / "homework.html")
        pages = megabytes(*homework.glob("marks/students/*.html"))
    print(f"| For {STUDENTS} students | Measured | Target |\n|---|---|---|")
    print(f"| `write_homework` | {writing:.0f} s | |")
    print(f"| `homework.html` | {page:.1f} MB | |")
    print(f"| `mark`, with every page written | {marking:.0f} s | under 60 s |")
    print(f"| The students' pages together | {pages:.0f} MB | |")


if __name__ == "__main__":
    main()

"""`svmviz book`: choose the notebooks, record them, and bind them into a site."""

import os
import time
from importlib.metadata import PackageNotFoundError, version
from multiprocessing.pool import ThreadPool
from pathlib import Path

import nbformat

from svmviz_course import course
from svmviz_course.book import folder, prose
from svmviz_course.book.chapter import TEMPLATES, Chapter, recorded
from svmviz_course.book.repository import Repository
from svmviz_course.book.running import Run

_EXTRA = ("sphinx", "furo", "sphinxcontrib-katex", "ziamath")
_MOST_KERNELS = 4
_CARD = "formula_card.ipynb"


def book(target: Path, names: list[str], address: str | None) -> None:
    start = time.monotonic()
    _require_the_extra()
    repository = Repository.at(address) if address is not None else None
    with course.chosen(names) as paths:
        paths = list(dict.fromkeys(paths)) if names else _with_the_card(paths)
        runs = [Run.of(path, target / folder.RECORDED) for path in paths]
        chapters = [
            Chapter(run, repository.binder(run.notebook) if repository else "") for run in runs
        ]
        if len({chapter.name for chapter in chapters}) < len(chapters):
            raise ValueError("Two of the notebooks would get the same page. Rename one.")
        folder.claim(target)
        _announce(chapters)
        _record(runs)
        print("Binding the pages", flush=True)
        files = _site(chapters, address)
    folder.publish(target, files, {run.folder.name for run in runs})
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"The book is ready ({size / 1e6:.0f} MB, {time.monotonic() - start:.0f} s). ", end="")
    print(f"Open {(target / 'index.html').resolve().as_uri()}")


def _require_the_extra() -> None:
    try:
        list(map(version, _EXTRA))
    except PackageNotFoundError as missing:
        raise ValueError(
            f"The book needs {missing.name}, which comes with the extra “book”. In the folder that "
            'you installed svmviz from, run `pip install ".[book]"`, or just `make book`.'
        ) from None


def _with_the_card(numbered: list[Path]) -> list[Path]:
    """The formula card is the course's own last page."""
    beside = sorted(numbered[0].parent.glob("*.ipynb"))
    chapters = [*numbered, *(path for path in beside if path.name == _CARD)]
    for path in beside:
        if path not in chapters:
            print(f"Left out: {path.name}. A chapter is NN_name, or is named in the command.")
    return chapters


def _announce(chapters: list[Chapter]) -> None:
    print("The book will publish these notebooks, each as a page and a download:")
    for chapter in chapters:
        path = chapter.run.notebook
        private = len(course.read(path).cells) - len(chapter.notebook.cells)
        without = f", without {private} private cell{'s' * (private != 1)}" if private else ""
        print(f"    {path.name}{without}", flush=True)


def _record(runs: list[Run]) -> None:
    """What succeeds is kept, so after a failure only the notebook at fault runs again."""
    waiting = list({run.folder: run for run in runs if not run.done}.values())
    if kept := len(runs) - len(waiting):
        print(f"{kept} of {len(runs)} chapters have the code that is recorded already.")
    if not waiting:
        return
    print(f"Recording the labs of {len(waiting)}. Each takes up to two minutes.", flush=True)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each kernel has one core
    failures = []
    with ThreadPool(min(os.cpu_count() or 1, _MOST_KERNELS)) as pool:
        for number, (line, failure) in enumerate(pool.imap_unordered(_one, waiting), 1):
            print(f"[{number}/{len(waiting)}] {line}", flush=True)
            failures += [failure] if failure else []
    if failures:
        raise ValueError("\n".join(["No page was written, because:", *failures]))


def _one(run: Run) -> tuple[str, str]:
    """Record a chapter. Returns its line of progress, and what went wrong or ""."""
    start, name = time.monotonic(), run.notebook.stem
    try:
        run.record()
    except ValueError as error:
        return f"{name}: failed", str(error)
    labs = recorded(run, "lab")
    frames, seconds = sum(lab["frames"] for lab in labs), time.monotonic() - start
    return (
        f"{name}: {len(labs)} lab{'s' * (len(labs) != 1)}, {frames:,} frames, {seconds:.0f} s",
        "",
    )


def _site(chapters: list[Chapter], address: str | None) -> dict[str, bytes]:
    from svmviz_course.book import site  # it needs the extra

    def own_page(name: str, **facts: object) -> str:
        return prose.markdown(TEMPLATES.get_template(f"{name}.md.jinja").render(facts), Path())

    lab = next((lab for chapter in chapters for lab in chapter.labs()), "")
    pages = {
        "index": own_page("index", lab=lab).replace("<!-- lab -->", lab),
        **{chapter.name: chapter.html() for chapter in chapters},
        "live": own_page("live", address=address and address.strip()),
    }
    names = {chapter.run.notebook.name: chapter.name for chapter in chapters}
    files = site.bound({name: prose.tidied(page, names) for name, page in pages.items()})
    downloads = {each.download: nbformat.writes(each.notebook).encode() for each in chapters}
    return files | downloads | {".nojekyll": b""}  # or GitHub hides the folders that begin with _

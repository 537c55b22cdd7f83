import pytest

from tests.browser.book import BOOK, Reader, served
from tests.browser.driver import BINDER_ENV, Jupyter

collect_ignore = [] if BINDER_ENV else ["test_binder.py"]


@pytest.fixture(scope="module")
def jupyter(browser):
    """JupyterLab. Use `with jupyter.open(name) as notebook`, or `jupyter.new(cells)`."""
    with Jupyter(browser) as server:
        yield server
        if BINDER_ENV:
            assert server.complaints() == [], server.log()


@pytest.fixture(scope="module")
def window(jupyter):
    """One JupyterLab page for a file's tests. Use `window.turn_to(name)`."""
    with jupyter.new([]) as notebook:
        yield notebook


@pytest.fixture(scope="module")
def book():
    assert (BOOK / "index.html").is_file(), "Build it first: python -m tests.browser.quick_book"
    return BOOK


@pytest.fixture(scope="module")
def read(browser, book):
    """Use `with read("04_slack") as reader`. The book is served under a sub-path."""
    with served(book) as address:
        yield lambda name, **options: Reader(browser, f"{address}/{name}.html", **options)

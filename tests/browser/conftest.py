from contextlib import ExitStack

import pytest

from tests.browser.driver import BINDER_ENV, Jupyter, NoChromiumError, chromium

collect_ignore = [] if BINDER_ENV else ["test_binder.py"]


# Playwright keeps an event loop running while it lives. With a wider scope, tests that run
# notebooks in this process afterwards would meet that loop.
@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        try:
            browser = stack.enter_context(chromium())
        except NoChromiumError as error:
            pytest.skip(str(error))
        yield browser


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

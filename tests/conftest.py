from contextlib import ExitStack

import pytest

from tests.browser.driver import NoChromiumError, chromium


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

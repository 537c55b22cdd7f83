"""The check of Jupyter's log lets no fault of ours through."""

import pytest

from tests.browser.logs import complaints_in

HEAD = "[IPKernelApp] ERROR | Exception in message handler:"
CLOSED = "zmq.error.ZMQError: Socket operation on non-socket"
LIBRARIES = "/home/svmviz/.venv-binder/lib/python3.12/site-packages"


def entry(module, error):
    return f'{HEAD}\nTraceback:\n  File "{LIBRARIES}/{module}.py", line 1, in send\n{error}\n'


@pytest.mark.parametrize(
    ("module", "error"),
    [("svmviz_labs/page", CLOSED), ("ipykernel/kernelbase", "LookupError: shell_parent")],
)
def test_only_jupyters_own_answer_to_a_closed_socket_is_passed_over(module, error):
    noise = entry("ipykernel/kernelbase", CLOSED)
    assert complaints_in(noise + entry(module, error) + noise) == [HEAD, error]


@pytest.mark.parametrize(
    "fault", ["[W 10:00 ServerApp] svmviz: no kernel answered", "[E 10:00 ServerApp] It broke"]
)
def test_noise_with_no_heading_of_its_own_does_not_hide_the_line_before(fault):
    noise = "Exception ignored in: <coroutine>\nRuntimeError: Event loop is closed\n"
    assert complaints_in(f"{fault}\n{noise}") == [fault]

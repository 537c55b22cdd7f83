"""Tells the faults in a Jupyter server's log from Jupyter's own noise."""

import re

# The server's errors, its kernels' warnings, ours, and the last line of any traceback.
COMPLAINT = re.compile(
    r"^(?:\[[EC] |\[IPKernelApp\]|.*\] svmviz: |\s*[\w.]+(?:Error|Exception): ).*", re.M
)
# ipykernel 7 trips over its lock if it is spoken to while it starts, and remarks on its loopback
# sockets. JupyterLab asks a new kernel for its widgets, and the kernel complains if it has none.
KERNELS_OWN = re.compile("'_control_lock'|TCP without encryption|No such comm")
# Jupyter may still be answering when a test ends the kernel or closes the page.
HUNG_UP = re.compile(
    r"Error: (Socket operation on non-socket|Stream is closed|Event loop is closed)"
)
OUR_CODE = re.compile(r'/(svmviz\w*|svmlessons|binder/jupyter)/[\w/]+\.py", line')
HEADING = "[IPKernelApp] ERROR | Exception in message handler:"


def complaints_in(log):
    found = []
    for entry in re.split(r"^(?=\[)", log, flags=re.M):
        lines = [line for line in COMPLAINT.findall(entry) if not KERNELS_OWN.search(line)]
        if HUNG_UP.search(entry) and not OUR_CODE.search(entry):
            lines = [line for line in lines if line != HEADING and not HUNG_UP.search(line)]
        found += lines
    return found

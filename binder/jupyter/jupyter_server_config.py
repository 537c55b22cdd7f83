"""Every open notebook has a kernel of about 200 MB, and Binder's limit is for all of them together.

Past the limit the system kills whatever it likes, perhaps the server, and with it the student's
files. So the server ends the kernels that have gone unused for longest, while there is still room.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import psutil
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import PeriodicCallback
from traitlets import TraitError

LIMIT = int(os.environ.get("MEM_LIMIT", 2 * 2**30))  # bytes; JupyterHub sets it
BUDGET = 0.7 * LIMIT  # the rest is for a kernel that is starting, or reading a large file
IN_USE = timedelta(seconds=5)  # a kernel is idle for a moment between two cells or two drags


def memory_in_use() -> int:
    """Of the server and its kernels. Shared libraries count once for each, so this errs high."""
    server, total = psutil.Process(), 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


class KernelsWithinBudget(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        PeriodicCallback(self.make_room, timedelta(seconds=1)).start()

    async def make_room(self) -> None:
        for name in self.spare_kernels():
            if memory_in_use() <= BUDGET:
                return
            # Waiting for an answer takes time, in which the student may come back to a kernel.
            if name in self and await self.answers(name) and name in self.spare_kernels():
                self.log.info("Memory is short: ending kernel %s, the longest unused.", name)
                await self.shutdown_kernel(name)

    async def answers(self, name: str) -> bool:
        """A kernel that runs a cell does not. The server can miss a new kernel's first "busy"."""
        client = self.get_kernel(name).client()
        try:
            await client.kernel_info(reply=True, timeout=2)
        except TimeoutError:
            return False
        finally:
            client.stop_channels()
        return True

    def spare_kernels(self) -> list[str]:
        """Longest unused first. Never one known to be busy, nor the one that was used last."""
        kernels = []
        for name in self.list_kernel_ids():
            with suppress(TraitError):  # a kernel that is being launched has no last activity yet
                kernels.append(self.kernel_model(name))
        kernels.sort(key=lambda kernel: kernel["last_activity"])
        return [
            kernel["id"]
            for kernel in kernels[:-1]
            if kernel["execution_state"] != "busy"
            and datetime.now(UTC) - datetime.fromisoformat(kernel["last_activity"]) > IN_USE
        ]


c = get_config()  # noqa: F821
c.ServerApp.kernel_manager_class = KernelsWithinBudget

"""`svmviz lab`: JupyterLab, on the user's own copy of the course."""

import os
from pathlib import Path

from jupyter_server.serverapp import flags
from jupyterlab.labapp import LabApp

from svmviz_course import COPY_NAME, course

FIRST = "00_start_here.ipynb"
SWITCHES = {*flags, *LabApp.flags}  # the options that take no value


def _without_news(_: object, page: dict) -> dict:
    """JupyterLab's question about its newsletter would cover the controls of a lab."""
    news = "@jupyterlab/apputils-extension:announcements"
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), news]}


def lab(folder: Path | None, options: list[str]) -> None:
    if folder is None:
        folder = Path() if course.is_course(Path()) else Path(COPY_NAME)
    try:
        course.copy(folder)
    except OSError as error:
        if not course.is_course(folder):
            raise
        print(f"This copy opens as it is, because it could not be brought up to date: {error}")
    folder = folder.resolve()
    if os.access(folder, os.W_OK):
        print(f"Your work is saved in {folder}", flush=True)
    else:
        print(f"{folder} is read-only. To save your work, run: svmviz lab NEW_FOLDER", flush=True)

    # Each new kernel would warn of "frozen modules", in words that a student cannot act on.
    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")
    defaults = {
        "ServerApp.root_dir": folder,
        "LabApp.default_url": f"/lab/tree/{FIRST}",
        # A lecture room may have no network.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults["ServerApp.allow_root"] = True  # the only user of many containers
    given = " ".join(options).replace("-", "_").replace("notebook_dir", "root_dir")
    ours = [f"--{key}={value}" for key, value in defaults.items() if key.split(".")[1] not in given]
    settings = {"tornado_settings": {"page_config_hook": _without_news}}
    LabApp.serverapp_config = {**LabApp.serverapp_config, **settings}
    LabApp.launch_instance([*ours, *options])

"""The ways to install svmviz agree with each other, and the packages carry the course."""

import ast
import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PACKAGES = [ROOT / "svmviz", ROOT / "notebooks/svmlessons", *ROOT.glob("support/svmviz_*")]
PYPI_NAMES = {"matplotlib-base": "matplotlib", "jupyter_server": "jupyter-server"}
# Imported directly, but their versions are for the Jupyter packages to choose.
COME_WITH_JUPYTER = {"ipython", "jupyter-client", "jupyter-core", "pyzmq", "tornado", "traitlets"}
COME_WITH_JUPYTER |= {"markupsafe", "matplotlib-inline", "pygments"}


@pytest.mark.parametrize(
    ("name", "rest"), [("environment.yml", ["pip", "-e ."]), ("binder/environment.yml", ["pip"])]
)
def test_conda_lists_what_pyproject_lists(name, rest):
    python, *items, by_pip = yaml.safe_load((ROOT / name).read_text())["dependencies"]
    items += by_pip["pip"]
    assert python.removeprefix("python=") in SpecifierSet(PROJECT["requires-python"])
    assert [item for item in items if ">=" not in item] == rest
    pairs = [item.split(">=") for item in items if ">=" in item]
    listed = [f"{PYPI_NAMES.get(n, n)}>={version}" for n, version in pairs]
    assert sorted(listed) == sorted(PROJECT["dependencies"])


def test_no_kernel_that_can_miss_a_request_is_allowed():
    (kernel,) = [item for item in PROJECT["dependencies"] if item.startswith("ipykernel")]
    versions = ["6.31.0", "7.0.1", "7.1.0", "7.2.0", "7.3.0", "7.4.0"]
    allowed = SpecifierSet(kernel.removeprefix("ipykernel")).filter(versions)
    assert list(allowed) == ["6.31.0", "7.4.0"]


@pytest.mark.parametrize("book", [False, True])
def test_everything_imported_is_a_dependency(book):
    """Only the book's builder may use the book's extra."""
    wanted = PROJECT["dependencies"] + (PROJECT["optional-dependencies"]["book"] if book else [])
    declared = {re.split("[>=]", item)[0] for item in wanted} | COME_WITH_JUPYTER
    providers = packages_distributions()
    modules = set()
    for path in [path for package in PACKAGES for path in package.rglob("*.py")]:
        if path.is_relative_to(ROOT / "support/svmviz_course/book") != book:
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.split(".")[0])
    for module in modules - sys.stdlib_module_names - {package.name for package in PACKAGES}:
        assert {name.lower().replace("_", "-") for name in providers[module]} & declared, module


def test_binders_scripts_can_run():
    assert all(os.access(ROOT / "binder" / name, os.X_OK) for name in ("postBuild", "start"))


def build(kind, source, target):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", target]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next(target.iterdir())


def test_a_wheel_built_from_the_sdist_carries_the_course(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path / "sdist")) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(tmp_path / "source")
    site = tmp_path / "site"
    with zipfile.ZipFile(build("wheel", next(tmp_path.glob("source/*")), tmp_path / "w")) as wheel:
        wheel.extractall(site)

    def files(folder):
        found = {path.relative_to(folder) for path in folder.rglob("*.*") if path.is_file()}
        return {f for f in found if not any(p.startswith((".", "__pycache__")) for p in f.parts)}

    course = {f for f in files(ROOT / "notebooks") if f.parts[0] != "svmlessons"}
    assert Path("00_start_here.ipynb") in course
    for package in PACKAGES:
        added = {"notebooks" / f for f in course} if package.name == "svmviz_course" else set()
        assert files(site / package.name) == files(package) | added
    # Nothing else is installed: no startup file runs in a kernel that has not imported us.
    [config] = [path for path in site.glob("*.data/**/*") if path.is_file()]
    assert config.match("etc/jupyter/jupyter_server_config.d/*.json")
    assert list(site.glob("*.pth")) == []
    assert json.loads(config.read_text())["ServerApp"]["jpserver_extensions"]["svmviz.server"]

    code = "from svmviz_course.course import *; copy(Path('../mine')); print(original())"
    used = subprocess.check_output([sys.executable, "-c", code], cwd=site, text=True)
    assert Path(used.strip()) == (site / "svmviz_course/notebooks").resolve()
    assert files(tmp_path / "mine") == course

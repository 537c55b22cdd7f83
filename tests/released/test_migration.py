"""What `svmviz lab` does to the files of a released copy. test_old_copy.py runs the result."""

import json
import os
import shutil
from itertools import count
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from svmviz_course import course
from svmviz_course.cli import main
from svmviz_course.migrate import new_imports
from svmviz_course.written import WrittenFiles
from tests.browser.driver import COURSE, write_notebook
from tests.released.copies import contents

OLD = "from lessons.slack import exercises, labs"
NEW = "from svmlessons.slack import exercises, labs"


@pytest.fixture
def mine(request, copies, tmp_path):
    return Path(shutil.copytree(copies / getattr(request, "param", "v1"), tmp_path / "mine"))


def backup(copy, ending=""):
    return copy.with_name(f"{copy.name}-before-svmlessons{ending}")


def migrated(content):
    return content.replace(b'"from lessons.', b'"from svmlessons.')


@pytest.mark.parametrize("mine", ["v1", "thinned", "v2"], indirect=True)
def test_only_the_imports_change_and_only_once(mine, capsys):
    before = contents(mine)
    is_old = (mine / "lessons").exists()
    course.copy(mine)
    after, said = contents(mine), capsys.readouterr().out
    for name in before.keys() - {course.RECORD, "formula_card.ipynb"}:
        assert after[name] == (migrated(before[name]) if ".ipynb" in name else before[name]), name
    assert (
        b"# my answer" in after["04_slack.ipynb"] and NEW[:22].encode() in after["04_slack.ipynb"]
    )
    for name in ("formula_card.ipynb", *(after.keys() - before.keys())):
        assert after[name] == (COURSE / name).read_bytes()
    assert contents(backup(mine)) == (before if is_old else {})
    for words in (str(backup(mine)), "lessons/slack/exercises.py is kept but not used"):
        assert (words in said) == is_old
    assert "lessons/mine.py" not in said and "lessons/slack/labs.py" not in said

    everything = contents(mine.parent)
    course.copy(mine)
    assert contents(mine.parent) == everything
    assert "Changed" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from lessons.the_dual.wall import a as b", "from svmlessons.the_dual.wall import a as b"),
        ("from lessons import kit, slack", "from svmlessons import kit, slack"),
        (
            "%time 1\nif a: from  lessons.slack import *",
            "%time 1\nif a: from  svmlessons.slack import *",
        ),
        (
            "from lessons.slack import (  # it's\n labs,\n)\r\n'a'",
            "from svmlessons.slack import (  # it's\n labs,\n)\r\n'a'",
        ),
        ("import lessons.slack.labs as s", "import svmlessons.slack.labs as s"),
        ("import lessons.slack.labs", "import svmlessons as lessons; import svmlessons.slack.labs"),
        (
            "from lessons.slack import extra as e, \\\n labs  # both",
            "from svmlessons.slack import labs; from lessons.slack import extra as e  # both",
        ),
    ],
)
def test_an_import_of_the_course_changes(old, new):
    assert new_imports(old) == new
    assert new_imports(new) == new


@pytest.mark.parametrize(
    "code",
    [
        "from lessons import mine",
        "import lessons.mine",
        "from lessons.slack import extra",
        "from lessons.slack.extra import labs",
        "from lessons.kernels import labs",  # the first release had none, so it is a lecturer's
        "from lessons2.slack import labs; from my.lessons.slack import labs",
        f"print('{OLD}')  # {OLD}",
        "unclosed = '''" + "\\alpha" * 100,
        f'text = """it\'s\n{OLD}\n"""',
    ],
)
def test_other_code_stays(code):
    assert new_imports(code) == code


def test_each_notebook_of_the_owner_is_migrated_and_nothing_else(mine, capsys):
    (mine / "week 2/deep").mkdir(parents=True)
    (mine / "04_slack.ipynb").rename(mine / "renamed.ipynb")
    shutil.copy(mine / "renamed.ipynb", mine / "04_slack-Copy1.ipynb")
    own = write_notebook(
        mine / "week 2/deep/own.ipynb", [new_markdown_cell(OLD), new_code_cell(OLD)]
    )
    own.chmod(0o600)
    prose = {"cells": [new_markdown_cell(OLD), new_code_cell(f"'{OLD}'; from lessons import mine")]}
    (mine / "prose.ipynb").write_text(json.dumps(prose))
    for name in ("helper.py", "data.csv", "damaged.ipynb"):
        (mine / name).write_text(OLD)
    before = contents(mine)
    course.copy(mine)
    after, said = contents(mine), capsys.readouterr().out
    for name in ("prose.ipynb", "helper.py", "data.csv", "damaged.ipynb"):
        assert after[name] == before[name]
    for name in ("renamed.ipynb", "04_slack-Copy1.ipynb"):
        assert after[name] == migrated(before[name]) != before[name]
    assert ["".join(cell["source"]) for cell in json.loads(own.read_bytes())["cells"]] == [OLD, NEW]
    assert os.name == "nt" or own.stat().st_mode & 0o777 == 0o600
    assert "Your helper.py was not changed" in said and "damaged.ipynb is damaged" in said
    assert "prose.ipynb" not in said


def test_an_untouched_notebook_is_replaced_and_a_migrated_one_never_is(shipped):
    old = write_notebook(Path("old.ipynb"), [OLD]).read_bytes()
    names = ["00_start_here.ipynb", "04_margin.ipynb"]
    WrittenFiles(Path("mine", course.RECORD)).write(dict.fromkeys(names, old))
    worked = write_notebook(Path("mine", names[1]), [OLD, "answer = 5"]).read_bytes()
    for edition in ("second", "third"):
        for name in names:
            (shipped / name).write_text(edition)
        course.copy(Path("mine"))
        assert Path("mine", names[0]).read_text() == edition
        assert Path("mine", names[1]).read_bytes() == migrated(worked)


def test_the_notebooks_of_a_clone_are_migrated_in_place(shipped):
    before = write_notebook(shipped / "mine.ipynb", [OLD]).read_bytes()
    course.copy(shipped)
    assert (shipped / "mine.ipynb").read_bytes() == migrated(before) != before
    assert (backup(shipped) / "mine.ipynb").read_bytes() == before
    assert not (shipped / course.RECORD).exists()


@pytest.mark.parametrize("mine", ["thinned"], indirect=True)
def test_an_interruption_at_any_write_loses_nothing(mine, shipped, monkeypatch):
    for path in [*mine.glob("0[1-35-9]*"), *mine.glob("lessons/where_next/*")]:
        path.unlink()  # more of the same would only take longer
    shutil.copy(COURSE / "formula_card.ipynb", shipped)
    before = contents(mine)

    def fresh(name):
        return Path(shutil.copytree(mine, Path(name, "mine")))

    def interrupt(patch, owner, name):
        real = getattr(owner, name)

        def write(*arguments, **keywords):
            if next(writes) < allowed:
                return real(*arguments, **keywords)
            if name == "write_bytes":
                real(arguments[0], arguments[1][:100])
            patch.setattr(
                shutil, "rmtree", lambda *_, **__: None
            )  # a killed process tidies nothing
            raise KeyboardInterrupt

        patch.setattr(owner, name, write)

    course.copy(fresh("whole"))
    whole = contents(Path("whole"))
    for allowed in count():
        copy, writes = fresh(str(allowed)), count()
        with monkeypatch.context() as patch:
            interrupt(patch, shutil, "copyfile")
            for name in ("write_bytes", "replace", "rename"):
                interrupt(patch, Path, name)
            try:
                course.copy(copy)
                break
            except KeyboardInterrupt:
                pass
        assert before in (contents(copy), contents(backup(copy)))
        for name, content in before.items():
            assert (copy / name).read_bytes() in (
                content,
                whole[f"mine/{name}"],
            ) or "copied" in name
        course.copy(copy)
        assert contents(copy.parent) == whole
    assert allowed > len(before) + 10


def test_a_folder_with_the_backups_name_is_left_alone(mine):
    backup(mine).mkdir()
    (backup(mine) / "04_slack.ipynb").write_text("something else")
    backup(mine, "-2").symlink_to(mine)
    before = contents(mine)
    course.copy(mine)
    assert contents(backup(mine)) == {"04_slack.ipynb": b"something else"}
    assert contents(backup(mine, "-3")) == before


def test_what_a_link_leads_to_is_left_alone(mine, capsys):
    shared = mine.with_name("shared")
    shared.mkdir()
    for name in ("04_slack.ipynb", "instructors", "lessons"):
        (mine / name).symlink_to((mine / name).rename(shared / name))
    (mine / "circle").symlink_to(shared / "gone")
    mine.with_name("link").symlink_to(mine)
    before = contents(shared)
    course.copy(mine.with_name("link"))
    assert contents(shared) == before
    assert (mine / "04_slack.ipynb").is_symlink() and (backup(mine) / "lessons").is_symlink()
    said = capsys.readouterr().out
    for name in ("04_slack.ipynb", "instructors/question_sheets.ipynb"):
        assert f"{name} is reached by a link" in said
    assert b"from svmlessons." in (mine / "03_hard_margin.ipynb").read_bytes()


@pytest.mark.parametrize("read_only", ["copy", "parent"])
def test_without_a_backup_no_notebook_is_changed(mine, monkeypatch, capsys, read_only):
    def refuse(_, draft, **__):
        raise PermissionError(13, "Permission denied", str(draft))

    # The tests may run as root, who can write anywhere.
    if read_only == "copy":
        monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    else:
        monkeypatch.setattr(shutil, "copytree", refuse)
    before = (mine / "04_slack.ipynb").read_bytes()
    course.copy(mine)
    assert (mine / "04_slack.ipynb").read_bytes() == before
    assert list(mine.parent.iterdir()) == [mine]
    words = {"copy": "04_slack.ipynb will not run", "parent": "no backup could be made"}
    assert words[read_only] in capsys.readouterr().out


def test_windows_line_ends_stay_and_are_no_edit(mine, capsys):
    for name, content in contents(mine).items():
        (mine / name).write_bytes(content.replace(b"\n", b"\r\n"))
    before = (mine / "04_slack.ipynb").read_bytes()
    course.copy(mine)
    assert (mine / "04_slack.ipynb").read_bytes() == migrated(before) != before
    assert (mine / "formula_card.ipynb").read_bytes() == (
        COURSE / "formula_card.ipynb"
    ).read_bytes()
    assert capsys.readouterr().out.count("kept but not used") == 2


def test_a_copy_that_was_handed_out_without_a_record_is_all_its_owners(mine, capsys):
    (mine / course.RECORD).unlink()
    before = contents(mine)
    course.copy(mine)
    assert contents(backup(mine)) == before
    for name in ("04_slack.ipynb", "formula_card.ipynb"):
        assert (mine / name).read_bytes() == migrated(before[name])
    said = capsys.readouterr().out
    assert f"no sound {course.RECORD}" in said and "nor any edits in it" in said
    assert ".py" not in said


@pytest.mark.parametrize("line", ["present 04", "figures out 04", "book out 04"])
def test_the_other_commands_ask_for_the_migration_and_change_nothing(mine, monkeypatch, line):
    monkeypatch.chdir(mine)
    before = contents(mine.parent)
    with pytest.raises(SystemExit, match=r"04_slack.ipynb is of the first release.*`svmviz lab`"):
        main(line.split())
    assert contents(mine.parent) == before

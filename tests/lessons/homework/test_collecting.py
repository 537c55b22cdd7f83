"""Every file and every student is accounted for, whatever was uploaded. The class is made up."""

import io
import json
import os
import zipfile
from datetime import UTC, datetime

import pytest

from svmlessons.questions.homework import uploads
from svmlessons.questions.homework.collecting import collect
from svmlessons.questions.homework.hand_in import Entry
from svmlessons.questions.homework.roster import Student

CODE = "0123456789abcdef"
ANA, BEN, WEI = CLASS = [
    Student("070012", "Ana María O'Neil"),
    Student("70013", "Şahin, Ben"),
    Student("w_wang", "王伟"),
]
IDS_ONLY = [Student(student.id) for student in CLASS]
PDF = b"%PDF-1.7 made up"
WHEN = "2027-01-15-09-30-00"


def entry(typed, numbers, reason=""):
    return {"typed": typed, "numbers": numbers, "reason": reason}


def saved(student, answer=1, hour=9, first=None, **changes):
    """A file as the page saves it. `answer` tells one from another."""
    content = {
        "svmviz": "homework",
        "version": 1,
        "homework": CODE,
        "id": student.id,
        "saved": f"2027-01-15T{hour:02}:30:00.000Z",
        "answers": {
            "1(i)": first or entry(["sqrt(2)", "", "abc"], [2**0.5, None, None], "Because."),
            "1(ii)": entry([str(answer)], [answer]),
        },
    }
    return json.dumps(content | changes).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def collected(source, students=CLASS):
    return collect(source, students, CODE, lambda _: {"1(i)": 3, "1(ii)": 1})


def answers(result):
    return {s: hand_in.entries["1(ii)"].numbers[0] for s, hand_in in result.counted.items()}


def listed(result):
    return [(t.kind, t.student) for t in result.troubles if t.kind != "missing"]


@pytest.fixture
def run(tmp_path_factory):
    """Collects the files as a zip and as a folder, and checks what must always hold."""

    def both_ways(files, students=CLASS, silent=()):
        root = tmp_path_factory.mktemp("uploads")
        (root / "all.zip").write_bytes(zipped(files))
        for name, data in files.items():
            (root / "all" / name).parent.mkdir(parents=True, exist_ok=True)
            (root / "all" / name).write_bytes(data)
        result, unpacked = collected(root / "all.zip", students), collected(root / "all", students)
        assert result.counted == unpacked.counted and {*result.troubles} == {*unpacked.troubles}
        missing = {t.student for t in result.troubles if t.kind == "missing"}
        assert missing == {*students} - {*result.counted} - {s for _, s in listed(result)}
        named = [each.file for each in [*result.counted.values(), *result.troubles]]
        for name in files:
            assert any(f"{file}/".startswith(f"{name}/") for file in named) != (name in silent)
        return result

    return both_ways


# Each site's name for a student's file, before the file's own name.
SITES = {
    "Moodle": [
        "Ana María ONeil_70013_assignsubmission_file/",
        "Ben S\u0327ahin_502_assignsubmission_file_/",
        "伟 王_503_assignsubmission_file/",
    ],
    "flat Moodle": [
        "ONEIL ANA MARIA_501_assignsubmission_file_",
        "Ben Şahin_502_assignsubmission_file_",
        "王伟_503_assignsubmission_file_",
    ],
    "Canvas": ["oneilanamaría_70013_901_", "şahinben_LATE_12_902_", "王伟_13_903_"],
    "Blackboard": [f"HW_1_{user}_attempt_{WHEN}_" for user in ("70012", "70013", "w_wang")],
    "folders": ["Ana María O'Neil/", "Ben Şahin/", "王伟/"],
}
ANONYMOUS = {
    "Moodle": [f"Participant_{k}_assignsubmission_file/" for k in (501, 502)],
    "Canvas": ["anon_Ab3dE_901_", "LATE_anon_x9Yz1_902_"],
    "Blackboard": [f"HW 1_{user}_poging_{WHEN}_" for user in ("aoneil", "bsahin")],
}
ANAS, BENS, WEIS = SITES["Moodle"]


def test_a_hand_in_is_read_whole(run):
    result = run({"mail/a.txt": saved(ANA, id=" ７0012")})
    hand_in = result.counted[ANA]
    assert (hand_in.id, hand_in.file) == (" ７0012", "mail/a.txt")
    assert hand_in.saved == datetime(2027, 1, 15, 9, 30, tzinfo=UTC)
    assert hand_in.entries == {
        "1(i)": Entry(("sqrt(2)", "", "abc"), (2**0.5, None, None), "Because."),
        "1(ii)": Entry(("1",), (1.0,), ""),
    }
    assert [(t.kind, t.student, t.file) for t in result.troubles] == [
        ("missing", BEN, ""),
        ("missing", WEI, ""),
    ]


@pytest.mark.parametrize("site", SITES)
def test_each_site_shows_whose_a_file_is(run, site):
    ana, ben, wei = SITES[site]
    result = run({f"{ana}a.txt": saved(ANA), f"{ben}b.pdf": PDF, f"{wei}c.txt": b""})
    assert answers(result) == {ANA: 1}
    assert listed(result) == [("foreign", BEN), ("damaged", WEI)]


@pytest.mark.parametrize("site", SITES)
def test_a_neighbours_id_counts_for_nobody(run, site):
    ana, ben, _ = SITES[site]
    copy = {f"{ben}svm-homework-70012.txt": saved(ANA, 2, hour=23)}
    result = run({f"{ana}svm-homework-70012.txt": saved(ANA)} | copy)
    assert answers(result) == {ANA: 1} and listed(result) == [("foreign", BEN)]
    assert "Şahin, Ben (70013) uploaded" in result.troubles[0].cause
    assert "O'Neil (070012)" in result.troubles[0].cause
    assert answers(run(copy)) == {}


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("inner", SITES)
def test_a_neighbour_cannot_borrow_the_sites_name_for_another(run, site, inner):
    ana, ben, _ = SITES[site]
    copy = zipped({f"{SITES[inner][0]}a.txt": saved(ANA, 2, hour=23)})
    assert answers(run({f"{ana}a.txt": saved(ANA), f"{ben}b.zip": copy})) == {ANA: 1}


@pytest.mark.parametrize("site", ANONYMOUS)
def test_two_unknown_uploaders_of_one_id(run, site):
    one, two = ANONYMOUS[site]
    differing = run({f"{one}a.txt": saved(ANA), f"{two}a.txt": saved(ANA, 2, hour=23)})
    assert answers(differing) == {} and listed(differing) == [("doubled", ANA)] * 2
    same = run({f"{one}a.txt": saved(ANA), f"{two}a.txt": saved(ANA)})
    assert answers(same) == {ANA: 1} and "may be a copy" in same.troubles[0].cause
    one_uploader = run({f"{one}a.txt": saved(ANA), f"{one}a-1.txt": saved(ANA, 2, hour=23)})
    assert answers(one_uploader) == {ANA: 2}


def test_an_unknown_uploader_does_not_displace_a_known_one_but_a_mail_does(run):
    files = {f"{ANAS}a.txt": saved(ANA), "Jo Roe_7_assignsubmission_file/a": saved(ANA, 2, 23)}
    assert answers(run(files)) == {ANA: 1}
    assert answers(run(files | {"mailed.txt": saved(ANA, 3, 10)})) == {ANA: 3}


def test_namesakes_are_never_guessed_between(run):
    one, two = twins = [Student("11111", "Li Na"), Student("22222", "Na Li")]
    first, second = (f"Li Na_{k}_assignsubmission_file/" for k in (1, 2))
    sound = run({f"{first}a": saved(one), f"{second}a": saved(two, 2)}, twins)
    assert answers(sound) == {one: 1, two: 2}
    assert answers(run({f"{first}a": saved(one), f"{second}a": saved(one, 2, 23)}, twins)) == {}
    unusable = run({f"{first}a.pdf": PDF, f"{second}svm-homework-22222.txt": b"{"}, twins)
    assert listed(unusable) == [("damaged", two), ("foreign", None)]
    assert "listed with no student" in unusable.troubles[0].cause
    assert answers(run({f"{first}a": saved(ANA)}, [*twins, ANA])) == {}


def test_a_student_whom_the_site_calls_by_anothers_name_is_no_neighbour(run):
    one, two = students = [Student("1", "Li Na"), Student("2", "Li Na Rose")]
    files = {f"Li Na_{s.id}_assignsubmission_file/a": saved(s) for s in students}
    assert answers(run(files, students)) == {one: 1, two: 1}


def test_canvas_numbers_are_ids_only_if_the_hand_ins_agree(run):
    ana, ben, _ = IDS_ONLY
    files = {"x_70012_1_a.txt": saved(ana), "y_70013_2_a.txt": saved(ana, 2, 23)}
    result = run(files, IDS_ONLY)
    assert answers(result) == {ana: 1} and listed(result) == [("foreign", ben)]
    by_chance = {"x_70013_1_a.txt": saved(ana), "y_70012_2_a.txt": saved(ben)}
    assert answers(run(by_chance, IDS_ONLY)) == {ana: 1, ben: 1}


def test_blackboards_receipts_give_names_and_are_not_listed_beside_a_file(run):
    ana, ben, wei = (f"HW 1_{user}_attempt_{WHEN}" for user in ("aon", "bsa", "wwa"))
    files = {
        f"{ana}.txt": "Name: Ana María O'Neil (aon)\nAssignment: HW 1\n".encode(),
        f"{ana}_a.txt": saved(ANA),
        f"{ben}.txt": "Name: Ben Şahin (bsa)\r\nAssignment: HW 1\r\n".encode(),
        f"{ben}_a.txt": saved(ANA, 2, 23),
        f"{wei}.txt": "Name: 伟 王 (wwa)\nAssignment: HW 1\n".encode(),
    }
    result = run(files, silent=[f"{ana}.txt", f"{ben}.txt"])
    assert answers(result) == {ANA: 1} and listed(result) == [("foreign", BEN), ("foreign", WEI)]
    assert "no file" in result.troubles[1].cause


def test_a_copy_with_only_the_id_changed_is_kept_even_if_its_boxes_do_not_fit(run):
    result = run({f"{BENS}a.txt": saved(BEN, first=entry(["1"] * 5, [1] * 5))})
    assert len(result.counted[BEN].entries["1(i)"].typed) == 5 and listed(result) == []


def test_the_file_that_was_saved_last_counts(run):
    files = {"a.txt": saved(ANA, 1, 8), "a (1).txt": saved(ANA, 2, 10), "b": saved(ANA, 2, 10)}
    result = run(files)
    assert answers(result) == {ANA: 2} and listed(result) == [("doubled", ANA)] * 2
    causes = {trouble.file: trouble.cause for trouble in result.troubles}
    assert "08:30:00 UTC" in causes["a.txt"] and "10:30:00 UTC" in causes["a.txt"]
    assert "FEWER" not in causes["a.txt"] and "same answers" in causes["b"]
    emptier = saved(ANA, 3, first=entry([""] * 3, [None] * 3), saved="2027-01-15T07:00:00-05:00")
    result = run({"a.txt": saved(ANA), "b.txt": emptier})
    assert answers(result) == {ANA: 3} and "FEWER answers" in result.troubles[0].cause
    assert answers(run({"a.txt": saved(ANA, 1), "b.txt": saved(ANA, 2)})) == {}


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("svm-homework-70012 (1).txt", ANA),
        ("svm-homework-W-Wang-1.txt.pdf", WEI),
        ("Participant_70012_assignsubmission_file/svm-homework-70013.txt", BEN),
        ("Participant_70012_assignsubmission_file/scan.pdf", None),
        ("homework 1 - Ben Sahin.pdf", BEN),
        ("hw_70013.pdf", BEN),
        ("70013/scan.pdf", BEN),
        ("Ben Sahin and 王伟.pdf", None),
        ("Ben.pdf", None),
        ("170013.pdf", None),
    ],
)
def test_a_name_may_show_whose_a_file_is(run, name, student):
    assert listed(run({name: PDF})) == [("foreign", student)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PDF, "a PDF"),
        (b"\xff\xd8\xff" + bytes(3 * uploads.MB), "a photo"),
        (b'<!DOCTYPE html><script>{"svmviz": "homework"}</script>', "homework.html itself"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (b"1(i) is 0.5", "not the file"),
        (b'{"cells": []}', "not the file"),
        (b"[" * 100_000, "not the file"),
        (saved(BEN, homework="f" * 16), "another homework"),
        (saved(BEN, id="7001\ud800\n"), "ID '7001\ufffd\\n' is not on the class list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_called_what_it_is(run, data, cause):
    result = run({f"{BENS}a": data})
    assert listed(result) == [("foreign", BEN)] and cause in result.troubles[1].cause


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(BEN)[:-20], "cut short"),
        (saved(BEN).replace(b'"id"', b'"id": "1", "id"'), "cannot be read"),
        (saved(BEN).replace(b'"Because."', b"[" * 100_000), "cannot be read"),
        (saved(BEN).replace(b"Because", b"\xff"), "cannot be read"),
        (saved(BEN).replace(b"[1]", b"[" + b"9" * 100_000 + b"]"), "in place of a number"),
        (saved(BEN, version=2), "later version"),
        (saved(BEN, version=0), "version"),
        (saved(BEN, version=True), "version"),
        (saved(BEN, id=70013), "the ID"),
        (saved(BEN, saved="2027-01-15T09:30"), "time of saving"),
        (saved(BEN, saved="0001-01-01T00:00+10:00"), "time of saving"),
        (saved(BEN, answers=[]), "list of answers"),
        (saved(BEN, answers=dict.fromkeys(range(1001))), "over 1,000 parts"),
        (saved(BEN, answers={"1(i)": entry([], [])}), "lacks parts of this homework: '1(ii)'"),
        (
            saved(BEN).replace(
                b'"1(ii)"', b'"9": %s, "1(ii)"' % json.dumps(entry([], [])).encode()
            ),
            "not set: '9'",
        ),
        (saved(BEN, first=[1]), "part '1(i)'"),
        (saved(BEN, first=entry("1", [1])), "the text of"),
        (saved(BEN, first=entry([1], [1])), "a box of"),
        (saved(BEN, first=entry(["1"], [1, 1])), "one number for each"),
        (saved(BEN, first=entry(["1"], [True])), "in place of a number"),
        (saved(BEN, first=entry(["x"], [float("nan")])), "in place of a number"),
        (saved(BEN, first=entry(["😀" * 41], [None])), "over 80"),
        (saved(BEN, first=entry([], [], "x" * 2001)), "over 2,000"),
        (saved(BEN, first=entry(["0.5"], [0.6])), "edited by hand"),
        (saved(BEN, first=entry(["-1 / 3"], [1 / 3])), "edited by hand"),
        (saved(BEN, first=entry(["2"], [None])), "edited by hand"),
        (saved(BEN, first=entry([""], [2])), "edited by hand"),
        (zipped({"a.txt": saved(BEN)})[:-30], "zip is damaged"),
        (zipped({}), "no file in it"),
        (zipped({"a.txt": saved(BEN)}, zipfile.ZIP_BZIP2), "unusual method"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_listed_with_the_cause(run, data, cause):
    result = run({f"{ANAS}a": saved(ANA), f"{BENS}a": data})
    assert answers(result) == {ANA: 1} and listed(result) == [("damaged", BEN)]
    assert cause in result.troubles[0].cause


def test_odd_but_honest_answers_are_kept(run):
    typed = ["1/0", "-.5/3.", "1e999", "0,5", "__import__('os')", "x\ud83d", "0" * 80]
    numbers = [None, -0.5 / 3, None, 0.5, None, None, 0]
    kept = run({"a": saved(ANA, first=entry(typed, numbers))}).counted[ANA].entries["1(i)"]
    assert kept.numbers == tuple(numbers) and kept.typed[4:6] == ("__import__('os')", "x\ufffd")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_file_that_an_editor_has_saved_again(tmp_path, encoding):
    (tmp_path / "a.json").write_text(saved(ANA).decode(), encoding)
    assert answers(collected(str(tmp_path / "a.json"))) == {ANA: 1}


def test_zips_in_zips_and_the_clutter_of_file_managers(run):
    clutter = ["__MACOSX/a/._a.txt", ".DS_Store", "a/Thumbs.db", ".ipynb_checkpoints/a.txt"]
    junk = dict.fromkeys(clutter, saved(WEI))
    own = zipped({"work\\a.txt": saved(ANA)} | junk)
    site = zipped({f"{ANAS}a.zip": own, f"{BENS}b.doc": saved(BEN), f"{WEIS}c": saved(ANA, 2, 23)})
    result = run({"ML-Homework 1-77.zip": site} | junk, silent=clutter)
    assert answers(result) == {ANA: 1, BEN: 1} and listed(result) == [("foreign", WEI)]
    assert result.counted[ANA].file == f"ML-Homework 1-77.zip/{ANAS}a.zip/work/a.txt"


def test_a_download_whose_name_looks_like_a_students_upload(run):
    site = zipped(
        {f"{ANAS}a": saved(ANA), f"{BENS}a": saved(ANA, 2, 23)}
        | dict.fromkeys(map(str, range(300)), PDF)
    )
    assert answers(run({"hw_2027_01_15.zip": site})) == {ANA: 1}


def test_the_largest_honest_hand_in_fits(tmp_path):
    full = entry(["字" * 80] * 12, [None] * 12, "字" * 2000)
    parts = {f"{k}(i)": full for k in range(100)}
    (tmp_path / "a.txt").write_bytes(saved(ANA, answers=parts))
    assert ANA in collect(tmp_path, CLASS, CODE, lambda _: dict.fromkeys(parts, 12)).counted


@pytest.mark.parametrize(
    "upload",
    [
        lambda: saved(BEN) + b" " * uploads.LARGEST_FILE,
        lambda: zipped(dict.fromkeys(map(str, range(201)), b"")),
        lambda: zipped({"a.zip": zipped({"a": bytes(21 * uploads.MB)}, zipfile.ZIP_STORED)}),
        lambda: zipped({"a": zipped({"a": zipped({"a": zipped({"a": saved(BEN)})})})}),
    ],
)
def test_an_oversized_upload_costs_no_other_student(tmp_path, upload):
    (tmp_path / "site.zip").write_bytes(zipped({f"{BENS}a": upload(), f"{WEIS}a": saved(WEI)}))
    for source in (tmp_path, tmp_path / "site.zip"):
        result = collected(source)
        assert answers(result) == {WEI: 1} and listed(result) == [("oversized", BEN)]


def test_locked_and_corrupt_members_do_not_stop_the_run(tmp_path):
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        for folder, student in zip(SITES["Moodle"], CLASS, strict=True):
            archive.writestr(f"{folder}a", saved(student))
        archive.infolist()[0].flag_bits |= 1
        archive.infolist()[1].CRC += 1
    result = collected(tmp_path / "site.zip")
    assert answers(result) == {WEI: 1} and listed(result) == [("damaged", ANA), ("damaged", BEN)]
    assert "password" in result.troubles[0].cause


def test_links_are_not_followed_nothing_is_unpacked_and_names_are_safe_to_print(tmp_path):
    folder = tmp_path / "uploads"
    folder.mkdir()
    (tmp_path / "outside.txt").write_bytes(saved(ANA))
    (folder / "file").symlink_to(tmp_path / "outside.txt")
    (folder / "folder").symlink_to(tmp_path)
    os.mkfifo(folder / "pipe")
    (folder / "w\udcff\x1b\u202e\n.txt").write_bytes(saved(WEI))
    (folder / "b.zip").write_bytes(zipped({"../b.txt": saved(BEN)}))
    before = sorted(os.listdir(tmp_path) + os.listdir(folder))
    result = collected(folder)
    assert listed(result) == [("foreign", None)] * 3
    assert [hand_in.file for hand_in in result.counted.values()] == ["b.zip/../b.txt", "w .txt"]
    assert sorted(os.listdir(tmp_path) + os.listdir(folder)) == before


def test_a_source_that_cannot_be_used_is_refused(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="no folder or file"):
        collected(tmp_path / "absent")
    whole = zipped({"a": saved(ANA), "b": saved(BEN), "c": saved(WEI)}, zipfile.ZIP_STORED)
    for name, data in {"cut.zip": whole[:-30], "a.pdf": PDF, "empty.zip": b""}.items():
        (tmp_path / name).write_bytes(data)
        with pytest.raises(ValueError, match=f"{name}' is neither a zip"):
            collected(tmp_path / name)
    (tmp_path / "whole.zip").write_bytes(whole)
    assert len(collected(tmp_path / "whole.zip").counted) == 3
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    for source in (tmp_path, tmp_path / "whole.zip"):
        with pytest.raises(ValueError, match="more than 2 files"):
            collected(source)

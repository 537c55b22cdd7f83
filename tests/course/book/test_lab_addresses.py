"""The addresses of the labs' own pages."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from svmviz_course.book import lab_pages
from svmviz_course.book.lab_names import LabNames


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("lab = labs.beat_the_solver()\nlab", ["beat-the-solver"]),
        ("%matplotlib inline\nprint(1)\nlabs.outlier(C=1)", ["outlier"]),
        ("svmviz.explore(my_view, C=(1, 2))", ["my-view"]),
        ("band = Lab(lambda ax: None)\nband", ["band"]),
        ("explore(lambda ax: None)", ["lab"]),
        ("made_earlier", ["made-earlier"]),
        ("%%time\nlabs.outlier()", ["lab"]),
        ("display(labs.one(), labs.two())\nlabs.größe()", ["one", "two", "größe"]),
        ("for k in 1, 2:\n    display(labs.one(k))", ["lab", "lab-2"]),
    ],
)
def test_a_lab_is_named_after_what_makes_it(code, names):
    assert list(LabNames().of_cell(new_code_cell(code), len(names))) == names


def test_a_second_lab_of_one_name_takes_its_figures_name_or_a_number():
    names = LabNames()
    figures = [{"figure": "first"}, {"figure": "../Soft margin"}, {}]
    cells = [new_code_cell("labs.penguins()", metadata=each) for each in figures]
    given = [name for cell in cells for name in names.of_cell(cell, 1)]
    assert given == ["penguins", "soft-margin", "penguins-2"]


def test_chapters_with_one_number_or_none_keep_their_labs_apart():
    page = (
        "<h1>A &lt;b&gt;</h1><h2>2. Slack</h2><h3>Exercise 1</h3>"
        '<div class="book-lab" id="lab-one" data-wide="_recorded/a.js">'
        '<a href="live.html"></a><a href="https://example.org/"></a></div>'
    )
    pages, labs = lab_pages.linked(dict.fromkeys(["04_a", "04_b", "mine"], page))
    assert [lab.address for lab in labs] == ["labs/04-one", "labs/04_b-one", "labs/mine-one"]
    assert 'href="labs/04_b-one.html"' in pages["04_b"]
    lab = labs[1]
    assert (lab.title, lab.chapter, lab.place) == ("Slack", "A <b>", "../04_b.html#lab-one")
    soup = BeautifulSoup(lab.html, "html.parser")
    assert soup.div["data-wide"] == "../_recorded/a.js"
    assert [link["href"] for link in soup("a")] == ["../live.html", "https://example.org/"]

import copy

import pytest

from svmviz_labs.server import VIEW, stash_views


def saved(*outputs):
    return {"type": "notebook", "content": {"cells": [{"source": ""}, {"outputs": list(outputs)}]}}


def test_only_a_labs_view_is_parked():
    view = {"model_id": "abc", "version_major": 2}
    lab = {"data": {VIEW: view, "image/png": "picture"}, "metadata": {"svmviz": {}}}
    others = [{"data": {VIEW: view, "image/png": "picture"}, "metadata": {}}, {"text": "printed"}]
    model = saved(lab, *copy.deepcopy(others))
    parked = {"data": {"image/png": "picture"}, "metadata": {"svmviz": {"view": view}}}
    for _ in range(2):
        stash_views(model, path="a.ipynb")
        assert model == saved(parked, *others)


@pytest.mark.parametrize(
    "model", [{}, {"type": "directory"}, {"type": "notebook"}, {"type": "file", "content": "text"}]
)
def test_other_things_are_saved_as_they_are(model):
    before = copy.deepcopy(model)
    stash_views(model, path="a")
    assert model == before

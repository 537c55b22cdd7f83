"""The playground's solver, judged by svmviz's."""

import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import svmviz
import svmviz_course
from svmviz_labs.bundle import bundle
from tests.browser.playground import Problem, clouds, seeded_problem

FITTER = bundle(Path(svmviz_course.__file__).parent / "book/js/playground/fitter.js")


@pytest.fixture(scope="module")
def run(browser):
    """Calls a function of the problems' scenes, with the fitter and the solver in its scope."""
    page = browser.new_page()

    def call(function, problems):
        scenes = [
            vars(each) | {"X": each.X.tolist(), "y": each.y.tolist(), "hard": math.isinf(each.C)}
            for each in problems
        ]
        return page.evaluate(f"scenes => {{ {FITTER}; return ({function})(scenes); }}", scenes)

    yield call
    page.close()


# Each problem is solved from nothing, and again at the end of a drag of its first point.
COLD_AND_WARM = """async scenes => {
    const fits = [];
    for (const scene of scenes) {
        const before = { ...scene, X: scene.X.with(0, scene.X[0].map(value => value + 0.3)) };
        for (const way of [[scene], [before, scene]]) {
            const fitter = new Fitter(() => {});
            for (const step of way) fitter.request(step, true);
            while (!fitter.settled) await new Promise(done => setTimeout(done));
            fits.push(fitter.result.fit);
        }
    }
    return JSON.stringify(fits);
}"""


def test_scores_and_kinds_agree_with_svmviz_on_500_problems(run):
    problems = [seeded_problem(seed) for seed in range(500)]
    answers, met = iter(json.loads(run(COLD_AND_WARM, problems))), Counter()
    for seed, problem in enumerate(problems):
        both = next(answers), next(answers)
        try:
            fit = problem.fit()
        except svmviz.NotSeparableError:
            met["not separable"] += 1
            for answer in both:
                assert answer.get("failure") == "not separable", seed
                assert_is_a_witness(problem, np.array(answer["weights"]))
            continue
        met["ties"] += not fit.alpha_is_unique
        met["copies"] += len(np.unique(problem.X, axis=0)) < len(problem.X)
        met["many b"] += fit.b_interval[0] < fit.b_interval[1]
        for answer in both:
            assert answer.get("kinds") == list(fit.category), seed
            assert answer["margins"] == pytest.approx(fit.functional_margins, abs=1e-6), seed
            ends = [answer["b"] - answer["leeway"], answer["b"] + answer["leeway"]]
            assert ends == pytest.approx(fit.b_interval, abs=1e-6), seed
    assert len(met) == 4
    assert min(met.values()) >= 25


def assert_is_a_witness(problem, weights):
    """The two classes' weighted means are one place in the feature space."""
    X, pull = problem.X, problem.y * weights / weights.sum()
    K = problem.function(X, X) if problem.function else X @ X.T + 1
    assert weights.min() >= 0
    assert abs(pull @ K @ pull) <= 1e-12 * K.max()


def test_an_answer_that_breaks_the_kkt_conditions_is_refused(run):
    stop_early = """([scene]) => {
        const finish = steps => {
            let step = steps.next();
            while (!step.done) step = steps.next();
            return step.value;
        };
        const whole = finish(solve(problemOf(scene)));
        const { climb } = Dual.prototype;
        Dual.prototype.climb = function () { return climb.call(this).take(5); };
        return [whole.failure ?? "", finish(solve(problemOf(scene)))];
    }"""
    assert run(stop_early, [Problem(*clouds(40))]) == ["", {"failure": "uncertified"}]

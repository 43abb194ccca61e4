"""Many classes: the pairs that are solved together get the answers that each would get alone."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.datasets import make_blobs

from svmteach import SVC, kernels
from svmteach.estimators import IndefiniteKernelWarning, NotConvergedWarning, _pairs


def blobs(seed, sizes):
    return make_blobs(list(sizes), 3, cluster_std=3, random_state=seed)


def f_and_support(model, X, y, **weights):
    model.set_params(decision_function_shape="ovo").fit(X, y, **weights)
    assert model.converged_
    assert 0 <= model.duality_gap_ < 1e-4 * model.alpha_.sum()
    return model.decision_function(X), model.support_


@pytest.mark.parametrize("seed", range(24))
def test_together_is_the_same_as_one_at_a_time(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    X, y = blobs(seed, rng.integers(1, [8, 40, 90][seed % 3], rng.integers(5, 12)))
    X = X.round() if seed % 5 == 0 else X  # ties, and twins with different labels
    weights = rng.choice([0, 1, 1, 2.5], len(y)) if seed % 2 else None
    kernel, megabytes = ["rbf", "linear", "poly", "laplacian"][seed % 4], rng.choice([0.2, 200])
    model = SVC(10 ** rng.uniform(-3, 3), kernel, coef0=1, class_weight={1: 3}, cache_size=megabytes)
    together, _ = f_and_support(model, X, y, sample_weight=weights)
    monkeypatch.setattr(_pairs, "FEWEST_CLASSES", 1000)
    alone, _ = f_and_support(model, X, y, sample_weight=weights)
    assert_allclose(together, alone, atol=1e-4 * max(1, np.abs(alone).max()))


@pytest.mark.parametrize("megabytes", [1, 200], ids=["in tiles", "whole"])
def test_nearly_every_small_pair_is_finished_together(megabytes, monkeypatch):
    X, y = blobs(0, [20] * 30)
    alone, solve = [], _pairs.Pairs._alone
    monkeypatch.setattr(_pairs.Pairs, "_alone", lambda pairs, *pair: alone.append(solve(pairs, *pair)))
    f, support = f_and_support(SVC(gamma=0.02, cache_size=megabytes), X, y)
    assert len(alone) < 435 / 20
    supports = set()
    for column, pair in zip(f.T, combinations(range(30), 2), strict=True):
        rows = np.isin(y, pair).nonzero()[0]
        two = SVC(gamma=0.02).fit(X[rows], y[rows])
        assert_allclose(column, -two.decision_function(X), atol=1e-5)
        supports.update(rows[two.support_])
    assert supports == set(support)


def test_every_kind_of_input_reaches_the_same_model():
    X, y = blobs(1, [650, 70, 70, 30, 9, 5, 5])
    f, _ = f_and_support(SVC(gamma=1), X / 4, y)
    K = kernels.gaussian(X / 4, X / 4)
    for model, table in [
        (SVC(gamma=1), sparse.csr_array(X / 4)),
        (SVC(kernel="precomputed"), K),
        (SVC(kernel=kernels.gaussian), X / 4),
        (SVC(gamma=1, warm_start=True).fit(X / 5, y), X / 4),
    ]:
        assert_allclose(f_and_support(model, table, y)[0], f, atol=1e-5)


@pytest.mark.parametrize("most", [3, 12, 30])
def test_max_iter_bounds_each_pair(most):
    with pytest.warns(NotConvergedWarning, match="max_iter"):
        model = SVC(100, gamma=1, max_iter=most).fit(*blobs(2, [40] * 6))
    assert model.n_iter_.max() == most


def test_doubts_are_not_lost_among_many_pairs():
    X, y = blobs(3, [15] * 6)
    with pytest.warns(IndefiniteKernelWarning):
        SVC(kernel="sigmoid", gamma=0.1, coef0=-1).fit(X, y)
    with pytest.warns(NotConvergedWarning, match="Rounding"):
        SVC(kernel="linear").fit(np.r_[X, X] * 1e8, np.r_[y, y[::-1]])

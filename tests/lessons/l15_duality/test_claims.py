"""What lesson 15 says of its figures."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from reach import drawn, every_corner, every_stop, line, read
from scipy.optimize import linprog

from svmteach import data, explorers
from svmteach.lessons.l15_duality.figures import ARROW, PLANE
from svmteach.lessons.l15_duality.hulls import outline

GAP, DISTANCE, WIDTH, MU = "gap p* − d*", "distance ‖u − v‖", "width of the band", "μ = C/s"
ZS = np.arange(-4000, 4001) / 2000
NEAR = np.array(list(product([-0.1, 0, 0.1], repeat=2)))  # where a hand may land


def hulls(live):
    """The corners of the circles' hull, and of the triangles'."""
    return [patch.get_xy() for patch in live.figure.axes[0].patches if hasattr(patch, "get_xy")][:2]


def assert_nearest(live):
    """No point of either drawn hull is between the lines through u and v that are orthogonal to u − v."""
    (u, v), (circles, triangles) = drawn(live, "nearest points")[:2], hulls(live)
    assert np.linalg.norm(u - v) == approx(live.readings[DISTANCE])
    assert (min(triangles @ (u - v)), max(circles @ (u - v))) == approx((u @ (u - v), v @ (u - v)), abs=1e-6)
    return u, v


@pytest.mark.parametrize("c", [0, -1])
def test_every_reading_of_the_gap_agrees_with_a_search(c):
    live = explorers.duality_gap()
    live["c"].value, alphas = c, np.arange(31) / 10
    for stop in every_stop(live, "k"):
        J = ZS**4 - stop["k"] * ZS**2 + 2 * ZS
        D = (J + np.outer(alphas, c - ZS)).min(axis=1)
        curve = next(one.get_xydata() for one in live.figure.axes[1].lines if len(one.get_xydata()) > 30)
        assert curve[:-1, 1] == approx(D, abs=1e-5)
        assert (live.readings["p*"], live.readings["d*"]) == approx((J[c <= ZS].min(), D.max()), abs=1e-5)
        if c == 0:
            assert (live.readings[GAP], alphas[D.argmax()]) == approx((stop["k"] ** 2 / 4, 2), abs=1e-9)
        else:
            assert (live.readings[GAP] < 1e-9) == (stop["k"] <= 2)


@pytest.mark.parametrize("k", [0, 0.1, 1.5, 2, 3])
def test_the_line_touches_the_curve_from_below_and_has_the_height_D_at_the_constraint(k):
    live = explorers.duality_gap()
    live["k"].value = k
    for stop in every_stop(live, "c", "alpha"):
        slope, height = np.polyfit(*drawn(live, "line of slope α")[:2].T, 1)
        assert (slope, height + slope * stop["c"]) == approx((stop["alpha"], live.readings["D(α)"]), abs=1e-9)
        assert min(ZS**4 - k * ZS**2 + (2 - slope) * ZS - height) == approx(0, abs=1e-5)
        best = live.readings["D(α)"] == approx(live.readings["d*"], abs=1e-9)
        assert live.note.startswith("This is the best") == best
        assert ("no gap" in live.note) == (best and live.readings[GAP] < 1e-9)
        assert live.readings["D(α)"] > live.figure.axes[0].get_ylim()[0]


def test_the_gap_opens_and_closes_as_the_text_says():
    live = explorers.duality_gap()
    assert (live["k"].value, read(live, "D(α)", alpha=2)) == approx((2, -1))
    assert [read(live, GAP, k=k) for k in (3, 0)] == approx([2.25, 0], abs=1e-9)
    assert read(live, "D(α)", k=2, c=-1) == approx(live.readings["p*"])


def test_wherever_the_discs_overlap_the_readings_meet_the_kkt_conditions_and_the_arrows_fit():
    live = explorers.two_discs()
    for stop in every_stop(live, "a", "angle"):
        (z,), angle, found = drawn(live, "solution"), np.radians(stop["angle"]), live.readings
        if stop["a"] == 1:
            assert (found["α₁"], found["α₂"], *z) == (None, None, 0, 0)
            continue
        alpha, gradients = np.array([found["α₁"], found["α₂"]]), z - [(0, stop["a"]), (0, -stop["a"])]
        g = (np.sum(gradients**2, axis=1) - 1) / 2
        assert alpha @ gradients == approx([-np.cos(angle), -np.sin(angle)], abs=1e-9)
        assert [found["g₁"], found["g₂"], *alpha * g] == approx([*g, 0, 0], abs=1e-9)
        assert max(*g, *-alpha) < 1e-9
        assert live.figure.axes[0].viewLim.count_contains(z + ARROW * alpha[:, None] * gradients) == 2


def test_turning_the_objective_frees_the_second_constraint_at_40_degrees():
    live = explorers.two_discs()
    angles, alphas, gs = np.transpose(
        [(stop["angle"], live.readings["α₂"], live.readings["g₂"]) for stop in every_stop(live, "angle")]
    )
    assert np.all(np.diff(alphas[angles <= 40]) < 0)
    assert (alphas == 0).tolist() == (gs < -1e-9).tolist() == (angles >= 40).tolist()


def test_the_multipliers_grow_as_the_discs_part():
    live = explorers.two_discs()
    opening = live.readings["α₁"]
    *alphas, last = (live.readings["α₁"] for _ in every_stop(live, "a"))
    assert np.all(np.diff(alphas) > 0)
    assert (opening, round(alphas[-1], 3), last) == (approx(0.625), 2.513, None)


@pytest.mark.parametrize("seed", range(6))
def test_an_outline_reaches_as_far_as_a_linear_program_in_every_direction(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(3, size=(7, 2)).astype(float) if seed % 2 else rng.normal(size=(7, 2))  # with ties, and without
    for mu, direction in product([1 / 7, 0.2, 0.37, 0.5, 1, 3], rng.normal(size=(4, 2))):
        furthest = -linprog(-X @ direction, A_eq=np.ones((1, 7)), b_eq=[1], bounds=(0, mu)).fun
        assert max(outline(X, mu) @ direction) == approx(furthest)


def test_a_point_inside_its_hull_changes_nothing_and_a_new_corner_takes_u():
    live, (X, y) = explorers.nearest_points(), data.twelve_points()
    row, rng = X.tolist().index([3, 2.5]), np.random.default_rng(0)
    for place in rng.dirichlet(np.full(6, 0.5), 20) @ X[y > 0]:
        live.points.move(row, place)
        assert np.ravel(assert_nearest(live)) == approx([1.4, 2.3, 1, 1.5])
    for place in NEAR + np.array([1.3, 1.9]):
        live.points.move(row, place)
        assert assert_nearest(live)[0] == approx(place)


def places(row):
    """Random places all over the view, and a grid on which ties are common."""
    rng = np.random.default_rng(row)
    return [*rng.uniform(*np.transpose(PLANE), size=(12, 2)), *rng.integers([0, 0], [9, 7], (12, 2)) / 2]


@pytest.mark.parametrize("row", range(12))
def test_the_boundary_bisects_the_nearest_points_until_the_hulls_meet(row):
    live = explorers.nearest_points()
    for place in [*places(row), *every_corner(live, row), (3.5, 1.8)]:
        live.points.move(row, place)
        X, y = live.points.X, live.points.y
        meet = linprog(np.zeros(12), A_eq=[*(y * X.T), y > 0, y < 0], b_eq=[0, 0, 1, 1]).success
        assert meet == live.warning == (live.readings[WIDTH] is None)
        if not meet:
            u, v = assert_nearest(live)
            assert live.readings[DISTANCE] == approx(live.readings[WIDTH], rel=1e-5)
            assert (drawn(live, "decision boundary")[:2] - (u + v) / 2) @ (u - v) == approx([0, 0], abs=1e-5)
    assert meet or row != 0  # the ringed circle, where the text sends it


def test_the_hulls_grow_with_C_from_a_mean_until_they_almost_touch():
    live, rows = explorers.reduced_hulls(), []
    for stop in every_stop(live, "C"):
        u, v = assert_nearest(live)
        rows.append((live.readings[MU], live.readings[DISTANCE]))
        assert (live.readings[MU] == approx(1 / 6)) == (stop["C"] <= 0.04)
        if stop["C"] <= 0.04:
            assert np.abs(hulls(live)[1] - live.points.X[live.points.y > 0].mean(axis=0)).max() < 1e-8
        else:
            assert np.dot([1, line(live)[0]], u - v) == approx(0, abs=1e-6)
    caps, distances = np.transpose(rows)
    assert np.all(np.diff(caps) > -1e-9)
    assert np.all(np.diff(distances) < 1e-9)
    assert (caps[-1], distances[-1]) == approx((0.656, 0.015), abs=5e-4)


def test_the_names_u_and_v_stay_apart_as_the_points_close_in():
    live = explorers.reduced_hulls()
    for _ in every_stop(live, "C"):
        u, v = (name.get_window_extent() for name in live.figure.axes[0].texts)
        assert not u.overlaps(v)


def test_with_the_stray_among_the_circles_a_large_C_is_the_hard_margin():
    live, (X, y) = explorers.reduced_hulls(), data.twelve_points()
    live["C"].value = 100
    for place in np.random.default_rng(0).dirichlet(np.full(6, 0.5), 10) @ X[y < 0]:
        live.points.move(12, place)
        assert (live.readings[MU], live.readings[DISTANCE], live.readings[WIDTH]) == approx((40, 0.8**0.5, 0.8**0.5))
        assert "hard margin" in live.note


@pytest.mark.parametrize("row", range(13))
def test_wherever_a_point_goes_u_and_v_are_nearest_and_their_distance_is_w_over_s(row):
    live = explorers.reduced_hulls()
    for C, place in zip(np.resize(list(live["C"].stops)[row % 3 :: 3], 24), places(row), strict=True):
        with live.one_frame():
            live["C"].value = C
            live.points.move(row, place)
        assert_nearest(live)
        assert live.readings["s"] * live.readings[DISTANCE] == approx(2 / live.readings[WIDTH], rel=1e-5)


def test_when_the_reduced_hulls_meet_there_is_no_band():
    live = explorers.reduced_hulls()
    live.points.replace([(1, 1), (3, 3), (1, 3), (3, 1)], [1, 1, -1, -1])
    assert (live.readings[DISTANCE], live.readings[WIDTH]) == (approx(0, abs=1e-9), None)
    assert "hulls meet" in live.note

"""In a chain's diagram nothing overlaps, as measured on the drawn figure."""

import itertools

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.patches import Circle, FancyArrowPatch
from oracle import matrices, seeded

import snl_helpers as snl
from snl_helpers._figures.chain_diagrams import TOO_DENSE

WEATHER = snl.Chain(
    [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.3, 0.6]], names=["sunny", "cloudy", "rainy"]
)


@pytest.fixture(autouse=True, scope="module")
def no_screen():
    plt.switch_backend("agg")


def labels_if_clear(ax):
    """The diagram's texts but for the names, once nothing is seen to overlap."""
    ax.figure.canvas.draw()
    plt.close(ax.figure)
    circles = [patch for patch in ax.patches if isinstance(patch, Circle)]
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    for k, circle in enumerate(circles):
        centre = ax.transData.transform(circle.center)
        radius = circle.radius * ax.bbox.width / ax.viewLim.width
        assert np.hypot(*(boxes[k].corners() - centre).T).max() <= radius  # its own name
        for box in boxes[len(circles) :]:
            assert np.hypot(*(np.clip(centre, box.min, box.max) - centre)) >= radius
        for arrow in (patch for patch in ax.patches if isinstance(patch, FancyArrowPatch)):
            points = arrow.get_path().vertices[:-6]  # all but its head
            assert np.hypot(*(points - circle.center).T).min() >= circle.radius
    return [text.get_text() for text in ax.texts[len(circles) :]]


@pytest.mark.parametrize("layout", ["line", "ring"])
def test_a_weather_chain_has_its_names_and_all_its_labels(layout):
    ax = snl.plot_chain(WEATHER, layout)
    assert tuple(text.get_text() for text in ax.texts[:3]) == WEATHER.names
    ax.figure.set_size_inches(2.5, 2)
    assert len(labels_if_clear(ax)) == 9


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["line", "ring"])
def test_a_dense_chain_drops_its_labels_and_says_so(layout):
    assert labels_if_clear(snl.plot_chain(np.full((12, 12), 1 / 12), layout)) == [TOO_DENSE]


@pytest.mark.slow
@seeded(60)
@given(
    P=matrices(12), layout=st.sampled_from(["line", "ring"]), word=st.sampled_from(["", "room "])
)
def test_random_diagrams(P, layout, word):
    labels = labels_if_clear(snl.plot_chain(P, layout, [f"{word}{k}" for k in range(len(P))]))
    assert labels in ([TOO_DENSE], [str(chance) for row in P for chance in row if chance])


def test_a_chance_near_1_is_not_shown_as_1():
    assert labels_if_clear(snl.plot_chain([[0.999, 0.001], [0, 1]])) == ["0.999", "0.001", "1"]


def test_short_decimals_are_given_in_full():
    labels = labels_if_clear(snl.plot_chain([[0.985, 0.015], [0.3, 0.7]]))
    assert labels == ["0.985", "0.015", "0.3", "0.7"]
    assert labels_if_clear(snl.plot_chain([[1 - 1e-7, 1e-7], [0, 1]]))[0] == "0.9999999"


def test_names_that_are_labels_put_the_states_in_order_and_others_are_captions():
    moves = {"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.5, "wet": 0.5}}
    for P in (moves, snl.Chain(moves)):
        assert labels_if_clear(snl.plot_chain(P, names=["wet", "dry"]))[0] == "1/2"
        assert labels_if_clear(snl.plot_chain(P, names=["D", "W"]))[0] == "4/5"
    for names in (["wet", "D"], ["Wet", "Dry"]):
        with pytest.raises(ValueError, match="own labels"):
            snl.plot_chain(moves, names=names)


@pytest.mark.slow
def test_a_textbooks_chains_keep_every_chance():
    ruin = 0.4 * np.eye(10, k=1) + 0.6 * np.eye(10, k=-1)
    ruin[[0, 9]] = np.eye(10)[[0, 9]]
    assert len(labels_if_clear(snl.plot_chain(ruin))) == 18
    rng = np.random.default_rng(6)
    for _ in range(10):
        arrows = np.eye(6)[rng.permutation(6)]
        arrows.flat[rng.choice(np.flatnonzero(arrows == 0), 7, replace=False)] = 1
        assert len(labels_if_clear(snl.plot_chain(arrows / arrows.sum(axis=1)[:, None]))) == 13


def test_long_names_stay_legible():
    names = ["Employed", "Unemployed and looking", "Out of the labour force"]
    ax = snl.plot_chain(WEATHER.matrix, names=names)
    labels_if_clear(ax)
    assert [" ".join(text.get_text().split()) for text in ax.texts[:3]] == names
    assert min(text.get_fontsize() for text in ax.texts) > 7.5


@pytest.mark.slow
@pytest.mark.parametrize(("states", "arrows"), [(5, 25), (6, 36), (7, 35), (8, 32), (12, 30)])
def test_an_exams_chain_has_every_arrow_labelled_legibly(states, arrows):
    rng = np.random.default_rng(states)
    P = np.eye(states)[rng.permutation(states)]
    P.flat[rng.choice(np.flatnonzero(P == 0), arrows - states, replace=False)] = 2
    ax = snl.plot_chain(P / P.sum(axis=1)[:, None])
    assert len(labels_if_clear(ax)) == arrows
    assert min(text.get_fontsize() for text in ax.texts) > 7.5


def test_text_is_a_label_and_stays_text():
    assert labels_if_clear(snl.plot_chain([["1-p", "p"], ["q", "1-q"]])) == ["1-p", "p", "q", "1-q"]
    assert labels_if_clear(snl.plot_chain([[0, 1], ["$\\q$", "0"]])) == ["1", "$\\q$"]
    moves = {"a": {"b": "p", "a": 0.25}, "b": {}}
    assert labels_if_clear(snl.plot_chain(moves, names=["b", "a"])) == ["1", "p", "1/4"]
    with pytest.raises(ValueError, match="Row 1 .* sums to 5/6"):
        snl.plot_chain([["1-p", "p"], ["1/2", "1/3"]])
    with pytest.raises(ValueError, match="1 rows and 2 columns"):
        snl.plot_chain([["1-p", "p"]])


def circles(ax):
    labels_if_clear(ax)
    return [patch for patch in ax.patches if isinstance(patch, Circle)]


def test_each_class_has_a_colour_and_a_closed_one_a_heavy_outline():
    ruin = [[1, 0, 0, 0], ["q", 0, "p", 0], [0, "q", 0, "p"], [0, 0, 0, 1]]
    drawn = circles(snl.plot_chain(ruin))
    fills = [circle.get_facecolor() for circle in drawn]
    assert fills[1] == fills[2]
    assert len(set(fills)) == 3
    assert [circle.get_linewidth() > 2 for circle in drawn] == [True, False, False, True]
    assert len({c.get_facecolor() for c in circles(snl.plot_chain(ruin, classes=False))}) == 1


def test_positions_keep_their_shape_on_any_scale():
    places = {"rainy": (400, 0), "sunny": (0, 0), "cloudy": (0, 300)}
    a, b, c = (complex(*each.center) for each in circles(snl.plot_chain(WEATHER, positions=places)))
    assert (b - a) / (c - a) == pytest.approx(0.75j)
    for wrong, words in [
        ({"sunny": (0, 0)}, "for each of"),
        ([(0, 0), (1, 1)], "each of the 3 states"),
        ([(0, 0), (1, 1), (1, 1)], "'cloudy' and 'rainy' are too close"),
    ]:
        with pytest.raises(ValueError, match=words):
            snl.plot_chain(WEATHER, positions=wrong)

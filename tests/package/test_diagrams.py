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
from snl_helpers.diagrams import TOO_DENSE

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
@pytest.mark.parametrize("n", [6, 12])
def test_a_dense_chain_drops_its_labels_and_says_so(n, layout):
    assert labels_if_clear(snl.plot_chain(np.full((n, n), 1 / n), layout)) == [TOO_DENSE]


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

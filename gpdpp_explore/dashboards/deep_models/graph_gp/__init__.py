"""GPs on graphs: patches for irregular neighbours, a GP over patches, and their sum."""

from dataclasses import replace

import numpy as np

from .... import deep
from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from . import convolution, drawing, mesh, network, superpixels
from .saved import model
from .settings import CONVOLUTION, DRAWING, EXAMPLES, MESH, NETWORK, PATCHES, Settings

CROSS = (
    ((5.0, 5.0), (22.0, 22.0)),
    ((5.0, 22.0), (22.0, 5.0)),
    ((13.5, 4.0), (13.5, 23.0)),
    ((4.0, 13.5), (23.0, 13.5)),
)


def blind_to_turning(s: Settings) -> str:
    graph = superpixels.graph_of(s.example, s.segments)
    turned = replace(graph, positions=-graph.positions)
    one, eight = (
        np.abs(b.patches([graph]) - b.patches([turned])).max() for b in (superpixels.bins(s), deep.Bins.polar())
    )
    return f"No. Turned upside down, no patch changes by more than {one:.2f}. With eight angles, by {eight:.2f}."


def doubt(s: Settings) -> str:
    usual = np.median([drawing.probabilities(Settings(example=i)).max() for i in range(EXAMPLES)])
    return (
        f"Less sure: its best guess has {drawing.probabilities(s).max():.0%}, where a real digit’s typically has "
        f"{usual:.0%}. It still has to share all its belief among the ten digits."
    )


def shuffled(s: Settings) -> str:
    graph, _, p = network.network(s.family, s.size, s.seed)
    order = np.random.default_rng(0).permutation(s.size)
    both = graph, deep.general_graph(order[graph.edges], graph.signal)
    before, after = (model("networks").parts(each).sum(axis=0)[p.argmax()] for each in both)
    return f"No. The likeliest class has f = {before:.2f} before, and {after:.2f} after. A sum has no order."


EXPERIMENTS = (
    Experiment(
        "With one angle the bins are rings. Could they tell a 6 from a 9?",
        lambda: Settings(PATCHES, angles=1),
        blind_to_turning,
    ),
    Experiment("Draw a star, which is no digit. How sure is the GP?", lambda: Settings(DRAWING, strokes=CROSS), doubt),
    Experiment(
        "Number a graph’s vertices in another order. Does the verdict change?", lambda: Settings(NETWORK), shuffled
    ),
)

PAGES = {CONVOLUTION: convolution, PATCHES: superpixels, DRAWING: drawing, MESH: mesh, NETWORK: network}
LESSON = tabbed(Settings, PAGES, EXPERIMENTS)

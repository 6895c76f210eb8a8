"""The conditional DPP: a query changes each item's relevance, and leaves their similarity alone."""

from dataclasses import replace

import numpy as np

from .... import dpp, kernels
from ...._core.grids import all_points
from ....widgets.controls import Control, Slider
from ....widgets.marks import Contours, Handles, Heatmap, Mark, Points
from ....widgets.view import Axis, Figure, Formula, View, fixed, number
from .._plane import outline
from .evidence import ITEMS, ITEMS_CODE, PLANE, Settings

PEAK = 4.0  # of the relevance
FIELD = all_points([np.linspace(0, 2, 60), np.linspace(0, 1, 30)])
SPAN = (0.5, len(ITEMS) + 0.5)


def model(s: Settings) -> dpp.ConditionalDPP:
    return dpp.ConditionalDPP(kernels.RBF(s.reach, PEAK), kernels.RBF(s.repulsion))


def place(s: Settings, x: float, y: float) -> Settings:
    return replace(s, query=(round(PLANE[0].clip(x), 2), round(PLANE[1].clip(y), 2)))


def view(s: Settings) -> View:
    d, relevance = model(s).given(ITEMS, s.query), model(s).relevance(FIELD, [s.query]).reshape(60, 30).T
    chosen = ITEMS[dpp.greedy_mode(d)]
    top = ITEMS[np.argsort(-d.L.diagonal())[: len(chosen)]]
    marks: list[Mark] = [
        Contours(relevance, (0, 2), (0, 1), [0.5, 1, 2, 3], role="focus", label="Relevance g"),
        outline(width=2),
        Points(top[:, 0], top[:, 1], 13, hollow=True, symbol="square", role="rival", label="Most relevant"),
        Points(ITEMS[:, 0], ITEMS[:, 1], 3.5, role="muted", name="Items"),
        Points(chosen[:, 0], chosen[:, 1], 8, label="Greedy mode"),
        Handles(
            [s.query[0]],
            [s.query[1]],
            ["x"],
            lambda s, _, x, y: place(s, x, y),
            shape="letter",
            role="focus",
            name="Query",
        ),
    ]
    matrices = {"S stays": (model(s).similarity(ITEMS), 1.0), "L(x) follows the query": (d.L, PEAK**2)}
    side = [
        Figure(title, Axis("Item", *SPAN), Axis("Item", *SPAN[::-1]), [Heatmap(matrix, SPAN, SPAN, limit, False)], True)
        for title, (matrix, limit) in matrices.items()
    ]
    formula = Formula(
        r"L_{ij}(x) = g(a_{i}, x) s(a_{i}, a_{j}) g(a_{j}, x) \quad x = ([across], [up])",
        {"across": fixed(s.query[0]), "up": fixed(s.query[1])},
    )
    numbers = {"In the mode": str(len(chosen)), "Expected size": number(d.expected_size())}
    main = Figure("Items for a query", *PLANE, marks, equal_scales=True, click=place)
    return View(main, side, "Drag the query x. The DPP’s items stay near it, but apart.", formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [
        Slider("Reach of relevance", s.reach, "reach", 0.15, 2),
        Slider("Lengthscale of similarity", s.repulsion, "repulsion", 0.05, 1, symbol="ℓ"),
    ]


def code(s: Settings) -> str:
    return f"""{ITEMS_CODE}relevance, similarity = kernels.RBF({s.reach}, {PEAK}), kernels.RBF({s.repulsion})
model = dpp.ConditionalDPP(relevance, similarity)
print("In the mode:", len(dpp.greedy_mode(model.given(items, query={list(s.query)}))))
# model.fit learns both kernels from (items, query, subset) triples.
"""

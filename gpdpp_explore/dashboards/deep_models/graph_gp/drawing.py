"""Draw a digit, and see what each vertex of its graph votes for."""

from dataclasses import replace

import numpy as np

from .... import deep
from ...._core.checks import Array
from ....data.handwriting import inked
from ....widgets.controls import Button, Control
from ....widgets.marks import Line, Mark, Points
from ....widgets.view import Figure, Notes, View
from ..._points import Point
from .._pixels import pixels
from . import panels
from .convolution import AXES, two_frames
from .saved import TRAINING_DIGITS, model
from .settings import MOST_STROKES, NEXT_DIGIT, RIGHT, Settings
from .superpixels import borders

NOTES = Notes(
    "A saved model",
    [
        f"It was trained on {TRAINING_DIGITS:,} MNIST digits.",
        "Each vertex votes from its patch alone, and the votes are added.",
        "Your drawing is centred and scaled, as MNIST’s are.",
    ],
)


def image(s: Settings) -> Array:
    return s.image if s.strokes is None else inked(s.strokes)


def draw(s: Settings, stroke: tuple[Point, ...]) -> Settings:
    points = tuple(map(tuple, np.clip(stroke, 0, 27).round(1).tolist()))
    earlier = s.strokes or ()
    if earlier and earlier[-1][0] == points[0]:  # the same stroke, grown
        earlier = earlier[:-1]
    if len(earlier) == MOST_STROKES:
        raise ValueError(f"A drawing holds {MOST_STROKES} strokes. Clear it, or undo some.")
    return replace(s, strokes=(*earlier, points))


def dot(s: Settings, x: float, y: float) -> Settings:
    return draw(s, ((x, y),))


def probabilities(s: Settings) -> Array:
    return model("digits").probabilities([deep.superpixel_graph(image(s))])[0]


def view(s: Settings) -> View:
    trained, graph = model("digits"), deep.superpixel_graph(image(s))
    p = trained.probabilities([graph])[0]
    (x, y), lines = graph.positions.T, borders(graph.regions)[0]
    ink = np.array([point for stroke in s.strokes or () for point in (*stroke, (np.nan, np.nan))]).reshape(-1, 2)
    dots = ink[~np.isnan(ink[:, 0])]
    marks: list[Mark] = [
        pixels(s.image * (s.strokes is None)),
        Line(ink[:, 0], ink[:, 1], 24),
        Points(dots[:, 0], dots[:, 1], 12),
        pixels(0.35 * graph.signal[graph.regions, 0], RIGHT),
        replace(lines, x=np.add(lines.x, RIGHT)),
        *two_frames("Draw here", "Each vertex’s vote"),
        *panels.vote_marks(trained, p, x + RIGHT, y, panels.votes(trained, graph, p), 11),
    ]
    main = Figure("A digit as a graph", *AXES, marks, True, click=dot, draw=draw, least_width=560)
    caption = "Draw in the left square. By keyboard, the arrows move the pen and Enter leaves a dot."
    return View(main, [panels.verdict_figure(trained, p), NOTES], caption, panels.SUM, panels.verdict(trained, p))


def controls(s: Settings) -> list[Control]:
    return [Button("Clear", lambda s: replace(s, strokes=())), NEXT_DIGIT]


def code(s: Settings) -> str:
    making = s.image_code if s.strokes is None else f"image = data.inked({[list(stroke) for stroke in s.strokes]})"
    return panels.verdict_code("digits", f"{making}\ngraph = deep.superpixel_graph(image)")

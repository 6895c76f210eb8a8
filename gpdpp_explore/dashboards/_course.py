"""The list of lessons."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ..widgets.lesson import Lesson
from ..widgets.navigation import Card, Link

PARTS = {
    "gaussian_processes": "Gaussian processes",
    "large_data": "Large data",
    "diverse_subsets": "Diverse subsets",
    "deep_models": "Deep and graph models",
}


@dataclass(frozen=True)
class Entry:
    """The module `folder.name` holds the lesson as `LESSON`, and `notebooks/name.ipynb` shows it."""

    folder: str
    name: str
    title: str
    summary: str

    def lesson(self) -> Lesson[Any]:
        return import_module(f"{__package__}.{self.folder}.{self.name}").LESSON

    def card(self) -> Card:
        lesson = self.lesson()
        return Card(PARTS[self.folder], self.name, self.title, self.summary, lesson.view(lesson.opening()).picture)


_IN_ORDER = (
    Entry(
        "gaussian_processes",
        "gaussians",
        "From two Gaussians to a GP",
        "Fix one value and see what it says about another, then about a whole function.",
    ),
    Entry(
        "gaussian_processes",
        "weight_space",
        "Weight space",
        "Put a prior on a line’s weights, and add weights until it is a GP.",
    ),
    Entry(
        "gaussian_processes",
        "gp_regression",
        "GP regression",
        "Place points, pick a kernel, and see which functions are still plausible.",
    ),
    Entry(
        "gaussian_processes",
        "kernels",
        "Kernels",
        "Browse a gallery, add and multiply kernels, and draw a spectrum.",
    ),
    Entry(
        "gaussian_processes",
        "hyperparameters",
        "Hyperparameters",
        "Climb the marginal likelihood, and find the input that does not matter.",
    ),
    Entry(
        "gaussian_processes",
        "airline",
        "Airline passengers",
        "Build a kernel, step by step, that can forecast a real series.",
    ),
    Entry(
        "gaussian_processes",
        "classification",
        "Classification",
        "Place points of several classes, and see a latent function become probabilities.",
    ),
    Entry(
        "gaussian_processes",
        "your_data",
        "Your data",
        "Upload or paste a series, and get a forecast with an honest band.",
    ),
    Entry(
        "large_data",
        "random_features",
        "Random features",
        "Draw frequencies from a kernel’s spectrum, and watch their waves add up to it.",
    ),
    Entry(
        "large_data",
        "inducing_points",
        "Inducing points",
        "Let a few points stand in for all the data, and see what each method loses.",
    ),
    Entry(
        "large_data",
        "structured_grids",
        "Structured grids",
        "Find the pattern in K that a grid makes, then lend it to scattered data.",
    ),
    Entry(
        "large_data",
        "scaling",
        "Scaling",
        "Race the solvers to a million points, and learn which to use when.",
    ),
    Entry(
        "diverse_subsets",
        "dpp_subsets",
        "DPP subsets",
        "Drag vectors, and see how a determinant turns volume into probability.",
    ),
    Entry(
        "diverse_subsets",
        "dpp_sampling",
        "DPP sampling",
        "Draw points that keep their distance, and step through the sampler.",
    ),
    Entry(
        "diverse_subsets", "dpp_mode", "The DPP’s mode", "Look for the likeliest subset, and see when greedy misses it."
    ),
    Entry(
        "diverse_subsets",
        "dpp_learning",
        "Learning a DPP",
        "Choose subsets, and let the likelihood find the kernel behind them.",
    ),
    Entry(
        "diverse_subsets",
        "summarize",
        "Summarise a text",
        "Paste a text, and pick sentences that do not repeat each other.",
    ),
    Entry(
        "diverse_subsets",
        "select_features",
        "Select features",
        "Choose columns that predict well together, not just alone.",
    ),
    Entry("diverse_subsets", "recommend", "Recommend", "Fill a basket, and get a list that is relevant and varied."),
    Entry(
        "diverse_subsets",
        "gp_meets_dpp",
        "GP meets DPP",
        "See that a GP’s variance is a DPP’s gain, and put that to work.",
    ),
    Entry(
        "deep_models", "deep_kernel", "Deep kernels", "Train a network inside a kernel, and watch it bend the inputs."
    ),
    Entry(
        "deep_models",
        "graph_gp",
        "GPs on graphs",
        "Carry convolution from pixels to graphs, and classify your own digit.",
    ),
    Entry(
        "deep_models", "deep_dpp", "Deep DPP", "Predict a set of labels, and learn which of them exclude each other."
    ),
)
ENTRIES = {entry.name: entry for entry in _IN_ORDER}


def links(name: str) -> list[Link]:
    if name not in ENTRIES:
        raise ValueError(f"lesson must be one of {', '.join(ENTRIES)}, not {name!r}.")
    following = _IN_ORDER[_IN_ORDER.index(ENTRIES[name]) + 1 :][:1]
    return [
        Link(notebook="index", text="← All lessons"),
        *(Link(notebook=entry.name, text=f"Next: {entry.title} →") for entry in following),
    ]

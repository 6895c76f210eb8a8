"""DPP sampling: points that keep their distance, and the algorithm that draws them."""

from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from . import forcing, repulsion, steps
from .settings import FORCING, REPULSION, STEPS, Settings, draw


def short(s: Settings) -> str:
    (ours, theirs), (before, _) = repulsion.usual_close_pairs(s), repulsion.usual_close_pairs(Settings())
    return (
        f"Much like independent ones. On average it now has {fixed(ours, 1)} close pairs, against their "
        f"{fixed(theirs, 1)}, where before it had {fixed(before, 1)}. A single draw may go either way."
    )


def one_more(s: Settings) -> str:
    before, after = forcing.before_and_after(s)
    return (
        f"By less: from {fixed(before.sum(), 1)} to {fixed(after.sum() + 1, 1)}. Its hole takes most of a point away."
    )


def sizes(s: Settings) -> str:
    return f"After the coins: the {len(draw(s)[0])} eigenvectors with a tick make as many points. Try another draw."


EXPERIMENTS = (
    Experiment(
        "Make the lengthscale tiny. What do the DPP’s points look like?",
        lambda: Settings(lengthscale=0.02, seed=4),
        short,
        Settings,
    ),
    Experiment("Force one point in. Does the expected size grow by one?", lambda: Settings(FORCING, few=20), one_more),
    Experiment("When does the sampler know how many points it will draw?", lambda: Settings(STEPS), sizes),
)

LESSON = tabbed(Settings, {REPULSION: repulsion, FORCING: forcing, STEPS: steps}, EXPERIMENTS)

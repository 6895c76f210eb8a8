"""The kernels that a lesson offers: where each starts, its formula, and its sliders."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import kernels
from ..kernels import Kernel
from ..widgets.controls import Slider
from ..widgets.view import Formula, number

_REPEAT = r"exp(−\frac{2 sin^{2}(πr / [period])}{[lengthscale]^{2}})"
_MATERN = {
    0.5: r"[variance] exp(−\frac{r}{[lengthscale]})",
    1.5: r"[variance] (1 + \frac{√3 r}{[lengthscale]}) exp(−\frac{√3 r}{[lengthscale]})",
    2.5: r"[variance] (1 + \frac{√5 r}{[lengthscale]} + \frac{5 r^{2}}{3 · [lengthscale]^{2}}) "
    r"exp(−\frac{√5 r}{[lengthscale]})",
}


@dataclass(frozen=True)
class Offer:
    start: Kernel
    formula: Callable[[Any], str]


MENU = {
    "RBF": Offer(kernels.RBF(), lambda _: r"[variance] exp(−\frac{r^{2}}{2 · [lengthscale]^{2}})"),
    "Periodic": Offer(kernels.Periodic(period=3), lambda _: f"[variance] {_REPEAT}"),
    "Local periodic": Offer(
        kernels.LocalPeriodic(period=3, decay=5),
        lambda _: rf"[variance] {_REPEAT} exp(−\frac{{r^{{2}}}}{{2 · [decay]^{{2}}}})",
    ),
    "Matérn": Offer(kernels.Matern(), lambda kernel: _MATERN[kernel.nu]),
    "Rational quadratic": Offer(
        kernels.RationalQuadratic(),
        lambda _: r"[variance] (1 + \frac{r^{2}}{2 · [alpha] · [lengthscale]^{2}})^{−[alpha]}",
    ),
    "Linear": Offer(kernels.Linear(variance=0.1), lambda _: "[bias] + [variance] (x − [origin])(x′ − [origin])"),
}


def name_of(kernel: Kernel) -> str:
    return next(name for name, offer in MENU.items() if type(offer.start) is type(kernel))


def switch_kernel(kernel: Kernel, name: str, x_extent: float, y_spread: float) -> Kernel:
    """The kernel called `name`, with the values of `kernel` wherever a slider stays."""
    new, old = MENU[name].start, kernel.declarations()
    shared = {
        key: float(np.clip(kernel.parameters[key], *parameter.range(x_extent, y_spread)))
        for key, parameter in new.declarations().items()
        if key in old and old[key].word == parameter.word
    }
    return new.replace(**shared)


def kernel_sliders(kernel: Kernel, put: Callable[[Any, Kernel], Any], x_extent: float, y_spread: float) -> list[Slider]:
    """A slider for each parameter, from its declaration. `put(settings, kernel)` stores a changed kernel."""

    def setter(name: str) -> Callable[[Any, float], Any]:
        return lambda settings, value: put(settings, kernel.replace(**{name: value}))

    sliders = []
    for name, parameter in kernel.declarations().items():
        low, high = parameter.range(x_extent, y_spread)
        step = None if parameter.positive else (high - low) / 200
        sliders.append(Slider(parameter.word, kernel.parameters[name], setter(name), low, high, step, parameter.symbol))
    return sliders


def kernel_formula(kernel: Kernel) -> Formula:
    """The formula in symbols, and again in the current numbers."""
    in_numbers = MENU[name_of(kernel)].formula(kernel)
    in_symbols = in_numbers.replace(" · ", "")
    for name, parameter in kernel.declarations().items():
        in_symbols = in_symbols.replace(f"[{name}]", parameter.symbol)
    gap = r"\quad r = |x − x′|" if kernel.stationary else ""
    values = {name: number(value) for name, value in kernel.parameters.items()}
    return Formula(rf"k = {in_symbols} = {in_numbers}{gap}", values)

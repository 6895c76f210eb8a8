"""The kernels that a lesson offers: where each starts, its formula, and its sliders."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import kernels
from ..kernels import Kernel
from ..widgets.controls import Choice, Control, Slider
from ..widgets.fields import Field, Number, OneOf, Row, Tree, slug
from ..widgets.view import Formula, number

_REPEAT = r"exp(−\frac{2 sin^{2}(πr / [period])}{[lengthscale]^{2}})"
SMOOTHNESS = {"1/2": 0.5, "3/2": 1.5, "5/2": 2.5}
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
    "Spectral mixture": Offer(
        kernels.SpectralMixture(lengthscale=2, period=2),
        lambda _: r"[variance] exp(−\frac{r^{2}}{2 · [lengthscale]^{2}}) cos \frac{2πr}{[period]}",
    ),
}


@dataclass(frozen=True)
class KernelField(Field):
    """A kernel in a link: its name, its parameters in order, and a Matérn's ν. Each stays within its slider."""

    x_extent: float
    y_spread: float
    names: tuple[str, ...] = tuple(MENU)

    def write(self, value: Kernel) -> Tree:
        numbers = (*value.parameters.values(), *([value.nu] if isinstance(value, kernels.Matern) else []))
        return [slug(name_of(value)), *self._numbers(MENU[name_of(value)].start).write(numbers)]

    def read(self, tree: Tree) -> Kernel:
        start = MENU[OneOf(self.names).read(tree[0] if tree and isinstance(tree, list) else "")].start
        return start.replace(**dict(zip([*start.parameters, "nu"], self._numbers(start).read(tree[1:]), strict=False)))

    def _numbers(self, kernel: Kernel) -> Row:
        ranges = (parameter.range(self.x_extent, self.y_spread) for parameter in kernel.declarations().values())
        # A slider's ends are shown, and can be typed, to three digits.
        limits = (Number(min(low, float(f"{low:.3g}")), max(high, float(f"{high:.3g}"))) for low, high in ranges)
        nu = [OneOf({str(nu): nu for nu in SMOOTHNESS.values()})] if isinstance(kernel, kernels.Matern) else []
        return Row(*limits, *nu)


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


def kernel_controls(
    kernel: Kernel, put: Callable[[Any, Kernel], Any], x_extent: float, y_spread: float
) -> list[Control]:
    """A slider for each parameter, from its declaration. `put(settings, kernel)` stores a changed kernel."""

    def setter(name: str) -> Callable[[Any, float], Any]:
        return lambda settings, value: put(settings, kernel.replace(**{name: value}))

    def roughen(settings: Any, nu: str) -> Any:
        return put(settings, kernel.replace(nu=SMOOTHNESS[nu]))

    sliders: list[Control] = []
    for name, parameter in kernel.declarations().items():
        low, high = parameter.range(x_extent, y_spread)
        step = None if parameter.positive else (high - low) / 200
        sliders.append(Slider(parameter.word, kernel.parameters[name], setter(name), low, high, step, parameter.symbol))
    if isinstance(kernel, kernels.Matern):
        sliders.append(Choice("Smoothness ν", f"{2 * kernel.nu:g}/2", roughen, list(SMOOTHNESS)))
    return sliders


def kernel_formula(kernel: Kernel, name: str = "k", symbols: bool = True) -> Formula:
    """The formula in `symbols`, and again in the current numbers."""
    in_numbers = MENU[name_of(kernel)].formula(kernel)
    in_symbols = in_numbers.replace(" · ", "")
    for slot, parameter in kernel.declarations().items():
        in_symbols = in_symbols.replace(f"[{slot}]", parameter.symbol)
    gap = r"\quad r = |x − x′|" if kernel.stationary else ""
    values = {slot: number(value) for slot, value in kernel.parameters.items()}
    return Formula(" = ".join([name, *([in_symbols] if symbols else []), in_numbers]) + gap, values)

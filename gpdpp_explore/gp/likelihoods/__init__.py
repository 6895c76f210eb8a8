"""How a reading y depends on the latent function f, for a `LatentGP`."""

from .base import Likelihood
from .bernoulli import Bernoulli
from .poisson import Poisson
from .student_t import StudentT

__all__ = ["Bernoulli", "Likelihood", "Poisson", "StudentT"]

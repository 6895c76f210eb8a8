"""The fully independent training conditional of Snelson and Ghahramani (2006)."""

from .inducing import Inducing


class FITC(Inducing):
    """K ≈ Q + diag(K − Q): what the inducing points miss of each point counts as more noise on it.

    Args:
        inducing, learn, placement: As for `VFE`.
    """

    missed_is_noise = True

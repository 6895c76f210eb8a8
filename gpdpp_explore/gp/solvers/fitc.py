"""The fully independent training conditional of Snelson and Ghahramani (2006)."""

from .inducing import Inducing


class FITC(Inducing):
    """K ≈ Q + diag(K − Q): what the inducing points miss of each point counts as more noise on it."""

    missed_is_noise = True

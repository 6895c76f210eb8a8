"""The softmax extension of Gillenwater, Kulesza and Taskar (2012), for L = A Aᵀ.

F(y) = log det(diag(y)(L − I) + I) is the log of E[det L_Y] when each item i is in Y with probability yᵢ.
"""

import numpy as np
from scipy.linalg import blas, lapack

from .._core.checks import Array, Mask

# At y = 1 the matrix of a low-rank L is singular.
TOP = 1 - 1e-4
MOST_STEPS = 200


def extension(A: Array, y: Array) -> tuple[float, Array]:
    """F and its gradient. By the determinant lemma, F = Σ log(1 − y) + log det(I + Aᵀ diag(y/(1 − y)) A)."""
    out, width = 1 - y, A.shape[1]
    R = lapack.dgeqrf(np.vstack([np.sqrt(y / out)[:, None] * A, np.eye(width)]))[0][:width]
    whitened = blas.dtrsm(1.0, R, A, side=1)
    value = np.log(out).sum() + 2 * np.log(np.abs(R.diagonal())).sum()
    return float(value), (np.vecdot(whitened, whitened) / out - 1) / out


def ascent(A: Array, start: Array) -> Array:
    """The points that L-BFGS passes on its way up F, one in each row."""
    from scipy.optimize import Bounds, minimize

    def loss(y: Array) -> tuple[float, Array]:
        value, gradient = extension(A, y)
        return -value, -gradient

    path = [np.minimum(start, TOP)]
    minimize(
        loss, path[0], jac=True, method="L-BFGS-B", bounds=Bounds(0, TOP),
        callback=lambda y: path.append(y.copy()), options={"maxiter": MOST_STEPS},
    )  # fmt: skip
    return np.array(path)


def rounded(A: Array, y: Array) -> Mask:
    """exp F is linear in each yᵢ, so sending one at a time the way that the gradient points never lowers F."""
    y = y.copy()
    for item in np.flatnonzero((y > 1e-3) & (y < 1 - 1e-3)):
        y[item] = TOP * (extension(A, y)[1][item] > 0)
    return y > 0.5


def dense_extension(L: Array, Y: Array) -> Array:
    """F by its definition, for a small L, at each row of Y."""
    identity = np.eye(len(L))
    return np.log(np.maximum(np.linalg.det(Y[:, :, None] * (L - identity) + identity), np.finfo(float).tiny))


def steepest_path(L: Array, start: Array, stride: float = 0.025, most_steps: int = 400) -> Array:
    """An ascent in short steps along the gradient diag((L − I) M⁻¹), which can be followed by eye.

    It ends once every y rests at 0 or 1.
    """
    path, identity = [np.minimum(start, TOP)], np.eye(len(L))
    for _ in range(most_steps):
        y = path[-1]
        gradient = np.linalg.solve((L - identity) * y + identity, L - identity).diagonal()
        gradient = np.where(np.where(gradient > 0, y < TOP, y > 0), gradient, 0)
        if np.abs(gradient).max() < 1e-9:
            break
        path.append(np.clip(y + stride * gradient / np.abs(gradient).max(), 0, TOP))
    return np.array(path)

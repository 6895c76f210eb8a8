"""`gp.Classifier` beside scikit-learn's, both with a fitted RBF kernel: python -m benchmarks.classifier"""

import warnings

import numpy as np
from sklearn import datasets
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from gpdpp_explore import gp, kernels

ROWS = 400


def data_sets():
    for name in ("breast_cancer", "iris", "wine", "digits"):
        yield name, *(part[:ROWS] for part in getattr(datasets, f"load_{name}")(return_X_y=True))
    x, progression = datasets.load_diabetes(return_X_y=True)
    yield "diabetes, in thirds", x, np.digitize(progression, np.quantile(progression, [1 / 3, 2 / 3]))
    x, labels = datasets.load_digits(return_X_y=True)
    later = np.flatnonzero(np.isin(labels, [3, 5, 8, 9]))[-ROWS:]
    yield "other digits", x[later], labels[later]


def cross_validated(x, labels):
    """Each row's class probabilities from the four folds that do not hold it: ours, then theirs."""
    probabilities = np.empty((2, len(x), len(set(labels))))
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(x, labels):
        z = StandardScaler().fit(x[train]).transform(x)
        start = np.sqrt(x.shape[1])
        ours = gp.Classifier(kernels.RBF(start)).fit(z[train], labels[train], restarts=0)
        probabilities[0, test] = ours.condition(z[train], labels[train]).probabilities(z[test])
        theirs = GaussianProcessClassifier(1.0 * RBF(start)).fit(z[train], labels[train])
        probabilities[1, test] = theirs.predict_proba(z[test])
    return probabilities


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(f"{'log loss':>42}  scikit-learn  largest gap in a probability")
    for name, x, labels in data_sets():
        ours, theirs = cross_validated(x, labels)
        losses = f"{log_loss(labels, ours):12.4f}{log_loss(labels, theirs):14.4f}"
        print(f"{f'{name}, {len(set(labels))} classes':<30}{losses}{np.abs(ours - theirs).max():10.4f}", flush=True)

"""The multi-label DPP beside independent labels, in five folds: python -m benchmarks.labels FOLDER"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import RepeatedKFold

from gpdpp_explore import deep

if __name__ == "__main__":
    for name, repeats in (("emotions", 3), ("birds", 1)):
        table = pd.read_csv(Path(sys.argv[1], f"{name}.csv"))
        Y = table.filter(like="label:")
        X, Y = table.drop(columns=Y.columns).to_numpy(float), Y.to_numpy()
        for label, repel in (("DPP", True), ("independent", False)):
            scores = []
            for known, held in RepeatedKFold(n_splits=5, n_repeats=repeats, random_state=0).split(X):
                trained = deep.MultiLabelDPP(repel=repel).fit(X[known], Y[known], callback=lambda _: False)
                exact = (trained.predict(X[held]) == Y[held]).all(axis=1)
                scores.append([trained.log_likelihood(X[held], Y[held]), exact.mean()])
            print("{:<10}{:<13}log-likelihood {:.3f}, subset accuracy {:.3f}".format(name, label, *np.mean(scores, 0)))

"""The graph GP on held-out graphs: python -m benchmarks.graphs poses | MNIST_FOLDER TRAINING_GRAPHS"""

import gzip
import resource
import sys
import time
from itertools import product
from pathlib import Path

import numpy as np
from scipy.linalg import solve
from sklearn.metrics.pairwise import euclidean_distances

from gpdpp_explore import data, deep
from gpdpp_explore.data.bodies import posed_template


def plain_rbf(X, y, X_test, y_test):
    """The test error of an exact GP on class indicators. A fifth of the training rows picks its parameters."""
    targets, held = np.eye(y.max() + 1)[y], np.arange(len(y)) >= 0.8 * len(y)
    distances, typical = euclidean_distances(X, squared=True), 2 * X.var(axis=0).sum()

    def error(setting, known, to_known, truth):
        K, K_new = (np.exp(-d / (setting[0] * typical)) for d in (distances[np.ix_(known, known)], to_known))
        weights = solve(K + setting[1] * np.eye(len(K)), targets[known], assume_a="pos")
        return np.mean((K_new @ weights).argmax(axis=1) != truth)

    settings = product((0.25, 1, 4), (0.01, 0.3))
    best = min(settings, key=lambda setting: error(setting, ~held, distances[np.ix_(held, ~held)], y[held]))
    return error(best, np.ones(len(y), bool), euclidean_distances(X_test, X, squared=True), y_test)


def report(trained, graphs, labels):
    p = trained.probabilities(graphs)
    error, loss = np.mean(p.argmax(axis=1) != labels), -np.log(p[np.arange(len(p)), labels]).mean()
    print(f"  graph GP: error {error:.2%}, log loss {loss:.3f}, mean confidence {p.max(axis=1).mean():.1%}")


def mnist(folder, count):
    def read(name, skip):
        return np.frombuffer(gzip.decompress((folder / f"{name}-ubyte.gz").read_bytes()), np.uint8, offset=skip)

    def graphs_of(part, most):
        images = read(f"{part}-images-idx3", 16).reshape(-1, 28, 28)[:most]
        return [deep.superpixel_graph(image / 255) for image in images], read(f"{part}-labels-idx1", 8)[:most]

    print(f"MNIST as 75 superpixels: {count:,} to train on, and all 10,000 test digits (published: 4.2%)")
    start = time.perf_counter()
    (graphs, labels), (test_graphs, test_labels) = graphs_of("train", count), graphs_of("t10k", None)
    report(deep.GraphGP().fit(graphs, labels), test_graphs, test_labels)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"  {time.perf_counter() - start:.0f} s and {peak:.2f} GB, from the images to the last prediction")
    baselines = {
        "the vertices' intensities": lambda graph: np.append(graph.signal, np.zeros(100))[:100],
        "the superpixels painted back to pixels": lambda graph: graph.signal[graph.regions].ravel(),
    }
    for name, row in baselines.items() if count <= 10_000 else ():
        X, X_test = (np.array([row(graph) for graph in part]) for part in (graphs, test_graphs))
        print(f"  plain RBF on {name}: error {plain_rbf(X, labels, X_test, test_labels):.2%}")


def poses(vertices, people=7, test_people=15):
    print(f"Ten poses at {vertices:,} vertices: {people} people to train on, and {test_people} others")
    cases = list(enumerate(product(range(people + test_people), data.POSES)))
    graphs = [deep.mesh_graph(*data.posed_body(pose, person, vertices, seed)) for seed, (person, pose) in cases]
    labels, cut = np.arange(len(cases)) % len(data.POSES), people * len(data.POSES)
    report(deep.GraphGP().fit(graphs[:cut], labels[:cut]), graphs[cut:], labels[cut:])
    registered = [posed_template(pose, person, np.random.default_rng(seed))[::20] for seed, (person, pose) in cases]
    baselines = {
        "the same signal": [graph.signal for graph in graphs],
        "the same, sorted by height": [graph.signal[graph.signal[:, 2].argsort()] for graph in graphs],
        "vertices that correspond, which the graph GP is not told": [v - v.mean(axis=0) for v in registered],
    }
    for name, signals in baselines.items():
        X = np.reshape(signals, (len(cases), -1))
        print(f"  plain RBF on {name}: error {plain_rbf(X[:cut], labels[:cut], X[cut:], labels[cut:]):.2%}")


if __name__ == "__main__":
    if sys.argv[1] == "poses":
        for vertices in (500, 1000, 2500):
            poses(vertices)
    else:
        mnist(Path(sys.argv[1]), int(sys.argv[2]))

"""The whole of `fit`, beside peers that restart until they reach the same evidence."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import GPy
import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk

from benchmarks.peers import Problem
from benchmarks.timing import OURS, Row, geometric_mean, race
from gplearn import GP, datasets, fit
from gplearn._support.arrays import Array
from gplearn.kernels import RBF

MOST_CLIMBS = 16
Climbs = Callable[[Array, Array], Iterator[float]]


def _ours(x: Array, y: Array) -> float:
    return fit(GP(RBF()), x, y, fixed="mean", progress=False).posterior.log_evidence


def _scikit_learn(x: Array, y: Array) -> Iterator[float]:
    """From its default start, and then from random ones, as `n_restarts_optimizer` draws them."""
    kernel = sk.ConstantKernel() * sk.RBF(np.ones(x.shape[1])) + sk.WhiteKernel()
    rng = np.random.default_rng(0)
    while True:
        yield GaussianProcessRegressor(kernel).fit(x, y).log_marginal_likelihood_value_
        kernel.theta = rng.uniform(*kernel.bounds.T)


def _gpy(x: Array, y: Array) -> Iterator[float]:
    """The same, as `optimize_restarts` does it."""

    def fresh() -> Any:
        return GPy.models.GPRegression(x, y[:, None], GPy.kern.RBF(x.shape[1], ARD=True))

    model, rng = fresh(), np.random.default_rng(0)
    while True:
        try:
            model.optimize()
            yield float(model.log_likelihood())
        except np.linalg.LinAlgError:  # with `robust=True`, a climb that breaks down is passed over
            yield -np.inf
            model = fresh()
        model.randomize(rng.normal)


def _until(goal: float, name: str, climbs: Iterator[float]) -> tuple[bool, float, str]:
    """Whether it fell short, the milliseconds that it took, and its description."""
    start = time.perf_counter()
    count = next((n for n, found in zip(range(1, MOST_CLIMBS + 1), climbs) if found > goal), 0)
    effort = f"{count} climb{'s' * (count > 1)}" if count else f"{MOST_CLIMBS} climbs, still lower"
    return not count, 1000 * (time.perf_counter() - start), f"{name}, {effort}"


def rows() -> Iterator[Row]:
    warnings.simplefilter("ignore")  # the peers', about their bounds
    year, flow = datasets.nile()
    month, ppm = datasets.co2()
    place, rain = datasets.precipitation()
    easy = Problem(150, 2, "RBF"), Problem(400, 5, "RBF"), Problem(1000, 1, "RBF")
    peers: dict[str, Climbs] = {"scikit-learn": _scikit_learn, "GPy": _gpy}
    results = []
    for name, x, y in (
        ("the Nile", year[:, None], flow),
        ("Mauna Loa", month[:, None], ppm),
        ("precipitation", place[::7], rain[::7]),
        *(("a sine in good units", problem.x, problem.y) for problem in easy),
    ):
        y = y - y.mean()
        goal = _ours(x, y) - 0.01
        ours = race({OURS: partial(_ours, x, y)}, rounds=1)[OURS]
        _, theirs, peer = min(_until(goal, peer, climbs(x, y)) for peer, climbs in peers.items())
        results.append(Row(f"Fit an RBF to {name}; n {len(y)}, d {x.shape[1]}", ours, peer, theirs))
        yield results[-1]
    yield geometric_mean("Fit", results)

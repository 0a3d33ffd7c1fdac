"""Choosing hyperparameters by climbing the evidence (chapter 8)."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gplearn._support import reports
from gplearn._support.arrays import as_count
from gplearn._support.columns import wanted
from gplearn._support.linalg import one_thread
from gplearn._support.parameters import Params
from gplearn._support.progress import Progress
from gplearn._support.search.problem import read_problem
from gplearn._support.search.strategy import Search
from gplearn.kriging import FittedPosterior
from gplearn.likelihoods import Likelihood
from gplearn.prediction import Prediction
from gplearn.process import GP, Method, Regression, as_gp, as_method


@dataclass(frozen=True)
class Fit:
    """What `fit` found, in the user's units."""

    gp: GP
    noise_var: Any
    posterior: Regression
    converged: bool
    fixed: tuple[str, ...] = ()
    likelihood: Likelihood | None = None

    @property
    def params(self) -> Params:
        """Every hyperparameter, under the name that `fixed` takes."""
        noise = {"noise_var": self.noise_var}
        if self.likelihood:
            noise = {f"likelihood.{name}": v for name, v in self.likelihood.params.items()}
        return {**self.gp.kernel.params, **noise, "mean": self.gp.mean}

    def predict(self, x: Any, confidence: float = 0.95, *, noise_var: Any = None) -> Prediction:
        """A new measurement at each x, in the data's units. `noise_var` replaces the fitted one."""
        x = wanted(x, self.posterior.columns)
        if self.likelihood:
            return Prediction.at(x, *self.likelihood.predict(self.posterior(x), confidence))
        if noise_var is None and np.ndim(noise_var := self.noise_var):
            raise ValueError("each of the data had its own noise_var, so pass the new points' too")
        normal = self.posterior(x, noise_var=noise_var)
        return Prediction.at(x, normal.mean, *normal.interval(confidence))

    def __repr__(self) -> str:
        return reports.describe(self)


def fit(
    f: GP,
    x: ArrayLike,
    y: ArrayLike,
    *,
    noise_var: ArrayLike | None = None,
    likelihood: Likelihood | None = None,
    fixed: str | Iterable[str] = (),
    method: Method | None = None,
    starts: int | None = None,
    max_steps: int = 500,
    progress: bool = True,
) -> Fit:
    """Finds the kernel parameters, noise variance and constant mean with the highest evidence.

    The data need no scaling. The values in `f` and a given `noise_var` are one of the starts,
    unless `fixed` names them. A mean function, or a noise variance for each point or output, is
    kept as given. `starts` is the number of climbs from starts chosen by the data (0: from yours
    alone). `method` is as in `GP.condition`. The posterior's variances include the doubt about a
    fitted mean, and its `log_evidence` is the evidence at the fitted values.

    The noise is Gaussian unless `likelihood` is one of `gplearn.likelihoods`. Then the posterior is
    Laplace's approximation to the latent function's, and the likelihood's parameters are fitted.

    >>> from gplearn.kernels import RBF
    >>> x = np.arange(10)
    >>> best = fit(GP(RBF()), x, 1e4 * np.sin(x / 2))
    >>> round(best.posterior(3.5).mean[0].item())
    9840
    """
    problem = read_problem(as_gp(f), x, y, noise_var, likelihood, fixed, as_method(method))
    count = None if starts is None else as_count(starts, "starts")
    max_steps, n = as_count(max_steps, "max_steps"), len(problem.data.y)
    point, converged = problem.own_start, True
    with one_thread(0 if method else n):
        if len(point) and problem.residual.any():  # there is something to learn, and to learn from
            # The search scores many starts, and climbs the evidence's gradient from the best.
            with Progress(progress) as report:
                peak = Search(problem, max_steps, report).highest_peak(count)
            point, converged = peak.point, problem.is_top(peak)

        posterior, noise = problem.result(point)
        likelihood = getattr(posterior, "likelihood", None)
        if not converged:
            warnings.warn(reports.not_converged(posterior, max_steps), stacklevel=2)
        if "mean" not in problem.fixed:
            posterior = FittedPosterior.of(posterior)
    return Fit(posterior.prior, noise, posterior, converged, problem.fixed, likelihood)

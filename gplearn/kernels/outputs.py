"""The covariance between several outputs (chapter 15)."""

from functools import cached_property
from typing import Any

import numpy as np

from gplearn._support.arrays import Array, frozen
from gplearn._support.formulas import by_differences, contract
from gplearn._support.parameters import Params, parameter
from gplearn._support.tags import Tags
from gplearn.kernels.base import Kernel


class Outputs(Kernel):
    """k = cov[a, b], on a column that says which output, a or b, each row is.

    `variance` is the first output's, and `ratio` each later one's standard deviation over the
    first's. `correlation` lists the pairs (1, 0), (2, 0), (2, 1), …, each given the outputs that
    come before both, so that any values between −1 and 1 are valid.

    >>> Outputs(["high", "low"], ratio=2, correlation=0.5).cov.round(2)
    array([[1., 1.],
           [1., 4.]])
    """

    names: Any
    variance: float = 1.0
    ratio: Any = parameter(1.0, "ratio", kw_only=True)
    correlation: Any = parameter(0.0, "correlation", kw_only=True)
    settings = ("names",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if np.ndim(self.names) != 1 or not 1 < len(set(self.names)) == len(self.names):
            raise ValueError(f"Outputs takes two or more different names, not {self.names!r}")
        self._set(names=tuple(np.asarray(self.names, dtype=object).tolist()))
        count = len(self.names)
        for name, size in ("ratio", count - 1), ("correlation", count * (count - 1) // 2):
            if np.shape(value := getattr(self, name)) not in ((), (size,)):
                raise ValueError(f"{name} has {len(value)} entries; {count} outputs need {size}")
            self._set(**{name: frozen(np.full(size, value))})

    @cached_property
    def cov(self) -> Array:
        """The outputs' covariance matrix."""
        rho = np.eye(len(self.names))
        rho[np.tri(len(rho), k=-1, dtype=bool)] = self.correlation
        unexplained = np.cumprod(np.c_[np.ones(len(rho)), 1 - rho[:, :-1] ** 2], axis=1)
        L = np.r_[1, self.ratio][:, None] * rho * np.sqrt(unexplained)
        return frozen(self.variance * L @ L.T)

    @property
    def tags(self) -> Tags:
        return Tags(0, self.names)

    def evaluate(self, x: Array, x2: Array) -> Array:
        if x.shape[1] != 1:
            raise ValueError("Outputs needs the one column that names them: Outputs(…).on(column)")
        return self.cov[self.tags.of(x)][:, self.tags.of(x2)]

    def weighted_derivatives(self, W: Array, x: Array, x2: Array) -> Params:
        # Add up W for each pair of outputs, and only `cov` is left to differentiate.
        each = np.arange(len(self.names), dtype=float)[:, None]
        sums = (each == x.T) @ W @ (x2 == each.T)
        return {name: contract(sums, slope) for name, slope in self._cov_derivatives.items()}

    @cached_property
    def _cov_derivatives(self) -> Params:
        each = np.arange(len(self.names), dtype=float)[:, None]
        return {name: by_differences(self, name, each, each) for name in self.params}

"""A column of x that says what each row measures: which output, or a value or a slope."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from gplearn._support.arrays import Array, Indices, as_vector
from gplearn._support.columns import positions_of


class Tags(NamedTuple):
    """A table holds the `names` in that column, and an array their positions: 0, 1, …"""

    column: Any
    names: tuple[Any, ...]
    header: tuple[Any, ...] = ()  # the names of the columns of x, once they are known
    slopes: bool = False

    def position(self, x: Any) -> int:
        header = [*getattr(x, "columns", self.header)]
        return positions_of([self.column], header, np.shape(x)[1])[0] % np.shape(x)[1]

    def numbered(self, x: Any) -> Any:
        """A table with positions in place of the names; anything else as it is."""
        if not hasattr(x, "columns"):
            return x
        x, given = x.copy(), x.iloc[:, self.position(x)].tolist()
        _require_known(given, self.names)
        x.isetitem(self.position(x), [self.names.index(tag) for tag in given])
        return x

    def of(self, x: Any) -> Indices:
        """The position of each row's tag, from an array or a numbered table."""
        given = np.asarray(getattr(x, "iloc", x)[:, self.position(x)])
        known = range(len(self.names))
        _require_known(given[(given[:, None] != known).all(axis=1)].tolist(), known)
        return given.astype(np.intp)

    def each(self, values: Any, x: Any, name: str) -> Any:
        """A number for each row, from a dictionary by tag; anything else as it is."""
        if not isinstance(values, Mapping):
            return values
        if values.keys() != set(self.names):
            raise ValueError(f"{name} has the keys {[*values]}, but needs {[*self.names]}")
        x = x if hasattr(x, "columns") else np.atleast_2d(x)
        return as_vector([values[tag] for tag in self.names], name)[self.of(x)]

    def levels(self, x: Array) -> Array:
        """A column for each constant mean, with 1 in the rows that have it. A slope has none."""
        return np.eye(len(self.names))[self.of(x), : 1 if self.slopes else None]

    def mean(self, levels: Array) -> Any:
        return levels.item() if self.slopes else dict(zip(self.names, levels.tolist()))


def _require_known(given: list[Any], known: Any) -> None:
    allowed = set(known)
    if unknown := [tag for tag in given if tag not in allowed]:
        raise ValueError(f"x names the unknown output {unknown[0]!r}; choose from {[*known]}")

"""Small real data sets. CREDITS.md, beside this file, gives each one's source and licence."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gplearn._support.arrays import Array

_FOLDER = Path(__file__).parent


def path(name: str) -> Path:
    """The CSV file of a data set, for `pandas.read_csv`.

    >>> path("nile").read_text().splitlines()[:2]
    ['year,volume', '1871,1120']
    """
    names = sorted(file.stem for file in _FOLDER.glob("*.csv"))
    if name not in names:
        raise ValueError(f"there is no data set {name!r}; choose from {', '.join(names)}")
    return _FOLDER / f"{name}.csv"


def co2() -> tuple[Array, Array]:
    """(year, CO₂ in ppm) at Mauna Loa, 1958 to 2001: weekly readings, averaged by month."""
    dates, ppm = columns("co2_weekly")
    months = _months(dates)
    counts = np.bincount(months - months[0])
    seen = np.flatnonzero(counts)
    totals = np.bincount(months - months[0], ppm.astype(float))
    return 1970 + (months[0] + seen) / 12, totals[seen] / counts[seen]


def co2_to_2020() -> tuple[Array, Array]:
    """(year, CO₂ in ppm) at Mauna Loa, monthly from 1958 to 2020, on a later calibration."""
    dates, ppm = columns("co2_monthly")
    return 1970 + _months(dates) / 12, ppm.astype(float)


def industry_jobs() -> tuple[Array, Array, Array]:
    """(year, construction, manufacturing): thousands of US jobs, monthly from 2006 to 2015."""
    dates, construction, manufacturing = columns("industry_jobs")
    year = 1970 + _months(dates) / 12
    return year, construction.astype(float), manufacturing.astype(float)


def nile() -> tuple[Array, Array]:
    """(year, flow) of the Nile at Aswan, 1871 to 1970."""
    year, flow = columns("nile").astype(float)
    return year, flow


def precipitation() -> tuple[Array, Array]:
    """((longitude, latitude), precipitation in 2016) over north and central Africa, by degree."""
    table = columns("precipitation").astype(float)
    return table[:2].T, table[2]


def seattle() -> tuple[NDArray[Any], Array]:
    """(hour, temperature in °C) through a normal year in Seattle: the average of 1981 to 2010."""
    hours, temperature = columns("seattle")
    return hours.astype("M8[s]"), temperature.astype(float)


def penguins() -> tuple[Array, NDArray[Any]]:
    """(measurements, species): bill length and depth and flipper length in mm, and mass in g."""
    table = columns("penguins")
    return table[1:].T.astype(float), table[0]


def _months(dates: NDArray[Any]) -> NDArray[Any]:
    """Whole months since January 1970."""
    return dates.astype("M8[D]").astype("M8[M]").astype(int)


def columns(name: str) -> NDArray[Any]:
    # The complete rows, as text. With np.loadtxt, a page would fetch the rest of NumPy.
    rows = [line.split(",") for line in path(name).read_text().splitlines()[1:]]
    return np.array([row for row in rows if all(row)]).T

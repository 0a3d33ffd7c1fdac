"""Figures for chapter 10, the lab. The chapter checks their hyperparameters against `fit`."""

import datetime
from functools import cache

import numpy as np

from gplearn import GP, datasets
from gplearn._support.arrays import Array
from gplearn.interactive import Axis, Choice, Frame, Handle, Panel, figure, marks, number
from gplearn.kernels import RBF, Matern, Periodic
from gplearn.process import Process

# Each model is a prior and its noise variance. Temperatures are in °C and times in days.
TEMPERATURE_MODELS = {
    "season": (GP(RBF(73.6, 27.4), 8.92), 5.06),
    "fixed day": (GP(RBF(85.3, 32.6) + Periodic(1.635, 10.9), 8.70), 0.839),
    "changing day": (GP(RBF(6.39, 0.0621) + RBF(73.1, 15.2) * Periodic(1.635), 8.97), 0.0104),
}
RAIN_MODELS = {
    "millimetres": (GP(Matern([20.5, 7.52], 667_000), 662), 251_000),
    "logarithm": (GP(Matern([15.4, 9.23], 3.23), 5.44), 0.0951),
}
JULY = (181, 212)  # in days since the start of the year
WINDOW = 4
LONGITUDES, LATITUDES = np.arange(-19.5, 40), np.arange(-9.5, 30)


@cache
def _seattle() -> tuple[Array, Array, Array]:
    """Every hour's time and temperature, and the logbook's (time, temperature) as two rows."""
    _, temperature = datasets.seattle()
    days = np.arange(1, len(temperature) + 1) / 24
    visited = np.random.default_rng(1).random(len(days)) < 1 / 42
    kept = visited & ((days < JULY[0]) | (days >= JULY[1]))
    return days, temperature, np.stack([days[kept], temperature[kept]])


@cache
def _temperature_posterior(model: str) -> Process:
    prior, noise_var = TEMPERATURE_MODELS[model]
    x, y = _seattle()[2]
    return prior.condition(x, y, noise_var=noise_var)


@figure(
    "Filling in the logbook",
    "A year of scattered temperatures with July missing, and a marked stretch of four days in "
    "May. In a close-up of those days, a thin band follows the true daily rise and fall, although "
    "it has only three readings to pass through. A third panel magnifies the errors.",
    start=Handle("First day shown", (130, 1), x=(1, 360), y=(1, 1)),
    model=Choice("Model", "changing day", tuple(TEMPERATURE_MODELS)),
)
def filling_the_logbook(start: Array, model: str) -> Frame:
    days, temperature, (x, y) = _seattle()
    first = round(start[0])
    hours = slice(24 * first - 1, 24 * (first + WINDOW))
    since, truth = days[hours] - first, temperature[hours]
    reading = _temperature_posterior(model)(days[hours], noise_var=TEMPERATURE_MODELS[model][1])
    mean, reach = reading.mean, 2 * reading.std
    degrees = Axis("temperature (°C)", -1, 27)
    year = Panel(
        Axis("date", -5, 370, [(0, "Jan"), (90, "Apr"), (181, "Jul"), (273, "Oct")]),
        degrees,
        marks.bars(first + WINDOW / 2, 27, "highlight", "days shown", bottom=-1, width=WINDOW),
        marks.dots(x, y, "data", "logbook", radius=1.8),
        marks.dots(start[0], start[1], "highlight"),
        title="The year",
        aspect=1.1,
        drag="start",
    )
    near = (first <= x) & (x <= first + WINDOW)
    date = datetime.date(2010, 1, 1) + datetime.timedelta(days=first)
    time = Axis(
        "days since the first midnight", 0, WINDOW, [(d, str(d)) for d in range(WINDOW + 1)]
    )
    close_up = Panel(
        time,
        degrees,
        marks.band(since, mean - reach, mean + reach, "posterior", "measurement ± 2 sd", 0.25),
        marks.line(since, mean, "posterior", "posterior mean", width=1.2),
        marks.line(since, truth, "truth", "full record", width=1.4, dashed=True),
        marks.dots(x[near] - first, y[near], "data"),
        title=f"Four days from {date.day} {date:%B}",
        aspect=1.4,
    )
    error = truth - mean
    magnified = Panel(
        time,
        Axis("error (°C)", -2.4, 2.4),
        marks.band(since, -reach, reach, "posterior", "measurement ± 2 sd", 0.25),
        marks.line([0, WINDOW], 0, "posterior", width=1.2),
        marks.line(since, error, "truth", width=1.4, dashed=True),
        title="The record less the mean",
        aspect=3.6,
    )
    return Frame(
        year,
        close_up,
        below=[magnified],
        readout=f"Over these days the model's sd averages {number(reading.std.mean())} °C, its "
        f"RMS error is {number(np.sqrt(np.mean(error**2)))} °C, and its band holds "
        f"{number(100 * np.mean(np.abs(error) < reach), 0)}% of the hours.",
    )


@cache
def _rain() -> tuple[Array, Array, Array]:
    """The gauges' places, their readings, and the whole field with south in its first row."""
    places, rain = datasets.precipitation()
    gauged = np.random.default_rng(1).random(len(rain)) < 1 / 16
    return places[gauged], rain[gauged], rain.reshape(len(LATITUDES), -1)[::-1]


@cache
def _rain_maps(scale: str) -> Array:
    """Maps, in millimetres, of the band's lower edge, the median and the band's upper edge."""
    prior, noise_var = RAIN_MODELS[scale]
    x, y, field = _rain()
    logged = scale == "logarithm"
    posterior = prior.condition(x, np.log1p(y) if logged else y, noise_var=noise_var)
    grid = np.stack(np.meshgrid(LONGITUDES, LATITUDES), axis=-1).reshape(-1, 2)
    reading = posterior(grid, noise_var=noise_var)
    levels = (reading.mean + np.outer([-2, 0, 2], reading.std)).reshape(3, *field.shape)
    return np.expm1(levels) if logged else levels


@cache
def _shores() -> list[marks.Mark]:
    shore, east, north = datasets.columns("coast").astype(float)
    return [marks.line(east[shore == s], north[shore == s], "data", width=0.9) for s in set(shore)]


def _map(
    title: str, shading: marks.Mark, place: Array, longitude: float, drag: tuple[str, ...] = ()
) -> Panel:
    gauges = _rain()[0]
    return Panel(
        Axis("longitude (° east)", -20, 40),
        Axis("latitude (° north)", -10, 30),
        shading,
        *_shores(),
        marks.text([1.5, 9], [-1, 21], ["Atlantic", "Sahara"]),
        marks.dots(gauges[:, 0], gauges[:, 1], "data", "gauges", radius=1.3, opacity=0.6),
        marks.line(longitude, [-10, 30], "highlight", width=1.5),
        marks.dots(place[0], place[1], "highlight"),
        title=title,
        aspect=1.5,
        drag=drag,
    )


@figure(
    "From the forest to the desert",
    "A map of predicted precipitation, wet near the equator and dry in the north, is cut by a "
    "north–south line. A second map shows the band's width. Along the line the band is about "
    "equally wide everywhere, and in the north half of it lies below zero.",
    place=Handle("Place", (20.5, 0.5), x=(-19.5, 39.5), y=(-9.5, 29.5)),
    scale=Choice("Fit the model to", "millimetres", tuple(RAIN_MODELS)),
)
def forest_to_desert(place: Array, scale: str) -> Frame:
    field = _rain()[2]
    column, row = int(place[0] + 20), int(place[1] + 10)  # the cell that holds the place
    maps = _rain_maps(scale)
    lower, median, upper = maps[:, :, column]
    wet = marks.heat_map(LONGITUDES, LATITUDES, maps[1].clip(0), "posterior", limit=3000)
    doubt = marks.heat_map(LONGITUDES, LATITUDES, maps[2] - maps[0], "posterior", limit=5000)
    cut = Panel(
        Axis("latitude (° north)", -10, 30),
        Axis("rain (mm)", -1600, 6500),
        marks.line([-10, 30], 0, "guide", width=1),
        marks.band(LATITUDES, lower, upper, "posterior", "measurement ± 2 sd, as fitted"),
        marks.line(LATITUDES, median, "posterior", "median"),
        marks.dots(LATITUDES, field[:, column], "truth", "full record", radius=2.2),
        marks.error_bars(LATITUDES[row], lower[row], upper[row], "highlight"),
        title="The slice, south to north",
        aspect=3,
    )
    return Frame(
        _map("Median (full colour 3,000 mm)", wet, place, LONGITUDES[column], ("place",)),
        _map("Band width (full colour 5,000 mm)", doubt, place, LONGITUDES[column]),
        below=[cut],
        readout=f"Here the band runs from {number(lower[row], 0)} to {number(upper[row], 0)} mm, "
        f"the median is {number(median[row], 0)} mm, and the record says "
        f"{number(field[row, column], 0)} mm.",
    )

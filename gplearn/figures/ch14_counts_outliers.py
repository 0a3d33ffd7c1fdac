"""Figures for chapter 14, counts, outliers and changing noise."""

from collections.abc import Callable
from functools import cache

import numpy as np

from gplearn import GP, datasets
from gplearn._support.arrays import Array
from gplearn._support.columns import Data
from gplearn.figures.common import prediction_marks
from gplearn.interactive import (
    Axis,
    Choice,
    Frame,
    Handle,
    LogSlider,
    Panel,
    Slider,
    Step,
    figure,
    marks,
    number,
)
from gplearn.interactive.palette import Role
from gplearn.kernels import RBF, Matern
from gplearn.laplace import LaplacePosterior
from gplearn.likelihoods import Likelihood, Poisson, StudentT
from gplearn.process import Regression
from gplearn.special import normal_pdf

GRID = np.linspace(0, 1, 101)
SENSORS = np.linspace(0, 1, 15)
MIDDLE = 7
SCALE = 0.35
ERRORS = np.array([1, -8, 12, -3, -14, 9, 4, 0, -6, 13, -10, 2, 15, -7, 3]) / 50

LATITUDES = np.linspace(-10, 30, 81)

READINGS: dict[str, tuple[Likelihood, float]] = {
    "a count of 0": (Poisson(), 0),
    "a count of 5": (Poisson(), 5),
    "an outlier at 6": (StudentT(0.25), 6),
}
LATENT = np.linspace(-24, 12, 7201)
NODES = np.linspace(-7, 7, 71)


def _laplace(prior: GP, x: Array, y: Array, likelihood: Likelihood, guess: Array) -> Regression:
    return LaplacePosterior.of(prior, Data(x[:, None], y, 0 * y, None), likelihood, guess)


@cache
def _coal() -> Array:
    return datasets.columns("coal").astype(float)


@figure(
    "A rate from counts",
    "Yearly counts of explosions from 1851 to 1961. A curve falls from about three to below one, "
    "in a band of even width whose lower edge ends below zero.",
    model=Choice("Likelihood", "normal", ("normal", "Poisson")),
    lengthscale=LogSlider("Lengthscale ℓ, in years", 23, 3, 100),
)
def rate_from_counts(model: str, lengthscale: float) -> Frame:
    year, y = _coal()
    # The other hyperparameters are those that `fit` finds for each model, rounded.
    if model == "Poisson":
        prior = GP(Matern(lengthscale, 0.56), mean=0.27)
        f = _laplace(prior, year, y, Poisson(), np.log(y + 1))(year)
    else:
        f = GP(Matern(lengthscale, 1.3), mean=1.7).condition(year, y, noise_var=1.5)(year)
    curves = f.mean + np.outer([-2, 0, 2], f.std)
    lower, middle, upper = np.exp(curves) if model == "Poisson" else curves
    panel = Panel(
        Axis("year", 1848, 1964),
        Axis("explosions a year", -1.2, 6.5),
        marks.line([1848, 1964], 0, "guide", width=1),
        marks.band(year, lower, upper, "posterior", "rate, 95% band"),
        marks.line(year, middle, "posterior", "median rate"),
        marks.dots(year, y, "data", "count", radius=2.3),
        aspect=2,
    )
    early, late = (f"{number(lower[i])} to {number(upper[i])}" for i in (9, -1))
    return Frame(panel, readout=f"The band runs from {early} in 1860, and from {late} in 1961.")


@figure(
    "Drag an outlier",
    "Fifteen readings follow a wave, and two fitted curves nearly coincide. Beside them, the pull "
    "of a reading grows without limit for normal noise, but rises and falls for Student's.",
    reading=Handle("The middle reading", (0.5, 0), x=(0.5, 0.5), y=(-4, 4)),
    df=LogSlider("Degrees of freedom ν", 4, 1, 100),
)
def drag_an_outlier(reading: Array, df: float) -> Frame:
    prior, student, wave = GP(RBF(0.18)), StudentT(SCALE, df=df), np.sin(2 * np.pi * SENSORS)
    y = wave + ERRORS
    y[MIDDLE] = reading[1]
    plain = prior.condition(SENSORS, y, noise_var=SCALE**2)(GRID)
    robust = _laplace(prior, SENSORS, y, student, wave)(GRID)
    centres = np.array([plain.mean[50], robust.mean[50]])
    errors, along = y[MIDDLE] - centres, np.linspace(-4.2, 4.2, 211)
    curves = Panel(
        Axis("x", -0.03, 1.03),
        Axis("y", -4.3, 4.3),
        *prediction_marks(GRID, robust)[:1],
        marks.line(GRID, plain.mean, "coefficients", "normal noise", dashed=True),
        marks.line(GRID, robust.mean, "posterior", "Student's noise"),
        marks.dots(SENSORS, y, "data", radius=2.8),
        title="The fitted curve",
        aspect=1.15,
        drag="reading",
    )
    pulls = Panel(
        Axis("error y − f", -4.2, 4.2),
        Axis("pull g", -15, 15),
        marks.line([-4.2, 4.2], 0, "guide", width=1),
        marks.line(along, along / SCALE**2, "coefficients", dashed=True),
        marks.line(along, student.slope(along, 0 * along), "posterior"),
        marks.dots(errors[0], errors[0] / SCALE**2, "coefficients"),
        marks.dots(errors[1:], student.slope(y[[MIDDLE]], centres[1:]), "posterior"),
        title="How hard that reading pulls",
        aspect=1.15,
    )
    return Frame(
        curves,
        pulls,
        readout=f"In the middle, the curve is at {number(centres[0])} with normal noise and at "
        f"{number(centres[1])} with Student's.",
    )


@cache
def _rain_by_latitude() -> tuple[Array, Array]:
    places, rain = datasets.precipitation()
    chosen = np.random.default_rng(0).permutation(len(rain))[:150]
    return places[chosen, 1], rain[chosen] / 1000


@cache
def _rain_and_log_noise(rounds: int) -> tuple[Regression, Callable[[Array], Array]]:
    x, y = _rain_by_latitude()
    noise: GP | Regression = GP(Matern(10, 4), mean=-1)
    if rounds:
        rain, log_noise = _rain_and_log_noise(rounds - 1)
        f, eta = rain(x), log_noise(x)
        squares = (y - f.mean) ** 2 + f.var
        noise = noise.condition(x, eta + squares * np.exp(-eta) - 1, noise_var=2)
    rain = GP(Matern(10, 0.4), mean=0.6).condition(x, y, noise_var=np.exp(noise(x).mean))
    return rain, lambda at: noise(at).mean


@figure(
    "Learning the noise, round by round",
    "Precipitation against latitude is widely scattered in the south and almost zero in the "
    "north, but its band has the same width everywhere. Beside it, the noise level is a flat line.",
    rounds=Step("Round", 0, 0, 12),
)
def noise_by_rounds(rounds: int) -> Frame:
    x, y = _rain_by_latitude()
    rain, log_noise = _rain_and_log_noise(rounds)
    sd, f = np.exp(log_noise(LATITUDES) / 2), rain(x)
    latitude = Axis("degrees north", -10, 30)
    band = Panel(
        latitude,
        Axis("precipitation (m)", -1.5, 4.5),
        *prediction_marks(LATITUDES, rain(LATITUDES, noise_var=sd**2), of="measurement"),
        marks.dots(x, y, "data", radius=2),
        title="The function",
        aspect=1.15,
    )
    sizes = np.log10((y - f.mean) ** 2 + f.var) / 2
    level = Panel(
        latitude,
        Axis.decades("size of error (m)", -2.4, 0.6),
        marks.dots(x, sizes, "highlight", "root mean square error", radius=2),
        marks.line(LATITUDES, np.log10(sd), "coefficients", "noise sd"),
        title="The noise",
        aspect=1.15,
    )
    return Frame(
        band,
        level,
        readout=f"The noise sd is {number(sd[20])} m at the equator and {number(sd[70])} m at "
        "25° north.",
    )


def _highest_bound(likelihood: Likelihood, y: float, prior_sd: float) -> tuple[float, float]:
    """The mean and sd with the highest bound (14.7), from ever finer grids that see both peaks."""
    mean, log_sd, reach = 1.0, 0.0, 1.0
    weights = normal_pdf(NODES) / normal_pdf(NODES).sum()
    for _ in range(6):
        steps = reach * np.linspace(-1, 1, 17)
        means, log_sds = np.reshape(np.meshgrid(mean + 6 * steps, log_sd + 1.5 * steps), (2, -1))
        f = means[:, None] + np.exp(log_sds)[:, None] * NODES
        divergence = (means**2 + np.exp(2 * log_sds)) / (2 * prior_sd**2) - log_sds
        best = np.argmax(likelihood.log_density(np.array([y]), f) @ weights - divergence)
        mean, log_sd, reach = means[best], log_sds[best], reach / 4
    return mean, np.exp(log_sd)


@figure(
    "Three normals for one posterior",
    "A shaded posterior, slightly lopsided, is closely followed by three bell curves.",
    reading=Choice("The one reading", "a count of 0", tuple(READINGS)),
    sd=Slider("Prior sd", 1, 0.8, 4, 0.05),
)
def three_approximations(reading: str, sd: float) -> Frame:
    likelihood, value = READINGS[reading]
    y = np.array([value], dtype=float)
    density = np.exp(likelihood.log_density(y, LATENT)) * normal_pdf(LATENT / sd)
    density /= density.max()
    area = np.trapezoid(density, LATENT)
    mode, mean = LATENT[density.argmax()], np.average(LATENT, weights=density)
    precision = sd**-2 + likelihood.curvature(y, np.array([mode]))[0]
    normals: dict[str, tuple[Role, float, float]] = {
        "Laplace": ("coefficients", mode, precision**-0.5),
        "variational": ("posterior", *_highest_bound(likelihood, value, sd)),
        "EP": ("truth", mean, np.average((LATENT - mean) ** 2, weights=density) ** 0.5),
    }
    f = np.linspace(-10, 8, 361)
    panel = Panel(
        Axis("latent value f", -10, 8),
        Axis("density ÷ exact peak", 0, 1.6),
        marks.band(f, 0, np.interp(f, LATENT, density), "prior", "exact posterior", opacity=0.35),
        *(
            marks.line(f, area * normal_pdf((f - at) / s) / s, role, name, dashed=name == "EP")
            for name, (role, at, s) in normals.items()
        ),
        aspect=2,
    )
    said = [f"{name} {number(at, 1)} ± {number(s, 1)}" for name, (_, at, s) in normals.items()]
    return Frame(panel, readout=f"Mean ± sd: {', '.join(said)}.")

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from gplearn import GP, datasets, fit
from gplearn._support import progress
from gplearn._support.search.problem import Problem
from gplearn.kernels import (
    RBF,
    Brownian,
    Constant,
    Kernel,
    Linear,
    Matern,
    Periodic,
    RationalQuadratic,
    Stationary,
    parameter,
)
from gplearn.sparse import Sparse
from gplearn.statespace import StateSpace

DAYS = np.arange(10.0)


def prediction(x, y, at, kernel=None):
    return fit(GP(kernel or RBF()), x, y).posterior(at)


@pytest.mark.parametrize(
    ("x", "y", "at", "expected", "within"),
    [
        (1.7e9 + 86400 * DAYS, np.sin(DAYS / 2), 1.7e9 + 86400 * 3.5, 0.984, 1e-3),
        (DAYS, 1e4 * np.sin(DAYS / 2), 3.5, 9840, 2),
        (range(5), [1000, 1002, 1001, 999, 1000], 100, 1000, 1),
        (np.linspace(0, 1, 12), np.sin(12 * np.linspace(0, 1, 12)), 0.13, 1.0, 2e-3),
        (
            pd.date_range("2024-01-01", periods=10),
            np.sin(DAYS / 2),
            pd.Timestamp("2024-01-04 12:00"),
            0.984,
            1e-3,
        ),
    ],
)
def test_raw_data_need_no_help(x, y, at, expected, within):
    assert prediction(x, y, at).mean[0] == pytest.approx(expected, abs=within)


def test_a_fit_to_dates_names_its_unit():
    dated, plain = (fit(GP(RBF()), x, np.sin(DAYS / 2)) for x in (DAYS.astype("M8[D]"), DAYS))
    assert "in days" in repr(dated) and "days" not in repr(plain)


def test_the_nile_has_its_best_peak_on_every_run():
    year, flow = datasets.nile()
    best, again = (fit(GP(RBF(25, 1e4)), year, flow - flow.mean(), fixed="mean") for _ in range(2))
    assert best.posterior.log_evidence == pytest.approx(-638.3400, abs=1e-4)
    expected = {"lengthscale": 2.589, "variance": 14130, "noise_var": 13475, "mean": 0}
    assert best.params == pytest.approx(expected, rel=1e-3)
    assert best.converged and best.params == again.params
    assert "mean         0  (fixed)" in repr(best)
    local = fit(GP(RBF(25, 1e4)), year, flow - flow.mean(), noise_var=2e4, fixed="mean", starts=0)
    assert local.posterior.log_evidence == pytest.approx(-639.74, abs=0.01)


@pytest.mark.parametrize(("kernel", "seed"), [(RBF(), 0), (Matern(), 1), (RBF() + Periodic(), 2)])
def test_units_and_origins_change_nothing(kernel, seed):
    rng = np.random.default_rng(seed)
    x, new = rng.uniform(0, 10, 40), np.linspace(0, 11, 9)
    y = np.sin(3 * x) + 0.3 * x + rng.normal(0, 0.2, 40)
    a, b = 10.0 ** rng.uniform(-8, 8, 2)
    plain = prediction(x, y, new, kernel)
    moved = prediction(a * (x + 1e4), b * (y - 1e5), a * (new + 1e4), kernel)
    assert_allclose(moved.mean / b + 1e5, plain.mean, atol=0.01)
    assert_allclose(moved.std / b, plain.std, atol=0.01)


@pytest.mark.parametrize("n", [1, 2, 30])
def test_constant_data_give_the_constant(n):
    a, b = (prediction(np.arange(n), np.full(n, level), [0.5, 50]) for level in (5, 100.1))
    assert_allclose([a.mean - 5, b.mean - 100.1], 0, atol=1e-9)
    assert_allclose(a.std, b.std)


def test_two_points_and_constant_columns():
    two = prediction([0, 1], [1, 3], [0.5, 9])
    assert_allclose(two.mean, 2, atol=0.01)
    assert (two.std < 3).all()
    y = np.sin(DAYS / 2)
    for kernel in (RBF(), RBF([1, 1])):
        flat = prediction(np.c_[DAYS, np.full(10, 7)], y, [[3.5, 7]], kernel)
        assert flat.mean[0] == pytest.approx(0.984, abs=1e-3)
    same_place = fit(GP(RBF()), np.zeros(10), y)
    assert same_place.posterior(0).mean[0] == pytest.approx(y.mean(), abs=1e-3)


def generated_problem(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(8, 45), rng.choice([1, 1, 2, 3])
    x = rng.uniform(size=(n, d)) ** rng.choice([1, 3])
    truth = Matern(10 ** rng.uniform(-1.3, 0.3, d)) + 10 ** rng.uniform(-3, 0) * RBF(0.03)
    y = GP(truth)(x, noise_var=10 ** rng.uniform(-3, 0)).sample(rng=rng)
    return x * 10 ** rng.uniform(-3, 3, d), (y + 20) * 10 ** rng.uniform(-3, 3)


def many_start_search(x, y, starts=30):
    """An independent search, with the mean and the overall size solved for exactly."""
    u, n = x / np.ptp(x, axis=0), len(y)

    def depth(logs):
        scaled = u / np.exp(logs[1:])
        L = np.linalg.cholesky(
            np.exp(-cdist(scaled, scaled, "sqeuclidean") / 2) + np.exp(logs[0]) * np.eye(n)
        )
        ones, z = np.linalg.solve(L, np.c_[np.ones(n), y]).T
        misfit = z @ z - (ones @ z) ** 2 / (ones @ ones)
        return n / 2 * (np.log(2 * np.pi * misfit / n) + 1) + np.log(L.diagonal()).sum()

    rng, bounds = np.random.default_rng(0), [(-16, 8)] + [(-7, 7)] * x.shape[1]
    points = np.c_[rng.uniform(-8, 1, starts), rng.uniform(-5, 1.5, (starts, x.shape[1]))]
    return -min(minimize(depth, point, bounds=bounds).fun for point in points)


@pytest.mark.parametrize("seed", [*range(12), 176, 210])  # those two peak at fine detail
def test_it_does_as_well_as_a_many_start_search(seed):
    x, y = generated_problem(seed)
    best = fit(GP(RBF(np.ones(x.shape[1]))), x, y)
    assert best.converged
    assert best.posterior.log_evidence > many_start_search(x, y) - 0.02


@pytest.mark.parametrize("seed", [17, 18, 89])
def test_it_finds_detail_that_no_subset_shows(seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(size=(310, 1))
    y = x[:, 0] * rng.normal(1, 0.2, 310)
    assert fit(GP(RBF()), x, y).posterior.log_evidence > many_start_search(x, y, 12) - 0.02


@pytest.mark.parametrize(
    ("n", "d", "method", "most"),
    [(150, 2, None, 110), (16_000, 1, StateSpace(), 20)],
)
def test_easy_data_reach_the_peak_in_few_evaluations(monkeypatch, n, d, method, most):
    rng = np.random.default_rng(n)
    x = rng.uniform(0, n / 10 if method else 10, (n, d))
    y = np.sin(x.sum(axis=1)) + rng.normal(0, 0.3, n)
    f = GP(Matern() if method else RBF())
    peak = fit(f, x, y, method=method, starts=0, progress=False).posterior.log_evidence
    ground, on_all = Problem.ground, []

    def counted(problem, point, rows):
        on_all.append(rows is None)
        return ground(problem, point, rows)

    monkeypatch.setattr(Problem, "ground", counted)
    assert fit(f, x, y, method=method, progress=False).posterior.log_evidence > peak - 1e-3
    assert sum(on_all) <= most


def test_it_finds_a_period_in_raw_units():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 4000, 90)
    y = np.exp(np.sin(2 * np.pi * x / 365)) + x / 2000 + rng.normal(0, 0.2, 90)
    best = fit(GP(Periodic() + Linear()), x, y)
    assert best.params["periodic.period"] == pytest.approx(365, rel=0.01)


def test_it_finds_a_day_in_readings_that_are_days_apart():
    dates, temperature = datasets.seattle()
    seen = np.flatnonzero(np.random.default_rng(0).random(len(dates)) < 1 / 70)
    best = fit(GP(RBF() + RBF() * Periodic()), seen, temperature[seen], starts=6, progress=False)
    assert best.params["periodic.period"] == pytest.approx(24, rel=1e-3)


def test_a_readers_kernel_fits_like_the_shipped_one():
    class Exponential(Kernel):
        reach: float = 1.0
        height: float = 1.0

        def evaluate(self, x, x2):
            return self.height**2 * np.exp(-np.abs(x - x2.T) / self.reach)

    year, flow = datasets.nile()
    own, shipped = (fit(GP(k), 365 * year, flow) for k in (Exponential(), Matern(nu=0.5)))
    assert own.posterior.log_evidence == pytest.approx(shipped.posterior.log_evidence, abs=1e-3)


@pytest.mark.parametrize("unit", [1e-9, 1, 86400])
def test_a_readers_kernel_fits_in_any_units(unit):
    class Gaussian(Kernel):
        gamma: float = 1.0
        variance: float = 1.0

        def evaluate(self, x, x2):
            return self.variance * np.exp(-self.gamma * (x - x2.T) ** 2)

    year, flow = datasets.nile()
    own, shipped = (fit(GP(k), unit * year, flow) for k in (Gaussian(), RBF()))
    assert own.posterior.log_evidence == pytest.approx(shipped.posterior.log_evidence, abs=1e-3)


@pytest.mark.parametrize("kernel", [Linear(), Linear() + Constant(), Linear() + RBF()], ids=repr)
@pytest.mark.parametrize("x", [pd.date_range("2024", periods=60), 2015 + np.arange(60) / 12])
def test_a_line_is_found_far_from_its_origin(kernel, x):
    y = 0.5 * np.arange(60) + np.random.default_rng(0).normal(size=60)
    expected = np.polyval(np.polyfit(np.arange(60), y, 1), [0, 59])
    post = fit(GP(kernel), x, y, progress=False).posterior
    assert_allclose(post(x[[0, -1]]).mean, expected, atol=1)
    assert post.log_evidence > -90


ORIGINS = {
    "dates": lambda i: np.datetime64("2024-01-01") + i.astype("m8[D]"),
    "hours": lambda i: np.datetime64("2024-01-01T00") + i.astype("m8[h]"),
    "years": lambda i: 2024 + i / 366,
    "seconds": lambda i: 1.7e9 + i,
}


@pytest.mark.parametrize("written", ORIGINS.values(), ids=ORIGINS)
@pytest.mark.parametrize("kernel", [Linear() + RBF(), Brownian(), Linear() * Linear()], ids=repr)
def test_the_origin_of_x_does_not_matter(kernel, written):
    i, later = np.arange(30), np.array([60])
    y = 10 + 0.5 * i + np.random.default_rng(0).normal(size=30)
    plain, moved = (
        prediction(i, y, later, kernel),
        prediction(written(i), y, written(later), kernel),
    )
    assert_allclose([moved.mean, moved.std], [plain.mean, plain.std], rtol=0.02)
    if isinstance(kernel.summands[-1], RBF):
        assert moved.mean[0] == pytest.approx(39.7, abs=0.5)


def test_with_a_fixed_mean_a_line_keeps_its_origin():
    x = 100 + DAYS
    assert fit(GP(Linear()), x, 2 * x, fixed="mean").posterior(0).mean == 0
    with pytest.raises(ValueError, match="give it an origin"):
        fit(GP(Linear()), 1.7e9 + DAYS, DAYS, fixed="mean")


def test_a_fitted_lines_band_holds_the_true_line():
    i, held = np.arange(30), 0
    for seed in range(100):
        y = 10 + 0.5 * i + np.random.default_rng(seed).normal(size=30)
        best = fit(GP(Linear()), ORIGINS["dates"](i), y)
        lower, upper = best.posterior(np.datetime64("2024-03-01")).interval()
        held += lower[0] < 40 < upper[0]
    assert 90 <= held <= 99


@pytest.mark.parametrize("method", [None, StateSpace(), Sparse(datasets.nile()[0])])
def test_the_doubt_about_the_mean_is_that_of_a_very_wide_prior_on_it(method):
    (year, flow), new = datasets.nile(), [1900.5, 1980, 2500]
    best = fit(GP(Matern() + Matern(nu=0.5)), year, flow, method=method, starts=2)
    wide = GP(best.gp.kernel + Constant(1e10), best.gp.mean)
    expected = wide.condition(year, flow, noise_var=best.noise_var)(new)
    assert_allclose(best.posterior(new).cov, expected.cov, rtol=1e-4)
    known = best.gp.condition(year, flow, noise_var=best.noise_var, method=method)
    assert best.posterior.log_evidence == known.log_evidence


def test_it_finds_the_finer_peak_of_the_carbon_dioxide():
    best = fit(GP(RBF()), *datasets.co2())
    assert best.posterior.log_evidence == pytest.approx(-710.606, abs=2e-3)
    assert best.params["lengthscale"] == pytest.approx(0.2948, abs=1e-3)


def test_columns_in_mixed_units_each_get_a_lengthscale():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(size=(60, 6)), columns=list("abcdef"))
    y = np.sin(5 * table.a) + table.b**2 + rng.normal(0, 0.1, 60)
    plain, mixed = (fit(GP(RBF()), x, y) for x in (table, table * 10.0 ** np.arange(-3, 9, 2)))
    assert mixed.posterior.log_evidence == pytest.approx(plain.posterior.log_evidence, abs=1e-2)
    assert "lengthscale[f]" in repr(mixed)
    assert np.ndim(fit(GP(RBF(1.0)), table, y).params["lengthscale"]) == 0


def test_among_aliases_the_longest_period_is_chosen():
    x = np.arange(60)
    y = np.random.default_rng(3).normal(size=12)[x % 12]
    y = y + 0.1 * np.random.default_rng(53).normal(size=60)
    assert fit(GP(Periodic(period=12)), x, y).params["period"] == pytest.approx(12, rel=0.01)


@pytest.mark.parametrize(("truth", "least"), [(np.square, 295), (np.log1p, 325)])
def test_data_without_noise_get_their_whole_evidence(truth, least):
    x = np.linspace(0, 10, 60)
    best = fit(GP(Matern(nu=2.5)), x, truth(x))
    assert best.converged and best.posterior.log_evidence > least


def test_exact_repeats_leave_the_curve_alone():
    middle = fit(GP(RBF()), [1, 2, 3] * 2, [1, 2, 4] * 2).posterior(2.5)
    assert middle.mean[0] == pytest.approx(3.08, abs=0.05)


def test_the_fitted_prior_remembers_its_columns_and_fits_its_kernel():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["a", "b"])
    kernel = Linear() + RBF()
    best = fit(GP(kernel), table, np.sin(2 * table.a))
    assert_allclose(best.gp.kernel(table[["b", "a"]]), best.gp.kernel(table))
    assert_allclose(kernel.with_params(best.gp.kernel.params)(table), best.gp.kernel(table))


def test_terms_keep_the_roles_that_the_user_gave_them():
    best = fit(GP(RBF(2, 7000) + RBF(25, 11_000)), *datasets.nile())
    assert [k.lengthscale for k in best.gp.kernel.parts] == pytest.approx([1.7, 24], rel=0.1)


def test_a_climb_that_meets_a_wall_has_not_converged():
    x = np.linspace(0, 10, 40)
    with pytest.warns(UserWarning, match="near zero"):
        best = fit(GP(RBF(0.3)), x, np.sin(x), noise_var=0, fixed="noise_var", starts=0)
    assert not best.converged


def test_inducing_points_in_other_units_are_refused():
    x = np.linspace(2000, 2010, 50)
    with pytest.raises(ValueError, match="units of x"):
        fit(GP(RBF()), x, np.sin(x), method=Sparse(np.linspace(0, 1, 9)))


def test_too_many_points_are_refused_before_any_work():
    x = np.arange(2e6)
    tracemalloc.start()
    with pytest.raises(ValueError, match="20,000"):
        fit(GP(Periodic()), x, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * x.nbytes


@pytest.mark.parametrize("declared", [False, True])
def test_renaming_a_parameter_does_not_change_the_fit(declared):
    class Named(Kernel):
        period: float = 1.0
        variance: float = 1.0

        def evaluate(self, x, x2):
            return self.variance * np.cos(2 * np.pi * (x - x2.T) / self.period)

    class Renamed(Kernel):
        wavelength: float = parameter(1.0, "period") if declared else 1.0
        amplitude: float = 1.0

        def evaluate(self, x, x2):
            return Named(self.wavelength, self.amplitude).evaluate(x, x2)

    for seed in range(3):
        rng = np.random.default_rng(seed)
        x = rng.uniform(0, 100, 80) if seed else np.linspace(0, 100, 80)
        y = np.sin(2 * np.pi * x / 3.7) + rng.normal(0, 0.2, 80)
        named, renamed = (fit(GP(k), x, y) for k in (Named(), Renamed()))
        assert renamed.params["wavelength"] == pytest.approx(3.7, abs=0.01)
        assert renamed.posterior.log_evidence == pytest.approx(
            named.posterior.log_evidence, abs=1e-3
        )


@pytest.mark.parametrize("start", [1900.0, 1950.0, None])
def test_a_step_is_found_in_the_nile(start):
    class Step(Kernel):
        where: float = start or parameter(0.0, "place")
        variance: float = 1.0

        def evaluate(self, x, x2):
            return self.variance * np.tanh(x - self.where) * np.tanh(x2 - self.where).T

    assert fit(GP(Step()), *datasets.nile()).params["where"] == pytest.approx(1898.3, abs=0.3)


def test_fields_are_fitted_held_or_refused_by_their_annotation():
    class Power(Stationary):
        power: float = 1.0
        terms: int = 2

        def correlation(self, r2):
            return (1 + r2 / self.terms) ** -self.power

    class Bare(RBF):
        sharpness = 2.0

    best, shipped = (fit(GP(k), *datasets.nile()) for k in (Power(), RationalQuadratic()))
    assert best.gp.kernel.terms == 2
    assert best.posterior.log_evidence == pytest.approx(shipped.posterior.log_evidence, abs=1e-2)
    with pytest.raises(TypeError, match=r"sharpness: float = 2\.0"):
        fit(GP(Bare()), *datasets.nile())


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_two_periods_and_no_alias(seed):
    rng = np.random.default_rng(seed)
    x, noise = rng.uniform(0, 60, 60), rng.normal(0, 0.1, 60)
    y = np.sin(2 * np.pi * x / 3.1) + 2 * np.sin(2 * np.pi * x / 17) + noise
    two = fit(GP(Periodic() + Periodic()), x, y, progress=False)
    assert sorted(k.period for k in two.gp.kernel.parts) == pytest.approx([3.1, 17], rel=0.02)
    months = np.arange(60)
    y = np.tile(rng.normal(size=12), 5) + 0.5 * months + noise
    seasonal = fit(GP(Periodic() + Linear()), months, y, progress=False)
    assert seasonal.params["periodic.period"] == pytest.approx(12, rel=0.01)


def test_a_sparse_fit_does_not_climb_round_off():
    x = np.random.default_rng(0).uniform(0, 100, 200)
    best = fit(GP(RBF()), x, np.sin(x / 3), method=Sparse(np.linspace(0, 100, 40)), progress=False)
    exact = best.gp.condition(x, np.sin(x / 3), noise_var=best.noise_var)
    assert best.posterior.log_evidence < exact.log_evidence + 1
    with pytest.raises(ValueError, match="larger noise_var"):
        fit(GP(RBF()), x, 1e4 * np.sin(x), noise_var=1e-6, fixed="noise_var", method=Sparse(x[::9]))


def test_what_is_fixed_stays():
    x, y, noise = DAYS, np.sin(DAYS), np.linspace(0.1, 0.2, 10)
    best = fit(GP(RBF(3) + Brownian(), np.cos), x, y, noise_var=noise, fixed=["rbf.lengthscale"])
    assert best.params["rbf.lengthscale"] == 3 and best.gp.mean is np.cos
    assert_allclose(best.noise_var, noise)
    exact = fit(GP(RBF()), x, y, noise_var=0, fixed="noise_var")
    assert exact.noise_var == 0
    assert exact.posterior(3.5).mean[0] == pytest.approx(np.sin(3.5), abs=1e-3)
    with pytest.raises(ValueError, match=r"choose from.*lengthscale"):
        fit(GP(RBF()), x, y, fixed=["length_scale"])
    with pytest.raises(TypeError, match="names alone"):
        fit(GP(RBF()), x, y, fixed={"lengthscale": 5})
    with pytest.raises(ValueError, match="pass its value"):
        fit(GP(RBF()), x, y, fixed=["noise_var"])
    with pytest.raises(ValueError, match="20,000"):
        fit(GP(RBF()), np.arange(1e5), np.arange(1e5))


def test_it_says_how_it_is_getting_on(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    with pytest.warns(UserWarning, match="not converged"):
        best = fit(GP(RBF()), *datasets.nile(), max_steps=1)
    assert not best.converged and "NOT converged" in repr(best)
    assert "best log evidence" in capsys.readouterr().err


@pytest.mark.parametrize("method", [StateSpace(), Sparse(datasets.nile()[0])])
def test_the_methods_for_large_data_find_the_same_peak(method):
    fast, exact = (fit(GP(Matern()), *datasets.nile(), method=m) for m in (method, None))
    assert fast.params == pytest.approx(exact.params, rel=1e-2)
    assert fast.posterior.method is method and fast.converged

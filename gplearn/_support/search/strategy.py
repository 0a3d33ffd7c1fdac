"""Which climbs to make: many on small data, and on large data many on subsets and few on all."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gplearn._support import linalg
from gplearn._support.arrays import Array, Indices
from gplearn._support.progress import Progress
from gplearn._support.search import periods
from gplearn._support.search.climb import Ground, Peak, climb
from gplearn._support.search.problem import Problem
from gplearn._support.search.starts import Starts
from gplearn.kernels import Matern

SUBSET = 120
LONG, PARTS = 16_000, 16  # from this many points, a climb is rehearsed on one of so many parts
ROUGH, FINE = 1e-3, 1e-6  # the gains in log evidence that are not worth another step
NEXT_DOOR = {"distance": -0.6, "period": np.log(2)}  # steps in the logarithm
ALIKE = 2.0  # a difference in log evidence too small to choose between periods


class Search:
    def __init__(self, problem: Problem, max_steps: int, progress: Progress) -> None:
        self.problem, self.space, self.max_steps = problem, problem.space, max_steps
        self.progress, self.best, self.x = progress, -np.inf, problem.data.x
        cyclic = {a.columns[0] for a in self.space.axes.values() if a.kind in ("period", None)}
        self.periods = {j: periods.strongest(self.x[:, j], problem.residual) for j in cyclic}
        self.simple = len(self.space.kernel.leaves) == 1 and not cyclic  # so it has few peaks
        self.starts = Starts(self.space, self.x, self.periods)
        # Beyond these multiples of the noise variance, round-off hides the noise.
        self.box = self.starts.box(self.x, most_signal=1e11 if problem.method else 3e14)
        self.idle = np.full(self.space.dim, np.inf)  # past this, a lengthscale makes no difference
        for axis in self.space.axes.values():
            if axis.kind == "distance":
                self.idle[axis.slot] = np.log(self.starts.within(axis, "distance", 1)) + 1

    def highest_peak(self, count: int | None) -> Peak:
        """`count` is the number of climbs from starts that the data suggest."""
        if count == 0:
            return self.sound(self.climb(self.problem.own_start, None, FINE))
        peaks = (
            self.explore(None, count) if len(self.x) <= self.problem.few else self.by_subsets(count)
        )
        best = self.next_door(peaks)
        best = self.climb(best.point, None, FINE, curvature=best.curvature)
        return self.sound(self.longest_alias(best))

    def sound(self, best: Peak) -> Peak:
        """Holds the amplitudes ever lower, until the approximation can be believed."""
        slots = [axis.slot for axis in self.space.axes.values() if axis.kind == "amplitude"]
        for _ in range(12 if slots and best.height > -np.inf else 0):
            if self.problem.is_sound(best.point):
                break
            for slot in slots:
                self.box[1][slot] = np.maximum(best.point[slot] - 1, self.box[0][slot])
            best = self.climb(best.point, None, FINE)
        return best

    def explore(self, rows: Indices | None, count: int | None) -> list[Peak]:
        """Climbs from the best of many candidates, no two of them alike, and from the user's."""
        n = len(self.x if rows is None else rows)
        starts = self.starts if rows is None else Starts(self.space, self.x[rows], self.periods)
        unknown = sum(axis.kind is None for axis in self.space.axes.values())
        narrow = (
            [*starts.narrow()]
            if count is None and rows is None and self.problem.effort == 1
            else []
        )
        # A subset's lower peaks may be the highest on all the data, so its search goes on.
        may_stop = count is None and rows is None and n >= 100 and self.simple
        if count is None:  # few data leave more peaks, and make each climb cheap
            effort = np.clip(200 / n, 1, 4) if rows is None else 0.6
            effort *= self.problem.effort
            count = (
                min(round(effort * np.clip(2 * self.space.dim - 4 + 4 * unknown, 4, 12)), 28) or 1
            )
        candidates = starts.spread(6 * count * (1 + 2 * bool(unknown)))
        ranked = self.ranked([Peak(-np.inf, point) for point in candidates], rows)
        # The leaders often share one slope, so half of the climbs start from further down.
        leaders = count // 2 + 1
        chosen = self.distinct(ranked[:leaders] + ranked[leaders::6] + ranked, 1.0, count)
        peaks: list[Peak] = []
        for point in [self.problem.own_start, *(peak.point for peak in chosen), *narrow]:
            peaks.append(self.climb(point, rows, ROUGH, peaks))
            if may_stop and self.arrivals(peaks) >= 3:
                break
        return in_order(peaks)

    def arrivals(self, peaks: list[Peak]) -> int:
        """How many of these climbs ended at the highest peak."""
        best = in_order(peaks)[0]
        units = self.space.units(best.point)
        return sum(
            peak.height > -np.inf and self.distance(peak, best, units) < 0.5 for peak in peaks
        )

    def by_subsets(self, count: int | None) -> list[Peak]:
        found = [Peak(-np.inf, self.problem.own_start)]
        with linalg.one_thread(SUBSET):
            for rows in self.subsets():
                found += self.distinct(self.explore(rows, count), 0.5, 3)
        starts = self.distinct(self.ranked(found, None), 1.0, 4)
        if self.simple and not self.problem.method:  # some detail shows only in all the data
            candidates = self.starts.spread(round(8 * self.problem.effort))
            starts += self.ranked([Peak(-np.inf, point) for point in candidates], None)[:1]
        peaks: list[Peak] = []
        for start in starts:
            if not peaks or self.may_beat(start, in_order(peaks)[0]):
                start = self.rehearsed(start)
                peaks.append(self.climb(start.point, None, ROUGH, peaks, start.curvature))
        return peaks or found[:1]

    def may_beat(self, start: Peak, best: Peak) -> bool:
        """Not if it is far lower, or near and on the same dome. In many dimensions, though, the
        side of one dome may lead to another."""
        if start.height < best.height - 20 - 0.1 * len(self.x):
            return False
        if self.space.dim > 5 or self.distance(start, best, self.space.units(best.point)) > 3:
            return True
        between = np.linspace(start.point, best.point, 5)[1:-1]
        heights = [start.height, *(self.ground(p, None).height for p in between), best.height]
        rises = np.diff(heights).tolist()
        return not rises[0] > rises[1] > rises[2] > rises[3] > 0

    def rehearsed(self, start: Peak) -> Peak:
        """On a long series, a climb on its first part learns the peak's place and shape."""
        sequential = getattr(self.problem.method, "sequential", False)
        if len(self.x) < LONG or not (self.simple and sequential):
            return start
        peak = self.climb(start.point, np.argsort(self.x[:, 0])[: len(self.x) // PARTS], ROUGH)
        if peak.curvature is None or self.ground(peak.point, None).height < start.height:
            return start
        return peak._replace(curvature=PARTS * peak.curvature)

    def subsets(self) -> Iterator[Indices]:
        """Rows from all over, from six clumps and from one, to show three scales of detail."""
        rng, n = np.random.default_rng(0), len(self.x)
        yield np.sort(rng.choice(n, SUBSET, replace=False))
        # Ranks, so that neither units nor outliers decide what is near.
        places = np.column_stack([np.unique(column, return_inverse=True)[1] for column in self.x.T])
        places = places / np.maximum(places.max(axis=0), 1)
        for clumps in (6, 1):
            centres = places[rng.choice(n, clumps, replace=False)]
            far = (linalg.sums_of_squares((places - centre).T) for centre in centres)
            yield np.unique([np.argpartition(d, SUBSET // clumps)[: SUBSET // clumps] for d in far])

    def next_door(self, peaks: list[Peak]) -> Peak:
        """A smooth kernel often has a higher peak at finer detail, and a period at its double."""
        best = in_order(peaks)[0]
        for axis in self.space.axes.values():
            while axis.kind in NEXT_DOOR and not isinstance(axis.leaf, Matern):
                start = best.point.copy()
                start[axis.slot] += NEXT_DOOR[axis.kind]
                finest = np.log(self.starts.within(axis, axis.kind, 0))
                if np.all(best.point[axis.slot] < finest):  # a plateau, where nothing is correlated
                    start[axis.slot] = finest + 1
                peaks.append(self.climb(start, None, ROUGH, peaks))
                if peaks[-1].height <= best.height + 0.01:
                    break
                best = peaks[-1]
        return best

    def longest_alias(self, best: Peak) -> Peak:
        """Among periods that a grid of inputs cannot tell apart, the longest."""
        for axis in self.space.axes.values():
            if axis.kind == "period" and not np.ndim(axis.given) and best.height > -np.inf:
                start = best.point.copy()
                if longer := periods.alias(
                    self.x[:, axis.columns], np.exp(start[axis.slot].item())
                ):
                    start[axis.slot] = np.log(longer)
                    other = self.climb(start, None, FINE)
                    if other.height > best.height - ALIKE:
                        best = other
        return best

    def ranked(self, starts: list[Peak], rows: Indices | None) -> list[Peak]:
        """By their heights on these rows. Each keeps any curvature that it has learnt."""
        scored = []
        for start in starts:
            height, point = self.ground(np.clip(start.point, *self.box), rows)[:2]
            if height > -np.inf:
                scored.append(Peak(height, point, curvature=start.curvature))
        return sorted(scored, key=lambda peak: -round(peak.height, 6))

    def distinct(self, peaks: list[Peak], apart: float, count: int) -> list[Peak]:
        kept: list[Peak] = []
        for peak in peaks:
            if len(kept) < count and peak.height > -np.inf:
                units = self.space.units(peak.point)
                if all(self.distance(peak, other, units) > apart for other in kept):
                    kept.append(peak)
        return kept

    def distance(self, one: Peak, other: Peak, units: Array) -> float:
        """About 1 if the two may lie under different peaks."""
        apart = (
            np.abs(np.minimum(one.point, self.idle) - np.minimum(other.point, self.idle)) / units
        )
        solved = {"mean", "noise_var"} if self.space.scalable else {"mean"}
        for name in self.space.axes.keys() & solved:
            apart[self.space.axes[name].slot] = 0
        return float(apart.max())

    def climb(
        self,
        start: Array,
        rows: Indices | None,
        tolerance: float,
        known: list[Peak] | None = None,
        curvature: Array | None = None,
    ) -> Peak:
        units = self.space.units(np.clip(start, *self.box))

        def nearing_a_known_peak(here: Peak) -> bool:
            higher = (peak for peak in known or () if peak.height >= here.height)
            return any(self.distance(here, peak, units) < 0.3 for peak in higher)

        ground, most = partial(self.ground, rows=rows), self.max_steps
        return climb(
            ground, start, self.box, units, tolerance, most, curvature, nearing_a_known_peak
        )

    def ground(self, point: Array, rows: Indices | None) -> Ground:
        try:
            ground = self.problem.ground(point, rows)
        except linalg.NumericalError:  # too near singular: a wall to back away from
            return Ground(-np.inf, point, point.copy)
        self.best = max(self.best, ground.height) if rows is None else self.best
        stage = f"best log evidence {self.best:.2f}" if rows is None else "searching on subsets"
        self.progress(f"fit: {stage}")
        return ground


def in_order(peaks: list[Peak]) -> list[Peak]:
    """Highest first. In a tie the earlier leads, so terms keep the roles the user gave them."""
    top = max(peak.height for peak in peaks) - 10 * ROUGH
    return sorted(peaks, key=lambda peak: -min(peak.height, top))

"""The matrix operations that the package needs: SciPy's where it is present, else NumPy's."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import numpy as np

from gplearn._support.arrays import Array, Indices

try:
    from scipy.linalg import blas, lapack

    HAVE_SCIPY = True
except ImportError:  # in the browser
    HAVE_SCIPY = False

EPS = float(np.finfo(np.float64).eps)
STRIP_ENTRIES = 32_000  # a strip and its temporaries stay in the processor's cache
MOST_FOR_LAPACK = 10_000  # with threads, some builds of OpenBLAS crash at 16,000

# Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it hands
# each matrix back to the system, and fetching the next can cost as much as the arithmetic.
np.empty(2_000_000 * HAVE_SCIPY)


class NumericalError(ValueError):
    """A refusal that depends on the hyperparameters' values, and that others might not meet."""


def strips(rows: int, columns: int, entries: int = STRIP_ENTRIES) -> Iterator[slice]:
    """Cuts range(rows) into slices that each cover about `entries` of a rows × columns matrix."""
    height = max(entries // max(columns, 1), 1)
    return (slice(start, min(start + height, rows)) for start in range(0, rows, height))


def triangle_strips(n: int) -> Iterator[tuple[slice, slice]]:
    """(rows, columns) of blocks that cover the upper triangle of an n × n matrix."""
    for rows in strips(n, n, min(STRIP_ENTRIES, n * max(n // 4, 50))):
        yield rows, slice(rows.start, n)


def one_thread(size: int) -> AbstractContextManager[Any]:
    """For many operations on matrices of this size. NumPy and SciPy each bring a pool of threads,
    and alternating between the two makes each wait for the other."""
    if not HAVE_SCIPY or size > 1500:
        return nullcontext()
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def sum_of_products(A: Array, B: Array) -> float:
    """Σᵢⱼ Aᵢⱼ Bᵢⱼ."""
    return blas.ddot(A.ravel(), B.ravel()) if HAVE_SCIPY and A.size else float(np.vdot(A, B))


def sums_of_squares(V: Array) -> Array:
    """The diagonal of VᵀV."""
    return np.einsum("ij,ij->j", V, V)


def lower_triangle(K: Callable[[slice, slice], Array], noise: Array) -> Array:
    """A column-major matrix whose lower triangle is that of K + diag(noise)."""
    C = np.empty((len(noise),) * 2)
    for rows, columns in triangle_strips(len(noise)):
        C[rows, columns] = K(rows, columns)
    C.reshape(-1)[:: len(noise) + 1] += noise
    return C.T


def mirror_lower(A: Array) -> Array:
    """Copies the lower triangle of A over the upper, in place."""
    for rows in strips(len(A), 1, 128):
        corner = A[rows, rows]
        corner[...] = np.where(_lower_mask(len(corner)), corner, corner.T)
        A[rows, rows.stop :] = A[rows.stop :, rows].T
    return A


@cache
def _lower_mask(size: int) -> Any:
    return np.tri(size, dtype=bool)


def cholesky_in_place(A: Array) -> bool:
    """Replaces a column-major A by its factor, from its lower triangle; False if there is none."""
    if len(A) > MOST_FOR_LAPACK:
        one, two = _halves(A)
        if not _factorise_block(A[one, one]):
            return False
        A[one, two], A[two, one] = 0, (V := solve_lower(A[one, one], A[two, one].T)).T
        A[two, two] -= V.T @ V
        return _factorise_block(A[two, two])
    if HAVE_SCIPY and A.size:
        return lapack.dpotrf(A, lower=True, overwrite_a=True)[1] == 0
    try:
        A[...] = np.linalg.cholesky(A)
    except np.linalg.LinAlgError:
        return False
    return True


def _factorise_block(block: Array) -> bool:
    worked = cholesky_in_place(factor := block.copy(order="F"))
    block[...] = factor
    return worked


def lapack_pivoted_cholesky(C: Array, tolerance: float) -> tuple[Array, Indices]:
    """What `greedy_cholesky` does, compiled."""
    factor, order, rank, _ = lapack.dpstrf(C, tol=tolerance, lower=True)
    R = np.empty((len(C), rank))
    R[order - 1] = np.tril(factor[:, :rank])
    return R, (order[:rank] - 1).astype(np.intp)


def solve_lower(L: Array, B: Array) -> Array:
    """Solves LX = B by forward substitution."""
    if HAVE_SCIPY and B.size:
        return _substitute(L, B, transposed=False)
    return solve_upper(L[::-1, ::-1], B[::-1])[::-1]


def solve_upper(U: Array, B: Array) -> Array:
    """Solves UX = B by back substitution."""
    if HAVE_SCIPY and B.size:
        return _substitute(U.T, B, transposed=True)
    X = np.empty(B.shape)
    for i in reversed([*strips(len(U), 1, 24)]):  # NumPy swaps no rows of an upper triangle
        X[i] = np.linalg.solve(U[i, i], B[i] - U[i, i.stop :] @ X[i.stop :])
    return X


def _substitute(L: Array, B: Array, transposed: bool) -> Array:
    if B.size == len(B):
        return blas.dtrsv(L, B.ravel(), lower=True, trans=transposed).reshape(B.shape)
    return blas.dtrsm(1.0, L, B.T, side=True, lower=True, trans_a=not transposed).T


def invert_lower(L: Array) -> Array:
    """L⁻¹. By halves nearly all the work is in products, which are faster than substitution."""
    if HAVE_SCIPY and 0 < len(L) <= MOST_FOR_LAPACK:
        return lapack.dtrtri(L, lower=True)[0]
    if len(L) <= 56:
        return solve_lower(L, np.eye(len(L)))
    one, two = _halves(L)
    inverse = np.zeros(L.shape, order="F")
    inverse[one, one] = top = invert_lower(L[one, one])
    inverse[two, two] = bottom = invert_lower(L[two, two])
    inverse[two, one] = -bottom @ L[two, one] @ top
    return inverse


def invert_factored(L: Array) -> Array:
    """(LLᵀ)⁻¹."""
    if HAVE_SCIPY and 0 < len(L) <= MOST_FOR_LAPACK:
        return mirror_lower(lapack.dpotri(L, lower=True)[0]).T
    M = invert_lower(L)
    for i in strips(len(L), 1, max(len(L) // 8, 64)):  # MᵀM, leaving out the zeros of M
        M[i, : i.stop] = M[i.start :, i].T @ M[i.start :, : i.stop]
    return mirror_lower(M).T


def _halves(A: Array) -> tuple[slice, slice]:
    return slice(len(A) // 2), slice(len(A) // 2, None)

"""`fit` with the default BLAS threads while another process holds a core, beside one thread."""

import os
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.timing import Row

SCRIPT = """
import timeit
from gplearn import GP, datasets, fit
from gplearn.kernels import Matern
place, rain = datasets.precipitation()
job = lambda: fit(GP(Matern()), place[::{step}], rain[::{step}], progress=False)
print(1000 * sorted(timeit.repeat(job, number=1, repeat=5))[2])
"""


def rows() -> Iterator[Row]:
    default = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            for step in (12, 3):
                command = [sys.executable, "-c", SCRIPT.format(step=step)]
                ours, single = (
                    float(subprocess.check_output(command, env=environment))
                    for environment in (default, default | {"OPENBLAS_NUM_THREADS": "1"})
                )
                work = f"Fit with default threads and a core busy; n {2400 // step}"
                yield Row(work, ours, "itself on one thread", single)
        finally:
            busy.kill()

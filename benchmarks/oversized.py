"""How soon, and in how much memory, `referee import` refuses three small files that unpack to a great deal.

python -m benchmarks.oversized
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support import oversized
from tests.support.servers import CHECKOUT, REFEREE

MOST_SECONDS, MOST_MB = 2, 200
FILES = {
    "one-row-of-24-million-cells.xlsx": oversized.one_long_row,
    "ten-14000x200-csvs.zip": oversized.zip_of_csvs,
    "5.5-million-texts.xlsx": oversized.many_texts,
}


def refuse(file, data):
    """What it said, the seconds by the clock and on the processor, and its peak in MB."""
    began = time.perf_counter()
    command = [*REFEREE, "import", file, "--data", data]
    with subprocess.Popen(command, cwd=CHECKOUT, stderr=subprocess.PIPE, text=True) as process:
        said = process.stderr.read().strip()
        _, _, used = os.wait4(process.pid, 0)
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return said, time.perf_counter() - began, used.ru_utime + used.ru_stime, peak


def main():
    missed = False
    # The files are made elsewhere, since a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as maker:
        data = Path(scratch, "data")
        subprocess.run([*REFEREE, "standings", "--data", data], cwd=CHECKOUT, check=True, capture_output=True)
        for name, make in FILES.items():
            (file := Path(scratch, name)).write_bytes(maker.submit(make).result())
            said, seconds, busy, peak = refuse(file, data)
            size = file.stat().st_size >> 10
            print(f"{name}, {size} kB: {seconds:.2f} s ({busy:.2f} s of CPU), {peak:.0f} MB")
            print(f"  {said}")
            missed |= not said.startswith("Error") or seconds > MOST_SECONDS or peak > MOST_MB
    sys.exit(f"Not all were refused within {MOST_SECONDS} s and {MOST_MB} MB." if missed else 0)


if __name__ == "__main__":
    main()

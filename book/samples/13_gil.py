import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


def seconds(work: Callable[[int], object], threads: int) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, range(2)))
    return time.perf_counter() - start


jobs: dict[str, Callable[[int], object]] = {
    "compute": lambda _: sum(n * n for n in range(3_000_000)),
    "sleep": lambda _: time.sleep(0.2),
}
print(f"switch interval: {sys.getswitchinterval()} s")
for name, job in jobs.items():
    one, two = seconds(job, 1), seconds(job, 2)
    print(f"{name} twice: one thread {one:.2f} s, two threads {two:.2f} s")

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

barrier = Barrier(3, action=lambda: print("three jobs are waiting at once"))

with ThreadPoolExecutor(max_workers=3) as pool:
    for _ in range(3):
        pool.submit(barrier.wait)
print("the pool has closed")

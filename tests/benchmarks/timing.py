"""Timing a job. Both environments use this."""

import statistics
import time


def timed(job, seconds=1.5):
    """The job's answer and its median time, over as many runs as fit in about `seconds`.

    The first run warms up, and counts only if it is itself that long.
    """
    times = []
    while sum(times) < seconds or (len(times) < 4 and times[0] < seconds):
        began = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - began)
    return answer, statistics.median(times[1:] or times)


def shown(seconds):
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"

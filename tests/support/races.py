"""Real processes that start together."""

import multiprocessing

FORK = multiprocessing.get_context("fork")
PATIENCE = 120


def race(count, racer):
    """What `racer(number, wait_for_all)` returned in each of `count` processes."""
    barrier, results = FORK.Barrier(count, timeout=PATIENCE), FORK.Queue()

    def run(number):
        try:
            results.put(racer(number, barrier.wait))
        except Exception as error:
            results.put(error)
            barrier.abort()

    processes = [FORK.Process(target=run, args=(n,), daemon=True) for n in range(count)]
    for process in processes:
        process.start()
    answers = [results.get(timeout=PATIENCE) for _ in processes]
    for process in processes:
        process.join()
    assert [each for each in answers if isinstance(each, Exception)] == []
    return answers

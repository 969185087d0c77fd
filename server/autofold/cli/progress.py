"""Shows a long job's progress on a terminal."""

import threading

from tqdm import tqdm

from autofold.system.steps import Result, Steps, finish

# Its own lock is one for processes, which starts a helper process that imports from the working folder.
tqdm.set_lock(threading.RLock())


def with_progress(title: str, job: Steps[Result]) -> Result:
    """Runs a job that yields (files done, files in all)."""
    with tqdm(desc=title, unit="file", leave=False, disable=None, delay=0.3) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return finish(job, report)

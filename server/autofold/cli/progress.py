"""Shows a long job's progress on a terminal."""

from tqdm import tqdm

from autofold.system.steps import Result, Steps


def with_progress(title: str, job: Steps[Result]) -> Result:
    """Runs a job that yields (files done, files in all)."""
    with tqdm(desc=title, unit="file", leave=False, disable=None, delay=0.3) as bar:
        while True:
            try:
                done, bar.total = next(job)
            except StopIteration as finished:
                result: Result = finished.value
                return result
            bar.update(done - bar.n)

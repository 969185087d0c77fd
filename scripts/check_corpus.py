"""Folds every Java file under some folders, and checks each against all of Autofold's promises."""

import sys
import traceback
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from autofold.analysis import Analysis, language_id_of
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.system.sources import read_source
from autofold.system.workers import map_on_all_cores
from promises import check_plans, check_regions


def main(folders: list[str]) -> int:
    paths = sorted(path for folder in folders for path in Path(folder).rglob("*.java") if path.is_file())
    results = list(tqdm(map_on_all_cores(check, paths), total=len(paths), unit="file", disable=None))
    failures = [result for result in results if isinstance(result, str)]
    long = [result[1:] for result in results if not isinstance(result, str) and result[0] >= 100]
    print(*failures, sep="\n")
    print(f"{len(paths):,} files, {len(failures)} failed.")
    print(f"At ratio 50, the {len(long):,} files of 100 lines or more show {mean(row[0] for row in long):.1%}.")
    with_choice = [shown for shown, outline in long if outline <= 0.5]
    print(f"The {len(with_choice):,} of them whose outline fits that budget show {mean(with_choice):.1%}.")
    return int(bool(failures))


def check(path: Path) -> tuple[int, float, float] | str:
    """The file's lines, and the shares of them that ratio 50 and the outline show; or what went wrong."""
    try:
        reading = Analysis(read_source(path), language_id_of(path.name))
        lines = reading.source.line_count
        check_regions(reading.regions, lines)
        check_plans(reading)
        plan = reading.plan(DEFAULT_RATIO)
        for region in plan.collapsed:
            assert "\n" not in reading.caption(region)
    except Exception:
        return f"{path}\n{traceback.format_exc()}"
    return (
        lines,
        plan.visible / max(lines, 1),
        1 - reading.regions.own_lines[~reading.regions.outline].sum() / max(lines, 1),
    )


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))

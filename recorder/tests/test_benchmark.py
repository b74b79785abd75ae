import sys
from pathlib import Path

import pytest

from opcompat_recorder.benchmark.processes import Job, race, run
from opcompat_recorder.benchmark.tables import Table, at_least, at_most


def test_a_table_counts_and_marks_its_misses() -> None:
    table = Table("Title", ["Speed", "Memory"])
    table.add(at_least(17.94, 18), at_most(100, 100, "MiB"))

    assert table.misses() == 1
    assert str(table).endswith("|---|---|\n| 17.9 times faster (target 18: **missed**) | 100 MiB (target 100: met) |\n")


def test_a_figure_without_a_target_is_no_miss() -> None:
    table = Table("Title", ["Speed"])
    table.add(at_least(17.94, 18).only_if(False))

    assert table.misses() == 0
    assert str(table).endswith("| 17.9 times faster |\n")


def test_a_check_that_should_fail_and_passes_is_no_measurement() -> None:
    with pytest.raises(ChildProcessError):
        run(Job(["true"], exit_code=1))


def test_jobs_take_turns_and_a_slow_one_drops_out(tmp_path: Path) -> None:
    def job(word: str, most_runs: int | None) -> Job:
        return Job(["sh", "-c", f"printf {word} >> order"], folder=tmp_path, most_runs=most_runs)

    race({"a": job("a", None), "b": job("b", 2)}, 3)

    assert (tmp_path / "order").read_text() == "ababa"


def test_a_failed_process_is_no_measurement() -> None:
    with pytest.raises(ChildProcessError, match="its last words"):
        run(Job([sys.executable, "-c", "raise SystemExit('its last' + ' words')"]))

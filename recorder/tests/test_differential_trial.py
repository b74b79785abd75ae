import faulthandler
import os
import signal
from pathlib import Path

import pytest

import opcompat_recorder
from opcompat_recorder.differential.trial import NoAnswerError, attempt


def die_of(number):
    faulthandler.disable()
    os.write(2, b"check failed: dim order\n")
    os.kill(os.getpid(), number)


def in_stage(code, **options):
    def steps(trial):
        with trial.stage("lower"):
            pass
        trial.note(verdict="fallsBack", parts=2)
        with trial.stage("run", **options):
            code()

    return steps


def raising(error):
    def code():
        raise RuntimeError("a wrapper") from error

    return code


def test_a_program_that_passes_every_stage_keeps_what_was_noted():
    assert attempt(in_stage(lambda: None)) == {"verdict": "fallsBack", "parts": 2}


def test_a_failed_stage_blocks_with_the_root_cause():
    answer = attempt(in_stage(raising(KeyError("no kernel"))))
    assert answer == {"verdict": "blocked", "stage": "run", "error": "KeyError: 'no kernel'"}


def test_a_stage_that_is_not_the_backends_leaves_the_verdict_unknown():
    assert attempt(in_stage(raising(ValueError()), on_failure="unknown"))["verdict"] == "unknown"


def test_a_runtime_that_aborts_blocks_with_its_last_words():
    answer = attempt(in_stage(lambda: die_of(signal.SIGABRT)))
    assert answer == {"verdict": "blocked", "stage": "run", "error": "died of SIGABRT: check failed: dim order"}


def test_running_out_of_time_is_no_verdict():
    assert attempt(in_stage(lambda: die_of(signal.SIGALRM)))["verdict"] == "unknown"


@pytest.mark.parametrize("code", [lambda: 1 / 0, lambda: die_of(signal.SIGABRT)])
def test_a_failure_of_our_code_after_a_stage_is_no_answer(code):
    def steps(trial):
        in_stage(lambda: None)(trial)
        code()

    with pytest.raises(NoAnswerError, match=r"ZeroDivisionError|dim order"):
        attempt(steps)


@pytest.mark.parametrize(
    "code", [raising(MemoryError()), raising(ModuleNotFoundError()), raising(OSError()), lambda: die_of(signal.SIGKILL)]
)
def test_a_failure_of_the_machine_in_a_stage_is_no_answer(code):
    with pytest.raises(NoAnswerError):
        attempt(in_stage(code))


def test_an_error_in_a_stage_is_no_answer_if_an_adapter_of_ours_raised_it():
    def raised_in(file):
        code = compile("1 / 0", str(Path(opcompat_recorder.__file__).parent / file), "eval")
        return in_stage(lambda: eval(code))

    assert attempt(raised_in("differential/judges.py"))["verdict"] == "blocked"
    with pytest.raises(NoAnswerError, match="ZeroDivisionError"):
        attempt(raised_in("backends/adapter.py"))

import pytest

from opcompat_recorder.calls import Call
from opcompat_recorder.observing import errors, journal
from opcompat_recorder.observing.journal import Journal
from opcompat_recorder.observing.observation import Observation


def test_answers_hold_for_one_version_and_one_state_of_the_code(tmp_path):
    source = tmp_path / "asking.py"

    def folder(code, version="1.0"):
        source.write_text(code)
        return journal.folder_for(tmp_path, {"backend": version}, [source])

    assert folder("size = 1") == folder("size   = 1  # as before")
    assert len({folder("size = 1"), folder("size = 2"), folder("size = 1", version="1.1")}) == 3


def test_a_killed_run_keeps_its_whole_records(tmp_path):
    file = tmp_path / "answers.journal"
    Journal(file).add({"first": Observation(Call("f", {}))})
    Journal(file).add({"second": None})
    file.write_bytes(file.read_bytes()[:-3])

    Journal(file).add({"third": None})

    assert list(Journal(file).answers) == ["first", "third"]


def raised(code):
    with pytest.raises(Exception) as caught:
        code()
    return caught.value


def test_an_error_of_the_backend_is_recorded_without_its_particulars():
    def backend():
        raise ValueError("xs_12 at 0x7f3a is wrong\nand more")

    assert errors.of_the_backend(raised(backend)) == "ValueError: _ at is wrong"


def test_an_error_of_the_recorder_or_the_machine_is_not():
    def full_disk():
        raise OSError("no space left")

    for code in (full_disk, lambda: journal.folder_for(None, None, [])):
        with pytest.raises(errors.RecorderError):
            errors.of_the_backend(raised(code))

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def launcher_cache(tmp_path_factory):
    """Keeps the launcher's class archive out of the developer's home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPCOMPAT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def without_java(tmp_path, monkeypatch):
    """Unsets JAVA_HOME, and sets the PATH to a folder with every program but Java's and Maven. Returns that folder."""
    folder = tmp_path / "path"
    folder.mkdir()
    programs = {entry.name: entry.path for each in ("/bin", "/usr/bin") for entry in os.scandir(each)}
    for name, path in programs.items():
        if not name.startswith(("java", "mvn")):
            (folder / name).symlink_to(path)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    return folder

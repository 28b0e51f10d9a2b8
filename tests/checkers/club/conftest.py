import platformdirs
import pytest


@pytest.fixture(autouse=True)
def state(state_folder, tmp_path, monkeypatch):
    """The store's folder, which is the test's own on every system."""
    for name in ("WIN_PD_OVERRIDE_LOCAL_APPDATA", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "state"))
    folder = platformdirs.user_state_path("papplet-classroom", appauthor=False)
    assert folder.is_relative_to(tmp_path)
    return folder

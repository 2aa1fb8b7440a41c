"""Installing OCR, and what it leaves on a machine that holds students' work."""

import os
import subprocess
import sys

import pytest

from coursepack.cli import main
from coursepack.uploads import ocr
from tests.marking.conftest import picture_of

READ = """
import sys
from coursepack.uploads.ocr import read_picture
print(*read_picture("a.png", sys.stdin.buffer.read()).lines)
"""


@pytest.mark.slow
@pytest.mark.skipif(not ocr.ocr_version(), reason="`coursepack ocr` has not been run")
def test_ocr_leaves_only_the_words_that_it_read_and_no_telemetry(tmp_path):
    # A bare environment, so that nothing but the product itself can turn the telemetry off.
    home = dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path)) | {"PATH": os.defpath}
    picture = picture_of(["Brawler", "Seeker"])
    command = [sys.executable, "-c", READ]
    printed = subprocess.check_output(command, input=picture, env=home, cwd=tmp_path)
    assert b"Brawler" in printed
    assert [path.parent.name for path in tmp_path.rglob("*") if path.is_file()] == ["words"]


def test_telemetry_is_off_before_the_engine_is_imported(monkeypatch):
    class Finder:
        def find_spec(self, name, *_):
            if name in ("rapidocr", "onnxruntime"):
                raise ImportError(f"disabled: {os.environ['ORT_DISABLE_TELEMETRY']}")

    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    monkeypatch.setattr(sys, "meta_path", [Finder(), *sys.meta_path])
    with pytest.raises(ImportError, match="disabled: 1"):
        ocr._engine()


@pytest.fixture
def pip(monkeypatch):
    """The commands that are run, on a machine that has wheels. Each fails with `pip.status`."""

    def run(command):
        run.commands.append(command)
        return subprocess.CompletedProcess(command, run.status)

    run.commands, run.status = [], 0
    monkeypatch.setattr("coursepack.commands.ocr.subprocess.run", run)
    monkeypatch.setattr("coursepack.commands.ocr.platform.machine", lambda: "x86_64")
    monkeypatch.setattr("coursepack.commands.ocr.NO_WHEEL_FROM", (4, 0))
    return run


@pytest.mark.parametrize(("pips", "ours"), [(0, 0), (1, 2)])
def test_ocr_is_installed_beside_coursepack_from_any_folder(pip, tmp_path, monkeypatch, pips, ours):
    monkeypatch.chdir(tmp_path)
    pip.status = pips
    assert main(["ocr"]) == ours
    [(python, *_, pins)] = pip.commands
    assert python == sys.executable
    assert "onnxruntime==" in (tmp_path / pins).read_text()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [("sys.platform", "darwin", "Intel Macs"), ("NO_WHEEL_FROM", (3, 11), "for Python 3.")],
)
def test_a_machine_with_no_wheel_is_told_why(pip, monkeypatch, capsys, name, value, cause):
    monkeypatch.setattr(f"coursepack.commands.ocr.{name}", value)
    assert main(["ocr"]) == 2
    assert cause in capsys.readouterr().err
    assert pip.commands == []

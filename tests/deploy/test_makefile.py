"""`make` with a Python that is too old."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_an_old_python_is_named_and_leaves_no_environment_behind(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 13)")
    made = subprocess.run(
        ["make", "-C", ROOT, "demo", f"PYTHON={sys.executable}", f"VENV={tmp_path / 'venv'}"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert made.returncode != 0
    assert "needs Python 3.11 or later" in made.stderr
    assert "is 3.10." in made.stderr
    assert not (tmp_path / "venv").exists()

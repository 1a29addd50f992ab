"""The files in deploy/ agree with the program. No container or unit is started."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.settings import Settings, load_settings, variable_of
from tests.hosting import charsmith, populate

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
VARIABLES = {variable_of(field) for field in Settings.model_fields}


def setting(unit, key):
    return re.search(rf"^{key}=(.*)", (DEPLOY / unit).read_text(), re.M)[1]


def test_the_example_and_the_manual_list_every_setting(tmp_path):
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"^#?(\w+)=", example, re.M)) == VARIABLES
    assert set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/hosting.md").read_text(), re.M)) == VARIABLES

    defaults = load_settings()
    (tmp_path / ".env").write_text(example)
    assert load_settings() == defaults
    (tmp_path / ".env").write_text(re.sub(r"^#(?=\w+=)", "", example, flags=re.M))
    assert load_settings().own_shards == [0, 1]


async def test_the_timers_command_backs_up_where_its_unit_may_write(monkeypatch, tmp_path):
    folder = setting("charsmith-backup.service", "ReadWritePaths")
    _, *arguments = shlex.split(setting("charsmith-backup.service", "ExecStart").replace(folder, "copies"))
    assert "copies" in arguments
    assert f"CHARSMITH_BACKUP_FOLDER={folder}" in (DEPLOY / "install.sh").read_text()
    for key in ("User", "WorkingDirectory", "StateDirectory"):
        assert setting("charsmith-backup.service", key) == setting("charsmith.service", key)

    monkeypatch.setenv("DATABASE_URL", "sqlite:///charsmith.db")
    await populate("sqlite:///charsmith.db")
    assert (await charsmith(*arguments)).exit_code == 0
    assert len(list(tmp_path.glob("copies/*.db"))) == 1


def test_the_backup_unit_and_the_image_can_dump_postgresql():
    families = "RestrictAddressFamilies"
    assert setting("charsmith-backup.service", families) == setting("charsmith.service", families)
    assert "PrivateNetwork" not in (DEPLOY / "charsmith-backup.service").read_text()
    assert "postgresql-client" in (DEPLOY / "Dockerfile").read_text()


def test_a_stop_leaves_the_child_processes_to_the_bot():
    assert setting("charsmith.service", "KillMode") == "mixed"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    units = [*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")]
    for unit in units:
        (tmp_path / unit.name).write_text(
            unit.read_text().replace("/opt/charsmith/bin/charsmith", sys.executable)
        )
    command = ["systemd-analyze", "verify", *(tmp_path / unit.name for unit in units)]
    verdict = subprocess.run(command, capture_output=True, text=True)
    assert verdict.returncode == 0
    assert "charsmith" not in verdict.stderr


def test_the_image_is_given_what_the_build_reads_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    allowed = {rule[1:] for rule in rules if rule.startswith("!")}
    assert allowed == {
        *packages,
        project["project"]["readme"],
        "pyproject.toml",
        "constraints.txt",
        "LICENSE",
    }


def test_everything_that_a_host_installs_is_pinned():
    def needed_by(requirement):
        name = canonicalize_name(requirement.name)
        return {name}.union(*map(needed_by, wanted(requires(name) or [], requirement.extras)))

    def wanted(lines, extras):
        for each in map(Requirement, lines):
            if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in {"", *extras}):
                yield each

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    direct = wanted([*project["dependencies"], *extras["postgres"], *extras["demo"]], [])
    pins = re.findall(r"^(\S+)==", (ROOT / "constraints.txt").read_text(), re.M)
    assert set().union(*map(needed_by, direct)) <= set(map(canonicalize_name, pins))

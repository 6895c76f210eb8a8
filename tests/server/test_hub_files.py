"""The hub's documented steps publish no secret, and hide no setting."""

import os
import subprocess

import pytest

from gpdpp_explore.server import hub
from tests.browser.servers import ROOT


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is no clone.")
@pytest.mark.parametrize(
    "name", ["your-login.yaml", "hub/your-login.yaml", "jupyterhub_cookie_secret", "jupyterhub.sqlite"]
)
def test_git_ignores_a_secret(name):
    assert subprocess.run(["git", "check-ignore", "--quiet", name], cwd=ROOT).returncode == 0


def test_the_image_copies_only_what_the_package_needs():
    lines = (ROOT / "hub/Dockerfile").read_text("utf-8").splitlines()
    copied = {name for line in lines if line.startswith("COPY") for name in line.split()[1:-1]}
    first, *rules = (line for line in (ROOT / ".dockerignore").read_text("utf-8").splitlines() if line[0] != "#")
    assert first == "*"
    assert copied == {rule[1:] for rule in rules if rule[0] == "!"}
    assert copied == {"pyproject.toml", "README.md", "gpdpp_explore", "notebooks"}


def test_a_students_server_still_reads_the_administrators_configuration(monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    hub.run_single_user(tmp_path, "course", [])
    assert any("PatientKernelManager" in option for option in commands[0])
    assert not any(option.startswith("--config") for option in commands[0])

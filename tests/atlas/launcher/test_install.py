"""Atlas installed as a package, far from the checkout, and run by an ordinary user."""

import csv
import os
import pwd
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import httpx2
import pytest

from atlas.launcher import SOURCE_ROOT, programs
from tests.support.stack import Stack, outside_environment

UV = (Path(sys.executable).with_name("uv"), "--system-certs")
PACKAGES = ("atlas/", "artifacts/", "capabilities/", "runs/")


def run(*args, cwd):
    done = subprocess.run(args, cwd=cwd, env=outside_environment(), umask=0o022, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def source_files() -> list[str]:
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=SOURCE_ROOT)
    return [name for name in listed.split("\0") if (SOURCE_ROOT / name).is_file()]


@pytest.fixture(scope="module")
def outside():
    """A folder that every account can reach, holding a repository of the present sources."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        for file in source_files():
            (folder / "repository" / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE_ROOT / file, folder / "repository" / file)
        git = (
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        )
        for args in (("init",), ("add", "."), ("commit", "--no-verify", "--message=Sources")):
            run(*git, *args, cwd=folder / "repository")
        yield folder


@pytest.fixture(scope="module")
def installed(outside):
    """The folder of an environment into which it was installed from git, which builds the wheel."""
    folder, python = outside / "environment", Path(sys.executable)
    if os.geteuid() == 0:  # Root's own Python may lie in root's home, where nobody else can run it.
        python = programs.install("python", ["python {}.{}.*".format(*sys.version_info)]) / "python"
    run(*UV, "venv", f"--python={python}", folder, cwd=outside)
    pinned, source = f"--constraints={SOURCE_ROOT / 'requirements.txt'}", f"git+{(outside / 'repository').as_uri()}"
    run(*UV, "pip", "install", f"--python={folder}", pinned, source, cwd=folder)
    return folder


def test_the_sdist_holds_all_that_the_repository_does(outside):
    run(*UV, "build", "--sdist", "repository", "--out-dir=dist", cwd=outside)
    with tarfile.open(next((outside / "dist").glob("*.tar.gz"))) as sdist:
        assert set(source_files()) <= {name.partition("/")[2] for name in sdist.getnames()}


def test_the_package_holds_every_source_file_and_the_bundle_but_no_ui_source(installed):
    [record] = installed.glob("lib/*/site-packages/atlas-*.dist-info/RECORD")
    packed = {row[0] for row in csv.reader(record.read_text().splitlines())}
    ours = {name for name in source_files() if name.startswith(PACKAGES)}
    assert ours - packed == {name for name in ours if name.startswith("atlas/web/ui/")}
    assert "atlas/web/static/web/index.html" in packed


def test_an_ordinary_user_runs_the_installed_package(installed, outside):
    folder, account, env = outside / "user", {}, {}
    folder.mkdir()
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        env = {"HOME": str(folder), "XDG_CACHE_HOME": "", "ATLAS_CACHE": "", "TMPDIR": "/tmp"}
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    env["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")  # Or each process would compile what it imports.
    with Stack(folder / "home", env, atlas=installed / "bin/atlas", first_start=True, cwd=folder, **account) as stack:
        assert 0 not in {process.uids().real for process in stack.processes()}
        page = httpx2.get(stack.url).raise_for_status()
        script = re.search(r'src="(/static/web/[^"]+\.js)"', page.text)[1]
        assert httpx2.get(stack.url + script).status_code == 200
        assert httpx2.get(f"{stack.url}/admin/login/").status_code == 200

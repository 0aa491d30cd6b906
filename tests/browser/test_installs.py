"""Installing into a clean environment. It downloads the dependencies."""

import os
import subprocess
import sys

import pytest

from tests.browser.first_game import play_first_game
from tests.servers import ROOT, program, serving

pytestmark = pytest.mark.slow


def run(*words):
    subprocess.run(list(map(str, words)), check=True)


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def git_url(_folder):
    """What is committed, and not what is only in the folder."""
    program("git", "git")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_scorekeeper_plays_a_game_and_keeps_it_in_the_users_data_folder(source, tmp_path, new_page):
    programs, home = tmp_path / "venv/bin", tmp_path / "home"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", source(tmp_path))
    home.mkdir()
    with serving(scorekeeper=[programs / "scorekeeper"], cwd=home, env={"HOME": home, "PATH": os.defpath}) as server:
        play_first_game(new_page(), server.url)
    (database,) = home.rglob("scorekeeper.sqlite")
    assert database.parent.name == "scorekeeper"

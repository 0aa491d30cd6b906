import os
import re

from tests.servers import command


def test_whoever_runs_the_server_can_recover_a_link(data, home, neighbours, stranger):
    home.start()
    ours, theirs = command("families", "--data", data).stdout.split("\n\n")
    assert ours.startswith("Lake house\n")
    assert "Ann, Bob, Cy and Dee" in ours
    assert re.search(r"last played +never", theirs)

    stranger.send(re.search(r"link +(.+)", ours)[1])
    stranger.send("/join", {"secret": re.search(r"card +(.+)", theirs)[1]})

    for family in (home.family, neighbours.family):
        assert stranger.get(f"/families/{family.key}/link").status_code == 200


def test_a_name_that_the_output_has_no_letter_for_is_escaped(data, home):
    home.start(names=["Łucja", "Zoe"])
    run = command("families", "--data", data, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert r"\u0141ucja" in run.stdout

from io import BytesIO

from tests.cast import text_of
from tests.web.rules.sitting import keep, kept, rules_url


def load(home, data):
    return home.phone.send(rules_url(home), {"file": (BytesIO(data), "rules.json")}, follow_redirects=True)


def test_a_downloaded_file_gives_another_family_the_same_game(home, neighbours):
    house = keep(home, name='Zoë’s "cabin"/rules', ace="wrap")
    download = home.phone.get(rules_url(home, f"{house.id}/file"))
    assert download.headers["Content-Disposition"].startswith("attachment; filename=zoes-cabin-rules.json")
    for _ in range(2):
        assert "is saved" in text_of(load(neighbours, download.data))
    assert [theirs.rules for theirs in kept(neighbours)] == [house.rules]


def test_a_loaded_file_never_replaces_rules_of_the_same_name(home, neighbours):
    data = neighbours.phone.get(rules_url(neighbours, f"{keep(neighbours, ace='low').id}/file")).data
    keep(home, ace="wrap")
    for _ in range(2):
        load(home, data)
    assert [(house.rules.name, house.rules.ace) for house in kept(home)] == [
        ("Cabin rules", "wrap"),
        ("Cabin rules 2", "low"),
    ]


def test_a_wrong_file_names_the_setting_and_saves_nothing(home, neighbours):
    data = neighbours.phone.get(rules_url(neighbours, f"{keep(neighbours).id}/file")).data
    response = load(home, data.replace(b'"high"', b'"top"'))
    assert response.status_code == 422
    assert "“ace” must be one of" in text_of(response)
    assert kept(home) == []


def test_retired_rules_are_not_offered_until_they_are_brought_back(home):
    url = rules_url(home, f"{keep(home).id}/retire")
    for fields, offered in (({}, False), ({"back": "1"}, True)):
        home.phone.send(url, fields, follow_redirects=True)
        assert ("Cabin rules" in home.phone.get(f"/families/{home.family.key}/new").text) == offered


def test_one_familys_rules_are_not_reached_through_anothers_address(home, neighbours):
    house = keep(neighbours)
    for page in ("change", "copy", "file"):
        assert home.phone.get(rules_url(home, f"{house.id}/{page}")).status_code == 404
    assert home.phone.send(rules_url(home, f"{house.id}/retire")).status_code == 404

"""The site is built once for all processes, and installed once in each: a test's phone is a copy of that one."""

import fcntl
import os
import shutil

import pytest

from scorekeeper.pocket.making.site import CHECKOUT, make_site
from scorekeeper.store.db.migrate import revisions
from scorekeeper.store.demo import make_demo
from scorekeeper.transfer.archive import write_archive
from tests.browser.pocket.phones import MANY, Phone, hosting
from tests.servers import program

MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{last}"


def upgrade():
    op.execute("UPDATE players SET name = upper(name)")
    with op.batch_alter_table("games", recreate="always") as games:
        games.add_column(sa.Column("weather", sa.String()))
    if op.get_bind().scalar(sa.text("SELECT count(*) FROM players WHERE name = 'BREAKS'")):
        raise ValueError("A fault that only one family's games bring out.")
"""


def _built_once(tmp_path_factory, name, checkout):
    program("npm", "npm")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make_site(folder, checkout())
    return folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return _built_once(tmp_path_factory, "pocket", lambda: CHECKOUT)


@pytest.fixture(scope="session")
def next_version(tmp_path_factory, built):
    """A later release, whose migration puts names in capitals, and fails if one of them is Breaks."""

    def checkout():
        folder = tmp_path_factory.mktemp("checkout")
        for name in ("scorekeeper", "static", "templates", "docs"):
            shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(CHECKOUT / "LICENSE", folder)
        migration = folder / "scorekeeper/store/db/migrations/versions/9999_weather.py"
        migration.write_text(MIGRATION.format(last=revisions()[-1]))
        with (folder / "static/style.css").open("a") as style:
            style.write("/* The next version */")
        return folder

    return _built_once(tmp_path_factory, "pocket-next", checkout)


@pytest.fixture
def long_archive(app, tmp_path):
    """An archive of MANY games, the last of which is under way."""
    with app.app_context():
        (tmp_path / "long.json").write_bytes(b"".join(write_archive(make_demo(MANY - 1))))
    return tmp_path / "long.json"


@pytest.fixture(scope="session")
def _host(built):
    with hosting(built) as host:
        yield host


@pytest.fixture
def host(_host, built):
    _host.reset(built)
    return _host


@pytest.fixture(scope="session")
def installed(browser, _host, built, tmp_path_factory):
    _host.reset(built)
    phone = Phone(browser.browser_type, tmp_path_factory.mktemp("installed"), _host.url)
    phone.install()
    phone.switch_off()
    return phone.profile


@pytest.fixture
def new_phone(browser, host, tmp_path):
    """Makes phones that have never been to the site, unless they are given a profile to copy. Script errors fail."""
    phones = []

    def make(profile=None, **options):
        own = tmp_path / f"phone-{len(phones)}"
        if profile:
            shutil.copytree(profile, own, symlinks=True)
        phones.append(Phone(browser.browser_type, own, host.url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.switch_off()
        shutil.rmtree(phone.profile, ignore_errors=True)
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(installed, new_phone, host):
    """After its one visit, in flight mode, on the first page."""
    host.is_on = False
    phone = new_phone(installed)
    phone.install()
    return phone

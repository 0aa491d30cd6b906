from scorekeeper.store.db.connection import db
from scorekeeper.web import create_app


def test_a_new_app_holds_no_connection_for_forked_workers_to_share(data):
    with create_app(data).app_context():
        assert (db.engine.pool.checkedin(), db.engine.pool.checkedout()) == (0, 0)

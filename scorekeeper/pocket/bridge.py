"""The service worker calls Python through this bridge. The worker loads and stores the database, a file in memory."""

import gc
import json
import random
from collections.abc import Iterator
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlsplit

from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.folder import data_folder
from scorekeeper.store.db.migrate import migrate
from scorekeeper.store.games.record import refresh_stale_results
from scorekeeper.web.phones import COOKIE

from .app import TROUBLE, pocket_app
from .rehearsal import check_games, rehearse


class Bridge:
    def __init__(self, folder: str | Path) -> None:
        self.app = pocket_app(data_folder(folder))

    def rehearse(self) -> Iterator[float]:
        """Gets Python ready for its snapshot, in short steps. Each step yields the share that is done."""
        yield from rehearse(self.app)
        self.close()
        gc.collect()
        gc.freeze()

    def close(self) -> None:
        """Closes the database, so that the worker can replace it."""
        with self.app.app_context():
            db.engine.dispose()

    def open(self) -> None:
        """Migrates the database. It needs no backup first, since the stored one is replaced whole or not at all."""
        random.seed()  # or every start from the snapshot would give the same random numbers
        with self.app.app_context():
            migrate(db.engine, called="What this phone has stored", keep_a_copy=False)
            refresh_stale_results()

    def check(self, phone: str) -> None:
        """Raises an error unless this version can show the phone's stored games."""
        check_games(self.app, phone)

    def answer(self, asked: str, body: bytes) -> tuple[str, bytes]:
        """Answers a request. Its headers come and go as JSON, with the cookies, which a worker can't otherwise see."""
        request = json.loads(asked)
        cookies = {name: value for name, value in request["cookies"].items() if name != COOKIE}
        jar = "; ".join(f"{name}={value}" for name, value in (cookies | {COOKIE: request["phone"]}).items())
        environ = EnvironBuilder(
            path=request["path"],
            base_url=request["root"],
            query_string=request["query"],
            method=request["method"],
            headers=[*request["headers"].items(), ("Cookie", jar)],
            data=body,
            # The sub-path stays quoted, so that any link can go in a header.
            environ_overrides={"SCRIPT_NAME": urlsplit(request["root"]).path[:-1], TROUBLE: request.get("trouble")},
        ).get_environ()
        chunks, status, headers = run_wsgi_app(self.app, environ, buffered=True)
        for line in headers.getlist("Set-Cookie"):
            for name, cookie in SimpleCookie(line).items():
                cookies[name] = cookie.coded_value if cookie.value else ""
        reply = {
            "status": int(status[:3]),
            "headers": {name.lower(): value for name, value in headers if name != "Set-Cookie"},
            "cookies": {name: value for name, value in cookies.items() if value and name != COOKIE},
        }
        return json.dumps(reply), b"".join(chunks)

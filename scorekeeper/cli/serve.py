"""`scorekeeper serve`: the app on a production server."""

import logging
import signal
import sys
from pathlib import Path

import click
from waitress.server import create_server

from scorekeeper.store.db.connection import THREADS
from scorekeeper.web import hosted_app

from .addresses import announce, listen
from .common import WholeNumber, check_data, data_option
from .connections import MOST_CONNECTIONS, RoomMakingChannel, allow_open_files

LARGEST_UPLOAD = 64 * 1024 * 1024  # above every page's own limit, so that the page can give a clearer refusal


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address. 0.0.0.0 lets in the home network.")
@click.option("--port", default=8000, show_default=True, type=WholeNumber(0, 65535), metavar="PORT", help="The port.")
@data_option
def serve(host: str, port: int, data: Path | None) -> None:
    """Run the scorekeeper, and print the address to open."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    allow_open_files(MOST_CONNECTIONS * 2)
    check_data(data)
    with listen(host, port) as socket:
        app = hosted_app(data)
        server = create_server(
            app,
            sockets=[socket],
            threads=THREADS,
            connection_limit=MOST_CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_UPLOAD,
            max_request_header_size=64 * 1024,
            clear_untrusted_proxy_headers=False,  # web/proxies.py decides
        )
        server.channel_class = RoomMakingChannel  # type: ignore[union-attr]
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # waitress then lets running requests finish
        app.config["PHONE_ORIGIN"] = announce(*socket.getsockname()[:2])
        click.echo(f"Its data folder is {app.instance_path}. Ctrl+C stops it.")
        server.run()

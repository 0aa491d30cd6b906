"""The app for any WSGI server, as `wsgi:app`. docs/hosting/server.md lists its settings."""

import sys

from scorekeeper.store.errors import StoreError
from scorekeeper.web import hosted_app

try:
    app = hosted_app()
except StoreError as refusal:
    sys.exit(f"scorekeeper: {refusal}")

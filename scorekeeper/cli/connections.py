"""Keep room for new connections, however many phones hold one open."""

import sys
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel

MOST_CONNECTIONS = 500 if sys.platform == "win32" else 1000  # Windows can watch only 512 sockets
KEPT_FREE = 20


class RoomMakingChannel(HTTPChannel):
    """A connection that, near the limit, closes the one that has been idle longest. That phone just reconnects."""

    def __init__(self, server: Any, *args: Any, **kwargs: Any) -> None:
        channels = server.active_channels.values()
        if len(channels) >= server.adj.connection_limit - KEPT_FREE:
            idle = [channel for channel in channels if not channel.requests]
            if idle:
                min(idle, key=lambda channel: channel.last_activity).handle_close()
        super().__init__(server, *args, **kwargs)


def allow_open_files(wanted: int) -> None:
    """Raises the limit on open files. macOS starts with 256, which a club's phones would use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))

"""Serving the page until the process is told to stop."""

import asyncio
from collections.abc import Callable

import uvicorn

from tracker.base import limits
from tracker.storage.link import link_of
from tracker.table import Table
from tracker.web.addresses import address_to_give, listen
from tracker.web.feed import Feed
from tracker.web.site import Site


class _Server(uvicorn.Server):
    def __init__(self, feed: Feed) -> None:
        config = uvicorn.Config(
            Site(feed),
            lifespan="off",
            ws="none",
            # A log would hold the token, and the text of an error could quote a secret.
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=limits.VIEWERS * 4,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._feed = feed

    async def main_loop(self) -> None:
        following = asyncio.create_task(self._feed.follow())
        await super().main_loop()
        # Else the open streams would hold up the end.
        self._feed.close()
        await following


def serve(
    table: Table, port: int | None, *, on_network: bool, announce: Callable[[str], None]
) -> None:
    """`announce` gets the link once it works. Without a port, the saved one is used."""
    link, address = link_of(table.folder), address_to_give(on_network=on_network)
    server = _Server(Feed(table, link.token))
    with listen(link.port if port is None else port, on_network=on_network) as listener:
        announce(f"http://{address}:{listener.getsockname()[1]}/{link.token}/")
        server.run([listener])

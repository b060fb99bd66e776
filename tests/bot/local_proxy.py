"""An HTTP proxy on loopback that tunnels made-up names to one local port, and nowhere else."""

import asyncio
import base64
from contextlib import closing, suppress


class LocalProxy:
    def __init__(self, target_port):
        self.tunnels = []
        self.credentials = None
        self.blocked = set()
        self._target_port = target_port

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _serve(self, reader, writer):
        with closing(writer):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            host = head.split()[1].removesuffix(":443")
            self.tunnels.append(host)
            if (
                self.credentials
                and base64.b64encode(self.credentials.encode()).decode() not in head
            ):
                writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
            elif host in self.blocked:
                writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            else:
                far_reader, far_writer = await asyncio.open_connection(
                    "127.0.0.1", self._target_port
                )
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))


async def _copy(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)

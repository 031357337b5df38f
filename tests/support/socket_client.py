"""A plain client of the browser door. As a program, it joins a terminal to a link as ssh would."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager

import aiohttp


@asynccontextmanager
async def socket_to(link, **options):
    """Open the socket as the page at this link would, but say nothing yet."""
    site = link.partition("/#")[0]
    options = {"origin": site, **options}
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(f"{site}/socket", **options) as socket,
    ):
        yield socket


def hello(link, size=(80, 24), **more):
    return {"code": link.partition("#")[2], "size": list(size), **more}


async def pass_keys(socket):
    loop = asyncio.get_running_loop()
    while keys := await loop.run_in_executor(None, os.read, 0, 4096):
        await socket.send_bytes(keys)


async def join(link):
    async with socket_to(link) as socket:
        tasks = []

        def resize():
            tasks.append(asyncio.create_task(socket.send_json({"size": os.get_terminal_size(0)})))

        await socket.send_json(hello(link, os.get_terminal_size(0)))
        asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, resize)
        tasks.append(asyncio.create_task(pass_keys(socket)))
        async for message in socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                sys.stdout.buffer.write(message.data)
                sys.stdout.flush()
            elif ending := message.json().get("end"):
                os._exit(0 if ending == "quit" else 1)  # a thread is still reading keys
    os._exit(1)


if __name__ == "__main__":
    import tty

    tty.setraw(0)
    asyncio.run(join(sys.argv[1]))

"""`tracker host`, which lets friends join a campaign with a code."""

import gc
import json
import os
import socket
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Any

from screens.cli.launch import launch, require_terminal
from screens.cli.output import complain, flush, write
from screens.hosting.link import (
    HIGHEST_PORT,
    LINK_VARIABLE,
    HostOptions,
    address_of,
    require_terminals,
)
from tracker.campaigns.collection import ID_VARIABLE, Campaigns
from tracker.errors import Refusal, explain


def host(arguments: Namespace) -> None:
    require_terminals()
    options = options_of(arguments)
    if not arguments.json:
        campaign = Campaigns().open(arguments.name)
        require_terminal("To host with none, add --json.")
        launch(campaign, hosting=options)
    elif LINK_VARIABLE in os.environ:
        serve_for_shared_screen(arguments.name, options)
    else:
        serve(arguments.name, options)


def options_of(arguments: Namespace) -> HostOptions:
    given = {flag: getattr(arguments, flag) for flag in ("port", "web_port")}
    for flag, port in given.items():
        if not 0 <= (port or 0) <= HIGHEST_PORT:
            name = flag.replace("_", "-")
            raise Refusal(f"--{name} takes a number up to {HIGHEST_PORT}, or 0 for any free port.")
    listen = HostOptions().listen if arguments.listen is None else arguments.listen
    given["listen"] = address_of(listen, "--listen")
    chosen = {flag: value for flag, value in given.items() if value is not None}
    return HostOptions(**chosen, web=arguments.web, public=arguments.public)


def serve_for_shared_screen(name: str, options: HostOptions) -> None:
    link = socket.socket(fileno=sys.stdin.fileno())
    try:
        serve(name, options, link)
    except Exception as error:
        with suppress(OSError):
            link.sendall(f"{json.dumps({'failure': explain(error)})}\n".encode())


def serve(name: str, options: HostOptions, link: socket.socket | None = None) -> None:
    if sys.modules.get("ssl") is None:
        sys.modules.pop("ssl", None)  # `start` hid it, and the servers need it
    from screens.hosting import server

    campaign = Campaigns().open(name, os.environ.get(ID_VARIABLE) if link else None)
    gc.enable()
    server.serve(campaign, options, link or print_state)


def print_state(state: dict[str, Any]) -> None:
    if state["notice"]:
        complain(state["notice"])
    write(f"{json.dumps(state)}\n")
    flush()

"""`tracker host`, which lets friends join a campaign with a code."""

import gc
import json
import os
import socket
import sys
from argparse import Namespace
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from screens.cli.launch import launch, require_terminal
from screens.cli.output import complain, flush, write
from screens.hosting.link import LINK_VARIABLE, HostLink, HostOptions, require_terminals
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import ID_VARIABLE, Campaigns
from tracker.errors import Refusal, explain

HIGHEST_PORT = 65535


def host(arguments: Namespace) -> None:
    require_terminals()
    options = options_of(arguments)
    if not arguments.json:
        open_shared_screen(Campaigns().open(arguments.name), options)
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
    given["listen"] = None if arguments.listen is None else address_of(arguments.listen)
    chosen = {flag: value for flag, value in given.items() if value is not None}
    return HostOptions(**chosen, web=arguments.web, public=arguments.public)


def address_of(typed: str) -> str:
    plain = typed.strip().strip("[]").lower()
    try:
        return "127.0.0.1" if plain == "localhost" else str(ip_address(plain))
    except ValueError:
        example = "an address of this machine, such as 192.168.1.20"
        raise Refusal(f"--listen takes {example}, not {words.quoted(typed)}.") from None


def open_shared_screen(campaign: Campaign, options: HostOptions) -> None:
    require_terminal("To host with none, add --json.")
    link = HostLink(campaign, options)
    try:
        link.wait()
        launch(campaign)
    finally:
        link.stop()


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

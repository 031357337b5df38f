"""The ways to a seat's app, so that one test can go through each.

A door is a function of a campaign's name and a user. It gives a context manager, whose value has
the methods of a `Terminal`.
"""

import sys
from contextlib import contextmanager

from tests.support import socket_client
from tests.support.hosting import Host
from tests.support.terminal import HOME, TRACKER, Terminal


def at_the_host(name, user):
    """With no user, this is the shared screen."""
    role = {None: [], "watch": ["--watch"]}.get(user, ["--seat", user])
    return Terminal(TRACKER, "open", name, *role)


@contextmanager
def by_ssh(name, user):
    """With no user, this is the first seat."""
    with Host(name=name) as host, host.join(user or host.state["seats"][0]["user"]) as guest:
        yield guest


@contextmanager
def by_web(name, user):
    """With no user, this is the first seat."""
    with Host("--web", name=name) as host:
        link = host.link(user or host.state["seats"][0]["user"])
        with Terminal(sys.executable, socket_client.__file__, link) as guest:
            guest.expect(HOME)
            yield guest


HOSTED = {"ssh": by_ssh, "web": by_web}
DOORS = {"local": at_the_host, **HOSTED}

"""A network between a browser and a host, both on loopback, that a test can break."""

import socket
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, target):
        self.lead_to(target)
        self.lost = 0  # bytes on their way up
        self.ends = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ends.append(self.listener)
        self.cut()
        self.listener.close()

    def lead_to(self, target):
        self.target = target  # the host's port
        self.carries = {"up", "down"}  # what goes any other way is lost

    def cut(self):
        """Break every connection, and take no new ones until `lead_to`."""
        self.carries = set()
        ends, self.ends = self.ends, []
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def accept(self):
        with suppress(OSError):
            while True:
                browser = self.listener.accept()[0]
                Thread(target=self.serve, args=[browser], daemon=True).start()

    def serve(self, browser):
        with browser, suppress(OSError):
            if self.carries:
                with socket.create_connection(("127.0.0.1", self.target)) as host:
                    self.ends += [browser, host]
                    Thread(target=self.carry, args=[browser, host, "up"], daemon=True).start()
                    self.carry(host, browser, "down")

    def carry(self, source, sink, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                if direction in self.carries:
                    sink.sendall(data)
                elif direction == "up":
                    self.lost += len(data)
            sink.shutdown(socket.SHUT_RDWR)

"""Messages as clients send them, and a connection to send them to."""

import json

from lore.mcp.protocol import CAPABILITIES_KEY, VERSION_KEY, Connection

STATELESS = {VERSION_KEY: "2026-07-28", CAPABILITIES_KEY: {}}


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def notification(name, **params):
    return {"jsonrpc": "2.0", "method": f"notifications/{name}", "params": params}


def initialize(version="2025-11-25", **capabilities):
    client = {"name": "test", "version": "1"}
    return request("initialize", 0, protocolVersion=version, capabilities=capabilities, clientInfo=client)


def lines(*messages):
    encoded = (m if isinstance(m, bytes) else json.dumps(m, ensure_ascii=False).encode() for m in messages)
    return b"".join(line + b"\n" for line in encoded)


class Peer:
    """A connection whose tools only record how they were called."""

    def __init__(self, text="done"):
        self.calls = []
        self.connection = Connection(lambda call: self.calls.append(call) or (text, False))

    def feed(self, *chunks):
        return [json.loads(line) for chunk in chunks for line in self.connection.feed(chunk)]

    def send(self, *messages):
        return self.feed(lines(*messages))

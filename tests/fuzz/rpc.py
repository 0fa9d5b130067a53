"""JSON-RPC framing, and the reading of a tool's arguments."""

import json

from lore.errors import LoreError
from lore.mcp import arguments, wire
from lore.mcp.protocol import BATCH_VERSION, CAPABILITIES_KEY, VERSION_KEY, VERSIONS
from lore.mcp.tools import TOOLS
from tests.fuzz.properties import given, noise, scales, some
from tests.mcp.support import Peer, initialize, lines, notification, request

LETTERS = [*'a0 "\\\n\r\0\x85\u2028\ufeff{[,é表😀', "null"]
NAMES = ["id", "method", "params", "name", "arguments", "_meta", "result", "roots", "uri", "requestId", "text"]
NAMES += ["capabilities", "protocolVersion", VERSION_KEY, CAPABILITIES_KEY]
WORDS = ["initialize", "tools/call", "tools/list", "server/discover", "notifications/cancelled", "roots-1", "recall"]
WORDS += ["file://[", "file:///a%00", "file:///%ff", "[1]", '{"a":', "#7", "True", *VERSIONS]
JUNK = [b"{", b"\xff", b"7", b"[]", b'"x"', b"NaN", b"{}", b"[" * 3000]
TYPES = {"string": str, "boolean": bool, "integer": int, "array": list}


def value(chance, depth=3):
    kind = chance.randrange(5 if depth else 3)
    if kind == 3:
        return some(chance, lambda _: value(chance, depth - 1), 3)
    if kind == 4:
        return {name: value(chance, depth - 1) for name in chance.sample(NAMES, chance.randrange(4))}
    return [noise(chance, LETTERS, 6), chance.choice(WORDS), chance.choice([None, True, 0, -1, 2.5, 10**30])][kind]


def pieces_of(chance, data):
    cuts = sorted(chance.choices(range(len(data) + 1), k=chance.randrange(6)))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True)]


def stream(chance):
    return chance.randrange(6), pieces_of(chance, noise(chance, ["a", "bc", " ", "\r", "\n", "\n"], 30).encode())


@given(stream)
def lines_are_those_of_a_plain_split(box, case):
    limit, chunks = case
    cutter = wire.Lines(limit)
    expected = [None if len(line) > limit else line for line in b"".join(chunks).split(b"\n")[:-1]]
    found = [line for chunk in chunks for line in cutter.feed(chunk)]
    box.assertEqual(found, [line for line in expected if line is None or line.strip()])


def conversation(chance):
    def call(_):
        identity = chance.choice([noise(chance, LETTERS, 3), chance.randint(-2, 2), 10**30])
        return request("tools/call", identity, name="recall", arguments={"query": value(chance)})

    messages = some(chance, lambda _: chance.choice([call(_), call(_), notification("x"), chance.choice(JUNK)]), 8)
    return messages, pieces_of(chance, lines(*messages))


@given(conversation)
def each_request_is_run_unchanged_and_answered_in_order(box, case):
    (messages, chunks), peer = case, Peer()
    calls = [message for message in messages if isinstance(message, dict) and "id" in message]
    expected = [(m["id"], True) if m in calls else (None, False) for m in messages if m != notification("x")]
    box.assertEqual([(reply.get("id"), "result" in reply) for reply in peer.feed(*chunks)], expected)
    box.assertEqual([call.arguments for call in peer.calls], [call["params"]["arguments"] for call in calls])


def misshapen(chance):
    def message(_):
        roots = {"id": "roots-1", "result": {"roots": [{"uri": value(chance, 0)}]}}
        whole = inner = chance.choice([initialize(roots={}), request("tools/call", name="recall", _meta={}), roots])
        while (nested := [v for v in inner.values() if isinstance(v, dict)]) and chance.random() < 0.6:
            inner = chance.choice(nested)
        inner[chance.choice([*inner, chance.choice(NAMES)])] = value(chance)
        return whole

    return chance.choice([message(chance), some(chance, message, 3, 1)])


@given(misshapen)
def only_requests_are_answered_and_in_good_form(box, sent):
    peer = Peer()
    peer.send(initialize(BATCH_VERSION, roots={}), notification("initialized"))
    replies = [reply for line in peer.send(sent) for reply in (line if isinstance(line, list) else [line])]
    messages = sent if isinstance(sent, list) else [sent]
    asked = [m["id"] if type(m["id"]) in (int, str) else None for m in messages if "method" in m]
    box.assertEqual([reply.get("id") for reply in replies], asked)
    for reply in replies:
        box.assertIn(set(reply) - {"id"}, [{"jsonrpc", "result"}, {"jsonrpc", "error"}])


def tool_call(chance):
    name = chance.choice(sorted(TOOLS))
    given = {key: value(chance, 2) for key in TOOLS[name].parameters if chance.random() < 0.5}
    return name, {key: json.dumps(part) if chance.random() < 0.2 else part for key, part in given.items()}


@given(tool_call)
def arguments_fit_the_schema_or_get_an_example(box, case):
    tool = TOOLS[case[0]]
    try:
        read = arguments.read(tool, case[1])
    except LoreError as error:
        box.assertIn(json.dumps(tool.example), str(error))
        return
    box.assertEqual({k: type(v) for k, v in read.items()}, {k: TYPES[s["type"]] for k, s in tool.parameters.items()})


_CALL = '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":'


@scales(["", "[", _CALL, _CALL + "["], [*'[]{}",:19 \n', '{"a":', '"§":0,', "[],", "\\u0000", "0]}}", "}}", "é"])
def reading_scales(box, text):
    Peer().send(initialize(BATCH_VERSION), text.encode())

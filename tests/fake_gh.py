"""A stand-in `gh`. It answers from gh.json in HOME, and logs its calls to gh.log there.

gh.json: {"hosts": [logged-in hosts], "api": {"repos/o/r": body or {"status": 404}}, "offline": false}
A list is served in pages, oldest first. A key with "?page=N" answers for that page alone.
"""

import json
from pathlib import Path

SOURCE = """
import json, os, sys
home, words = os.path.expanduser("~"), sys.argv[1:]
with open(os.path.join(home, "gh.json"), encoding="utf-8") as file:
    world = json.load(file)
with open(os.path.join(home, "gh.log"), "a", encoding="utf-8") as file:
    file.write(json.dumps(words) + "\\n")
host = words[words.index("--hostname") + 1] if "--hostname" in words else "github.com"
if host not in world["hosts"]:
    sys.stderr.write("To get started with GitHub CLI, please run:  gh auth login\\n")
    sys.exit(1 if words[0] == "auth" else 4)
if words[0] == "auth":
    sys.exit(0)
if world["offline"]:
    sys.exit("error connecting to " + host)
path, _, query = words[-1].partition("?")
asked = dict(pair.split("=") for pair in query.split("&") if pair)
page, size = int(asked.get("page", 1)), min(int(asked.get("per_page", 30)), 100)
answer = world["api"].get(path, {"status": 404, "message": "Not Found"})
if isinstance(answer, list):
    newest_first = asked.get("sort") and asked.get("direction") == "desc"
    answer = answer[:: -1 if newest_first else 1][(page - 1) * size : page * size]
answer = world["api"].get("%s?page=%d" % (path, page), answer)
if "--method" not in words and {"-f", "-F"} & set(words):
    answer = {"status": 422, "message": "Fields made this request a POST"}
body = json.dumps(answer)
print("\\x1b[1m" + body if os.environ.get("CLICOLOR_FORCE") or os.environ.get("GH_FORCE_TTY") else body)
if isinstance(answer, dict) and "status" in answer:
    sys.exit("gh: %s (HTTP %d)" % (answer["message"], answer["status"]))
"""


def install(sandbox, api, hosts=("github.com",), offline=False):
    sandbox.add_program("gh", SOURCE)
    sandbox.write(sandbox.home, {"gh.json": json.dumps({"hosts": hosts, "api": api, "offline": offline})})


def calls(sandbox):
    log = Path(sandbox.home, "gh.log")
    return [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()] if log.exists() else []


def repository(push, parent=None):
    return {"permissions": {"push": push}, "fork": bool(parent), "parent": parent and {"full_name": parent}}

"""A stand-in `gh`. It answers from gh.json in HOME, and logs its calls to gh.log there.

gh.json: {"hosts": [logged-in hosts], "api": {"repos/o/r": body or {"status": 404}}, "offline": false}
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
answer = world["api"].get(words[-1], {"status": 404, "message": "Not Found"})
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

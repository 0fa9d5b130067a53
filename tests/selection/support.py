from lore.rules.record import Rule
from lore.selection.build import build_index
from lore.selection.delivery import Seen, select
from lore.selection.index import Index
from lore.selection.query import Query

NOW = "2030-01-01T00:00:00.000Z"


def rule(id, text="Keep it so.", **fields):
    return Rule({"id": id, "text": text, **fields})


def index_of(*rules):
    return Index(build_index(rules))


def deliver(index, paths=(), task="", content="", seen=None, budget=900, **options):
    return select(index, Query(paths, task, content), seen or Seen(), budget=budget, now=NOW, **options)


def ids(rules):
    return [found.id for found in rules]


def remember(seen, delivery, paths):
    seen.sent.update({sent.id: sent.revision[:12] for sent in delivery.rules})
    seen.listed.update(delivery.listed)
    seen.files.update(paths)

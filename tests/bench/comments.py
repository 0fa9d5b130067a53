"""How well conventions are told from other review comments. The weights were fitted on these comments, among others.

`scored` is before grouping, the stand-alone filter and the limit.
"""

import json
from pathlib import Path

from lore.sources.reviews.fetching import Comment
from lore.sources.reviews.mining import DRAFT_LIMIT, WIDE_LIMIT, select
from lore.sources.reviews.points import points_in
from lore.sources.reviews.weights import CONVENTION


def rows_in(file: Path) -> list[dict]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def selected(rows: list[dict]) -> dict[str, set[int]]:
    comments = [
        Comment(row["body"], key=str(at), path=row["path"], is_reply=row["reply"]) for at, row in enumerate(rows)
    ]
    points = [point for comment in comments for point in points_in(comment)]
    stages = {
        "scored": [point for point in points if point.score >= CONVENTION],
        "drafts": [point for group in select(points, wide=False)[:DRAFT_LIMIT] for point in group.points],
        "wide": [point for group in select(points, wide=True)[:WIDE_LIMIT] for point in group.points],
    }
    return {name: {int(point.comment.key) for point in kept} for name, kept in stages.items()}


def figures(kept: set[int], reusable: set[int]) -> dict:
    found = len(kept & reusable)
    shares = {"precision": round(found / max(len(kept), 1), 3), "recall": round(found / max(len(reusable), 1), 3)}
    return {"kept": len(kept), "reusable": len(reusable), "found": found, **shares}


def measure(shared: str | Path) -> dict:
    rows = rows_in(Path(shared, "bench", "review-comments.jsonl"))
    reusable = {at for at, row in enumerate(rows) if row["reusable"]}
    return {name: figures(kept, reusable) for name, kept in selected(rows).items()}

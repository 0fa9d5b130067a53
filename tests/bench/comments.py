"""How well conventions are told from other review comments. Even lines may be tuned on; odd lines are held out.

Run from the root: python3 -m tests.bench.comments SHARED
"""

import json
import sys
from pathlib import Path

from lore.sources.reviews.fetching import Comment
from lore.sources.reviews.mining import DRAFT_LIMIT, WIDE_LIMIT, select
from lore.sources.reviews.points import points_in


def selected(rows: list[dict], wide: bool) -> set[int]:
    comments = [
        Comment(row["body"], key=str(at), path=row["path"], is_reply=row["reply"]) for at, row in enumerate(rows)
    ]
    groups = select((point for comment in comments for point in points_in(comment)), wide)
    return {int(point.comment.key) for group in groups[: WIDE_LIMIT if wide else DRAFT_LIMIT] for point in group.points}


def figures(kept: set[int], reusable: set[int], among: range) -> dict:
    kept, reusable = kept.intersection(among), reusable.intersection(among)
    found = len(kept & reusable)
    shares = {"precision": round(found / max(len(kept), 1), 3), "recall": round(found / max(len(reusable), 1), 3)}
    return {"kept": len(kept), "reusable": len(reusable), "found": found, **shares}


def measure(shared: str | Path) -> dict:
    with Path(shared, "bench", "review-comments.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    reusable = {at for at, row in enumerate(rows) if row["reusable"]}
    parts = {"tuning": range(0, len(rows), 2), "held_out": range(1, len(rows), 2), "whole": range(len(rows))}
    kept = {"drafts": selected(rows, wide=False), "wide": selected(rows, wide=True)}
    return {name: {part: figures(kept[name], reusable, among) for part, among in parts.items()} for name in kept}


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1]), indent=2))

"""Written by `python3 -m tests.bench.shapes_fit`."""

# The usual density of each shape.
USUAL = {
    "functions": 0.24,
    "variables": 0.26,
    "assignments": 0.46,
    "branches": 0.33,
    "conditions": 0.26,
    "calls": 0.79,
    "strings": 0.98,
    "numbers": 0.58,
    "sentences": 0.55,
    "comments": 0.4,
    "backticks": 0.19,
    "imports": 0.1,
    "chains": 0.19,
    "deep lines": 0.19,
    "sums": 0.12,
}

# What a rule on each topic gains when a shape is denser than usual.
SUITS = {
    "algorithms": {"assignments": 1.2, "numbers": 1.1, "comments": 1.1},
    "comments": {"calls": -1.8, "backticks": 1.5, "assignments": -1.2},
    "components": {"conditions": 0.9},
    "concurrency": {"calls": 1.9, "strings": -1.6, "numbers": -1.2, "variables": 1.0},
    "configuration": {"strings": 1.7, "calls": -1.2},
    "dependencies": {"numbers": 1.4},
    "errors": {"comments": -1.4, "branches": 1.1, "variables": -0.8},
    "interfaces": {"backticks": 1.6, "calls": -1.8, "sentences": 1.6, "variables": -1.2, "numbers": -1.1},
    "memory": {"strings": -1.2},
    "naming": {
        "calls": -3.1,
        "functions": 2.7,
        "branches": -2.4,
        "imports": 1.9,
        "conditions": -1.4,
        "backticks": -1.3,
        "deep lines": -1.1,
    },
    "null values": {"numbers": -1.8, "strings": -1.0, "sentences": -1.1, "deep lines": -1.0},
    "performance": {"variables": 1.8, "strings": -1.5, "calls": 1.0, "backticks": -0.9, "assignments": 1.0},
    "secrets": {"strings": 1.0},
    "security": {"strings": 1.3},
    "style": {"conditions": 2.0, "sums": 1.3, "variables": 1.2, "branches": 1.0},
    "tests": {"chains": 1.3, "calls": 1.2},
    "validation": {"strings": 1.6},
}

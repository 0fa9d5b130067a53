#!/usr/bin/env python3
"""Serve Lore's tools to an agent over MCP, on standard input and output."""

from lore.mcp.server import main

if __name__ == "__main__":
    raise SystemExit(main())

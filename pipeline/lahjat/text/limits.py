"""Stated limits on input."""

MAX_LINE_CHARACTERS = 1_000_000

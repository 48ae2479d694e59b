"""Affix rules and lexicons, one folder a dialect."""

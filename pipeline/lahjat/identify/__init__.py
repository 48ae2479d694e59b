"""Which variety a text is written in."""

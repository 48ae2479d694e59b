"""The catalogue of public test sets, and the scripts behind the figures in the docs."""

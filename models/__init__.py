"""The engine, identifier, segmenter and selectors that ship with Lahjat."""

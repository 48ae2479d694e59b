"""The KenLM models that ship with Lahjat."""

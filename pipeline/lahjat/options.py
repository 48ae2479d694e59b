"""The names of the systems, kept apart from their code so that `--help` stays quick."""

from lahjat.errors import OptionError

DIRECT, PIVOT, NEURAL_PIVOT, SEGMENTED = "direct", "pivot", "neural-pivot", "segmented"
ROUTED, SELECT = "routed", "select"
UNCHANGED = "unchanged"
"""Reported as the system of text that needed no translating."""
EMBEDDED = "embedded"

SINGLE_SYSTEMS = (DIRECT, PIVOT, NEURAL_PIVOT, SEGMENTED)
SYSTEMS = {
    DIRECT: "the engine reads the source",
    PIVOT: "rules paraphrase the source into MSA for the engine",
    NEURAL_PIVOT: "the engine translates into MSA first",
    SEGMENTED: "the engine reads the source with dialect words split into morphs",
    ROUTED: "MSA goes to direct, and dialect to pivot",
    SELECT: "MSA goes to direct; for dialect, a classifier chooses among the systems' outputs",
}


def system_name(name: str) -> str:
    if (system := name.strip().lower()) not in SYSTEMS:
        raise OptionError(f"unknown system {name!r}; choose from {', '.join(SYSTEMS)}")
    return system

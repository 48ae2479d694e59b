"""The values that options take, kept apart from the code behind them so that `--help` stays quick."""

from lahjat.errors import OptionError

DIRECT, PIVOT, NEURAL_PIVOT, SEGMENTED = "direct", "pivot", "neural-pivot", "segmented"
ROUTED, SELECT = "routed", "select"
UNCHANGED = "unchanged"
"""Reported as the system of text that needed no translating."""
EMBEDDED = "embedded"
ARABIC_SCRIPT = "script"
"""The target that respells Arabizi in Arabic letters."""

SINGLE_SYSTEMS = (DIRECT, PIVOT, NEURAL_PIVOT, SEGMENTED)
SELECTED_SYSTEMS = {
    "en": (DIRECT, PIVOT, NEURAL_PIVOT),
    "fr": (DIRECT, PIVOT, NEURAL_PIVOT),
    "msa": (DIRECT, PIVOT),
}
"""What the shipped selectors choose among."""
SYSTEMS = {
    DIRECT: "the engine reads the source",
    PIVOT: "rules paraphrase the source into MSA for the engine",
    NEURAL_PIVOT: "the engine translates into MSA first",
    SEGMENTED: "the engine reads the source with dialect words split into morphs",
    ROUTED: "MSA goes to direct, and dialect to pivot",
    SELECT: "MSA goes to direct; for dialect, a classifier chooses among the systems' outputs",
}
MOST_PARAPHRASES = 100
TRANSLITERATIONS = ("rules", "engine")
METRICS = {"bleu": "BLEU", "chrf": "chrF++", "ter": "TER"}
MODEL_OPTIONS = {
    "selector": "a selector from 'lahjat train selector'",
    "rules": "more tables, laid out as in dialect_rules/; may be repeated",
    "identifier": "an identifier from 'lahjat train identifier'",
    "segmenter": "a segmenter from 'lahjat train segmenter'",
    "lm": "a language model of MSA from 'lahjat train lm'",
}


def encoding_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise OptionError(f"unknown encoding {name!r}; try utf-8, utf-16, cp1256 or iso-8859-6") from error
    return name


def system_name(name: str) -> str:
    if (system := name.strip().lower()) not in SYSTEMS:
        raise OptionError(f"unknown system {name!r}; choose from {', '.join(SYSTEMS)}")
    return system

"""Rule-based paraphrase of dialect into MSA."""

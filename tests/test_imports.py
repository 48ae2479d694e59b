import ast
import subprocess
import sys
from pathlib import Path

import lahjat

ROOT = Path(lahjat.__file__).parent
LAYERS = [
    "errors options storage varieties parallel",
    "text",
    "files",
    "morphology lm",
    "identify paraphrase select engines analysis",
    "annotation batching models reading results assembly preparation systems stages glossary translator",
    "formats documents evaluation training",
    "jobs",
    "cli server __main__ __init__",
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names.split()}


def test_imports_run_one_way():
    upward = [
        f"{path.relative_to(ROOT)} imports {node.module}"
        for path in ROOT.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lahjat.")
        if LEVELS[node.module.split(".")[1]] > LEVELS[path.relative_to(ROOT).parts[0].removesuffix(".py")]
    ]
    assert not upward


def loaded_by(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )


def test_help_loads_no_numerical_library():
    assert "numpy" not in loaded_by("from lahjat.cli.main import build_parser; build_parser()")


def test_translating_needs_no_torch_and_opens_no_socket():
    code = """
import sys
def refuse(event, arguments):
    assert not event.startswith("socket."), event
sys.addaudithook(refuse)
from lahjat import Translator
Translator(preset="best").translate("شو بدك تاكل؟")"""
    assert not {"torch", "transformers"} & loaded_by(code)

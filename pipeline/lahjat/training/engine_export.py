"""Turn the network's weights, named as in a Hugging Face BART, into an engine folder. Needs no torch.

usage: python -m lahjat.training.engine_export WEIGHTS.npz PIECES.model FOLDER
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import sentencepiece
from ctranslate2.specs import TransformerSpec, common_spec
from numpy.typing import NDArray

from lahjat.engines.tagged import PIECES
from lahjat.storage import writing_model

Weights = dict[str, NDArray[np.float32]]

HEADS = 12
UNUSED_POSITIONS = 2  # BART skips the first two rows of its position table
TRAINED_DIALECTS = ("arz", "apc", "afb", "ars", "ary", "arq", "aeb")
TAGS = {"en": "<eng>", "fr": "<fra>", "msa": "<arb>", "script": "<script>", **{c: f"<{c}>" for c in TRAINED_DIALECTS}}


def export_engine(weights_path: Path, pieces_path: Path, folder: Path) -> None:
    weights = _read_weights(weights_path)
    depths = [
        sum(name.startswith(side) and name.endswith("fc1.bias") for name in weights) for side in ("encoder", "decoder")
    ]
    spec = TransformerSpec.from_config(
        tuple(depths), HEADS, pre_norm=False, activation=common_spec.Activation.GELU, layernorm_embedding=True
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    spec.decoder.projection.weight = weights["shared.weight"]
    spec.decoder.projection.bias = weights["final_logits_bias"]
    _fill_stack(spec.encoder, weights, "encoder")
    _fill_stack(spec.decoder, weights, "decoder")

    pieces = sentencepiece.SentencePieceProcessor(model_file=str(pieces_path))
    vocabulary = [pieces.id_to_piece(number) for number in range(len(pieces))]
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.decoder_start_token, spec.config.layer_norm_epsilon = "<s>", 1e-5
    spec.validate()
    spec.optimize(quantization="int8")
    positions = len(spec.encoder.position_encodings.encodings.numpy())
    with writing_model(folder, "engine", tags=TAGS, positions=positions) as scratch:
        spec.save(str(scratch))
        shutil.copyfile(pieces_path, scratch / PIECES)


def _read_weights(path: Path) -> Weights:
    """A matrix may be stored as int8, with one scale a row under `NAME:scale`."""
    with np.load(path) as packed:
        names = [name for name in packed.files if not name.endswith(":scale")]
        return {name: (packed[name] * packed.get(f"{name}:scale", 1)).astype(np.float32) for name in names}


def _fill_stack(stack: Any, weights: Weights, side: str) -> None:
    def linear(part: Any, *names: str) -> None:
        part.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        part.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(block: Any, name: str, fused: tuple[str, ...]) -> None:
        for part, projections in zip(block.linear, fused, strict=True):
            linear(part, *(f"{name}.{projection}_proj" for projection in projections.split()))
        norm(block.layer_norm, f"{name}_layer_norm")

    stack.scale_embeddings = 1.0
    stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"][UNUSED_POSITIONS:]
    norm(stack.layernorm_embedding, f"{side}.layernorm_embedding")
    for number, layer in enumerate(stack.layer):
        name = f"{side}.layers.{number}"
        attention(layer.self_attention, f"{name}.self_attn", ("q k v", "out"))
        if side == "decoder":
            attention(layer.attention, f"{name}.encoder_attn", ("q", "k v", "out"))
        linear(layer.ffn.linear_0, f"{name}.fc1")
        linear(layer.ffn.linear_1, f"{name}.fc2")
        norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")


if __name__ == "__main__":
    export_engine(*map(Path, sys.argv[1:4]))

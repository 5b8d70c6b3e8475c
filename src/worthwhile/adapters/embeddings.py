"""Sentence embeddings for matching, from the `embeddings` extra."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from worthwhile.core.errors import InputError, missing_extra

MODEL = "Xenova/all-MiniLM-L6-v2"
MOST_IN_MEMORY = 50_000
_vectors: dict[str, Any] = {}


def similarity(text: str, others: Sequence[str]) -> list[float]:
    """Return the cosine between a text and each of the others. The first call downloads 90 MB."""
    (vector,) = _model().embed([text])
    known = {each: _vectors.get(each) for each in others}
    if new := [each for each, found in known.items() if found is None]:
        known |= _embedded(new)
        if len(_vectors) > MOST_IN_MEMORY:
            _vectors.clear()
        _vectors.update(known)
    return [float(vector @ known[each]) for each in others]


def _embedded(texts: list[str]) -> dict[str, Any]:
    """Return each text's vector. They are saved, or a hook would embed the examples each turn."""
    import numpy as np

    keys = {text: hashlib.sha256(f"{MODEL} {text}".encode()).digest() for text in texts}
    found: dict[str, Any] = {}
    # The file only saves time, so a read-only or damaged one is no error.
    with suppress(sqlite3.Error), closing(_saved()) as saved:
        for text, key in keys.items():
            for (vector,) in saved.execute("SELECT vector FROM vectors WHERE key = ?", (key,)):
                found[text] = np.frombuffer(vector, np.float32)
    new = sorted(keys.keys() - found.keys(), key=len)
    found.update(zip(new, _model().embed(new, batch_size=32), strict=True))
    with suppress(sqlite3.Error), closing(_saved()) as saved, saved:
        rows = ((keys[text], found[text].astype(np.float32).tobytes()) for text in new)
        saved.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
    return found


def _saved() -> sqlite3.Connection:
    saved = sqlite3.connect(_folder() / "worthwhile-vectors.db")
    saved.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
    return saved


def _folder() -> Path:
    # fastembed's own default is the temporary folder, which would mean a download after each boot.
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("FASTEMBED_CACHE_PATH") or caches / "fastembed")


@cache
def _model() -> Any:
    # onnxruntime reads this on import. The call below covers a process that has already imported
    # it.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime  # type: ignore[import-untyped]
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType
    except ImportError:
        raise missing_extra("matching by meaning", "embeddings") from None
    onnxruntime.disable_telemetry_events()
    if all(each["model"] != MODEL for each in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), 384)
    try:
        return TextEmbedding(MODEL, cache_dir=str(_folder()))
    except (OSError, ValueError) as error:
        raise InputError(f"the model {MODEL} cannot be loaded: {error}") from None

"""The rows of docs/migrating.md, and the files that they speak of."""
import os
import re
from pathlib import Path

import numpy as np

import models_recipes as recipes
from harness import noise, run, write_wav

PAGE = Path(__file__).resolve().parents[2] / "docs" / "migrating.md"


def rows():
    """Each call, with the arguments of its command."""
    text = PAGE.read_text(encoding="utf-8")
    found = re.findall(r"^\| `(.+)` \| `specgram (.+)` \|$", text, re.MULTILINE)
    assert len(found) == text.count("specgram ") > 20, "a command is not in a row"
    return [(call, command.split()) for call, command in found]


def make_inputs():
    write_wav("in.wav", recipes.song(2, 44100), 44100)
    np.save("in.npy", noise(1, 2, 40, 31).astype(np.float32))


def commands():
    from PIL import Image  # the peers, which share this module, need not have it
    make_inputs()
    for _, arguments in rows():
        assert not run(*arguments).stderr, arguments
        name = arguments[-1]
        result = np.load(name) if name.endswith(".npy") else np.asarray(Image.open(name))
        assert np.isfinite(result).all() and result.max() > result.min(), arguments
        os.remove(name)

"""Options in random combination, over small inputs."""
import io
import json
import random
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from harness import SPECGRAM, noise, write_wav

# One of each line is taken now and then.
CHOICES = """
-n 2, -n 3, -n 22, -n 64, -n 75, -n 256, -n 1009, -n 10ms
-l 1, -l 2, -l 20
-h 1, -h 7, -h 64, -h 3000
-w rect, -w kaiser:9, -w flattop --symmetric, -w chebyshev:80
--pad none, --pad end, --pad same, --pad zero, --pad reflect
--drop-last
-c all, -c all, -c 2, --iq
-s 0.01, -s 0.1 -d 0.05, -e 0.2
-r 3k, -r 11025
--segment 0.1, --segment 0.2 --segment-hop 0.07, --segment 10ms --segment-hop 0.3, --segment 3
--remove-dc, --normalize 1, --remove-dc --normalize 0.25
--two-sided, --mel 5, --mel 40 --mel-scale htk, --axis log, --axis mel
--fmin 300, --fmax 1k, --fmin 1k --fmax 1100
--engine matmul, --engine fft, --isa portable
--value complex, --value phase, --value magnitude, --value psd-db, --value pcen, --denoise
--value log --log-depth 3, --value log --exponent 1, --calibration 100
-x 1, -x 9, -x 300, -x native, --scales 0.5:2, --scales 3:0.3
-y 1, -y 7, -y 90, -y native
--interp mean, --interp max, --interp nearest, --interp linear --antialias, --interp cubic
--preset bird, --preset whale, --preset yamnet
"""
FORMATS = ["npy", "npy --transpose", "raw", "csv", "csv --transpose", "png", "png --bare"]


def attempt(options, piped):
    command = [SPECGRAM, "-" if piped else "a.wav", *options, "-o", "out", "--sidecar"]
    data = Path("a.wav").read_bytes() if piped else b""
    done = subprocess.run(command, input=data, capture_output=True, timeout=120)
    lines = done.stderr.decode().splitlines()
    assert done.returncode in (0, 1, 2), (command, done.returncode, lines)
    assert all(line.startswith("specgram: ") for line in lines), (command, lines)
    if done.returncode:
        expected = done.returncode == 2 or "--drop-last" in lines[-1] or "--start" in lines[-1]
        assert expected and "; " in lines[-1], (command, lines)
        return None
    return Path("out").read_bytes(), json.loads(Path("out.json").read_text())["shape"]


def check_result(kind, data, shape):
    if kind == "png":
        assert np.array(Image.open(io.BytesIO(data))).size >= np.prod(shape)
        return
    if kind == "csv":
        values = np.loadtxt(io.BytesIO(data), delimiter=",", skiprows=1, ndmin=2)
        assert 1 <= (values.size - np.prod(shape)) / len(values) <= 3
    else:
        values = np.load(io.BytesIO(data)) if kind == "npy" else np.frombuffer(data, "<f4")
        assert values.size == np.prod(shape) and (kind == "raw" or list(values.shape) == shape)
    assert np.isfinite(values).all()


def random_options(count, seed):
    chance = random.Random(seed)
    successes = 0
    for _ in range(int(count)):
        write_wav("a.wav", noise(chance.choice([1, 5, 1000, 4000, 4000]), 2))
        taken = [chance.choice(line.split(", ")) for line in CHOICES.strip().splitlines()
                 if chance.random() < 0.25]
        taken = [option.replace(":", ",") if "scales" in option else option for option in taken]
        options = " ".join(["-f", chance.choice(FORMATS), *taken]).split()
        result, piped = attempt(options, False), attempt([*options, "-j", "3"], True)
        assert (result is None) == (piped is None), options
        if result:
            successes += 1
            assert result == piped or options[1] == "png", options
            try:
                check_result(options[1], *result)
            except AssertionError as failure:
                raise AssertionError(options) from failure
    assert successes > int(count) / 4

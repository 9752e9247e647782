"""Checks of resizing, pooling and the NPY reader."""
import csv
import io
import itertools
import os
import struct
import subprocess
from random import Random

import numpy as np
from PIL import Image

import resizing_rules as rules
from harness import SPECGRAM, assert_close, noise, numbers, run, write_wav

FRAMING = ["-n", 64, "-h", 24]


def resized(values, options, *more):
    np.save("in.npy", values)
    return numbers("array", "resize", "in.npy", *rules.arguments(options), *more)


def onnx_cases():
    result = os.path.abspath("out.npy")
    os.chdir(os.path.join(os.environ["SPECGRAM_TEST_DATA"], "onnx"))
    with open("CASES.tsv") as table:
        cases = [case for case in csv.DictReader(table, delimiter="\t")
                 if case["case"].startswith(("resize", "stft"))]
    assert len(cases) >= 41, len(cases)
    for case in cases:
        run(*case["arguments"].split(), "-o", result)
        assert_close(np.load(result), np.load(case["case"] + ".out.npy"), note=case)


def random_arrays():
    random = Random(1)
    isas = [line.split()[0] for line in run("--list", "isas").stdout.decode().splitlines()]
    for seed in range(200):
        shape, options = rules.random_case(random)
        values = (noise(*shape, seed=seed) + 1).astype(np.float32)
        got = resized(values, options, "--isa", isas[seed % len(isas)])
        assert_close(got, rules.resize(values, options), 5e-6, (shape, options))


def aspect_ties():
    """15/22 of 11 is 7.5, but a little less in doubles."""
    for shape, sizes in ((22, 11), [15, 99]), ((98, 49), [1, 99]), ((26, 13), [15, 99]):
        options = {"sizes": sizes, "aspect": "not_larger", "interp": "linear"}
        assert_close(resized(noise(*shape), options), rules.resize(noise(*shape), options))


def pooled_arrays():
    values = noise(3, 37, 50)
    for sizes, interp in itertools.product(([3, 5, 7], [1, 1, 1], [2, 80, 49], [7, 36, 120]),
                                           ({}, {"interp": "max"}, {"interp": "mean"})):
        options = {"sizes": sizes, **interp}
        assert_close(resized(values + 1, options), rules.resize(values + 1, options), note=options)


def pooled_nans():
    for shape, sizes in ((40, 41), [7, 9]), ((50,), [8]):
        values = noise(*shape).astype(np.float32)
        values[noise(*shape, seed=2) > 0.47] = np.nan
        values.flat[-1] = np.nan
        options = {"sizes": sizes, "interp": "max"}
        np.testing.assert_array_equal(resized(values, options), rules.resize(values, options))


def audio_arguments(options):
    rest = {name: value for name, value in options.items() if name != "sizes"}
    sizes = ["-x", options["sizes"][0], "-y", options["sizes"][1]] if "sizes" in options else []
    return sizes + rules.arguments(rest)


def random_audio_resize(random, shape):
    while True:
        options = {**rules.random_sizes(random, shape), **rules.random_filter(random, 2)}
        outputs = [axis.outputs for axis in rules.axes_of(shape, options)]
        roi = options.get("roi", [0, 0, 1, 1])
        if min(outputs) > 0 and max(outputs) < 400 and roi[0] <= roi[2]:
            return options


def write_unsized(name, samples):
    """Headerless, so that a pipe of it has no known length."""
    np.asarray(samples, "<f4").tofile(name)
    return ["--raw", f"f32le,8000,{samples.shape[1]}"]


def audio_like_array(*settings):
    """`settings` choose the values and the leading axes."""
    raw = write_unsized("in.raw", write_wav("in.wav", noise(1700, 2)))
    native = numbers("in.wav", *FRAMING, *settings)
    first = native.ndim - 2 - ("complex" in settings)
    random = Random(" ".join(settings))
    for _ in range(25):
        options = random_audio_resize(random, native.shape[first:first + 2])
        asked = [*FRAMING, *settings, *audio_arguments(options)]
        got = numbers("in.wav", *asked)
        options["axes"] = [first, first + 1]
        assert_close(got, rules.resize(native, options), 1e-5, options)
        assert_close(got, resized(native, options), 1e-5, options)
        assert np.array_equal(got, numbers("-", *raw, *asked, pipe="in.raw")), options


def long_audio():
    """Enough frames for many jobs, whose seams must not show."""
    write_wav("in.wav", noise(120000))
    framing = ["in.wav", "-n", 16, "-h", 8, "--value", "power"]
    native = numbers(*framing)
    for width, mode in itertools.product((1, 7, 900), (
            {"interp": "cubic"}, {"interp": "linear", "antialias": True}, {"interp": "max"},
            {"interp": "mean"})):
        options = {"sizes": [width, 9], **mode}
        got = numbers(*framing, *audio_arguments(options), "-j", 1)
        assert_close(got, rules.resize(native, options), 2e-5, options)
        assert np.array_equal(got, numbers(*framing, *audio_arguments(options), "-j", 3)), options


def crowded_crops():
    """Many outputs share their inputs, or have none. Holding them all takes quadratic time."""
    write_wav("in.wav", noise(300000))
    framing = ["in.wav", "-n", 2, "-h", 1, "-w", "rect", "--value", "power"]
    native = numbers(*framing)
    crop = {"interp": "cubic", "antialias": True, "coords": rules.CROP, "extrapolate": -1}
    for width, start, end in (290000, 0.5, 0.5), (290000, -1000, 0.5), (5000, 0.4, 0.401):
        options = {"sizes": [width, 2], "roi": [start, 0, end, 1], **crop}
        assert_close(numbers(*framing, *audio_arguments(options)), resized(native, options))


def pooled_audio():
    raw = write_unsized("in.raw", write_wav("in.wav", noise(3000, 2)))
    framing = [*FRAMING, "-c", "all"]
    levels = numbers("in.wav", *framing).astype(np.float64)
    for sizes in [10, 7], [1, 1], [122, 32], [300, 5], [9, 70], [200, 50]:
        for mode in {}, {"interp": "max"}, {"interp": "mean"}:
            options = {"sizes": sizes, **mode}
            asked = [*framing, *audio_arguments(options)]
            options["axes"] = [1, 2]
            if mode.get("interp") == "mean":
                expected = 10 * np.log10(rules.resize(10 ** (levels / 10), options))
            else:
                expected = rules.resize(levels, options)
            assert_close(numbers("in.wav", *asked), expected, 1e-5, options)
            assert_close(numbers("-", *raw, *asked, pipe="in.raw"), expected, 1e-5, options)


def one_size_with_aspect():
    write_wav("in.wav", noise(64 + 24 * 99))
    for size, shape in (["-x", 200], (200, 66)), (["-y", 11], (33, 11)):
        for policy in "not_larger", "not_smaller":
            assert numbers("in.wav", *FRAMING, *size, "--aspect", policy).shape == shape


def peak_megabytes(*arguments):
    """A child inherits the peak of its parent, so this reads no lower than Python's own."""
    child = subprocess.Popen([SPECGRAM, *map(str, arguments)])
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, arguments
    return usage.ru_maxrss / (2 ** 20 if os.uname().sysname == "Darwin" else 2 ** 10)


def constant_memory():
    """The long recording has 600 MB of spectra, and 150 MB of samples as floats."""
    for name, seconds in ("short.raw", 300), ("long.raw", 4800):
        with open(name, "wb") as file:
            file.truncate(2 * 8000 * seconds)
    common = ["--raw", "s16le,8000,1", "-n", 1024, "-h", 128, "-x", 50, "-j", 2, "-o", "out.npy"]
    for mode in ["cubic"], ["linear", "--antialias"], ["mean"]:
        short, long = (peak_megabytes(name, *common, "--interp", *mode)
                       for name in ("short.raw", "long.raw"))
        assert long < short + 20, (mode, short, long)
        assert_close(np.load("out.npy"), np.full((50, 513), -200.0), 1e-4, mode)


def one_long_row():
    """32 MB of values, which must not be widened to a block of rows."""
    np.lib.format.open_memmap("in.npy", "w+", np.float32, (8_000_000,))
    np.save("tiny.npy", np.zeros(9))
    tiny, long = (peak_megabytes("array", "resize", name, "--sizes", 1000, "--interp", "cubic",
                                 "-o", "out.npy") for name in ("tiny.npy", "in.npy"))
    assert long < tiny + 100, (tiny, long)


def read_back(name="in.npy", **more):
    return numbers("array", "resize", name, "--scales", 1, "--axes", 0, **more)


def npy_types():
    random = np.random.default_rng(1)
    kinds = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()
    layouts = itertools.product(kinds, "<>", "CF")
    for (kind, order, layout), version in zip(layouts, itertools.cycle((1, 2, 3))):
        if kind[0] in "iu":
            limits = np.iinfo(kind)
            values = random.integers(limits.min, limits.max, (3, 4, 5), kind, endpoint=True)
        elif kind == "b1":
            values = noise(3, 4, 5) > 0
        else:
            values = noise(3, 4, 5) * 10.0 ** random.integers(-7, 5, (3, 4, 5))
            values.flat[:3] = np.inf, -np.inf, np.nan
            values = values + 1j * noise(3, 4, 5, seed=2) if kind[0] == "c" else values
        values = values.astype(order + kind, order=layout)
        with open("in.npy", "wb") as file:
            np.lib.format.write_array(file, values, (version, 0))
        expected = np.stack([values.real, values.imag], -1) if kind[0] == "c" else values
        for got in read_back(), read_back("-", pipe="in.npy"):
            np.testing.assert_array_equal(got, expected.astype(np.float32), order + kind + layout)


def npy_larger_than_a_block():
    values = np.asfortranarray(noise(301, 499))
    np.save("in.npy", values)
    assert np.array_equal(read_back("-", pipe="in.npy"), values.astype(np.float32))


def complex_array():
    parts = noise(6, 9, 2)
    options = {"sizes": [11, 4], "interp": "cubic"}
    assert_close(resized(parts[..., 0] + 1j * parts[..., 1], options),
                 rules.resize(parts, {**options, "axes": [0, 1]}))


def saved(values):
    file = io.BytesIO()
    np.save(file, values)
    return file.getvalue()


def forged(shape, descr="<f4", data=bytes(24)):
    header = f"{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data


def npy_refusals():
    for content, text in [
        (saved(np.array([{}, 1], object)), "Python objects"),
        (saved(np.array(["a"])), "not plain numbers"),
        (saved(np.zeros(2, "f4,i2")), "not plain numbers"),
        (saved(np.zeros(2, "M8[s]")), "not plain numbers"),
        (forged("(3,)", "<c9"), "not plain numbers"),
        (forged("(6,)", "<f4x"), "not plain numbers"),
        (saved(np.zeros((0, 3))), "holds no values"),
        (saved(np.array([1, 1e300])), "limit of float32"),
        (forged("(2, 4)"), "shape [2, 4], but it holds fewer values"),
        (forged("(2, 4)", "<c8"), "shape [2, 4], but it holds fewer values"),
        (forged("(2, 2)"), "shape [2, 2], but more data follows"),
        (forged("(4294967296, 4294967296)"), "values"),
        (forged("(99999999999999999999999,)"), "values"),
        (forged("(-2, -3)"), "shape is impossible"),
        (forged("(" + "1, " * 40 + ")"), "shape is impossible"),
        (b"\x93NUMPY\2\0\xff\xff\xff\xff{", "cut short or too long"),
        (b"\x93NUMPY\4\0\0\0\0\0", "version 1 to 3"),
        (b"PK\3\4" + bytes(40), ".npz archive"),
    ]:
        with open("in.npy", "wb") as file:
            file.write(content)
        for name, pipe in ("in.npy", None), ("-", "in.npy"):
            done = run("array", "resize", name, "--scales", 1, "--axes", 0, "-o", "out.npy",
                       pipe=pipe, status=1)
            assert text in done.stderr.decode() and done.stderr.count(b"\n") == 1, (text, done)
            assert not os.path.exists("out.npy")


def npy_cut_anywhere():
    whole = forged("(2, 3)")
    for length in range(len(whole)):
        with open("in.npy", "wb") as file:
            file.write(whole[:length])
        done = run("array", "resize", "in.npy", "--sizes", "2,2", "-f", "npy", status=1)
        assert done.stderr.startswith(b"specgram: in.npy: ") and not done.stdout, done


def drawn(values, *options):
    np.save("in.npy", values)
    run("array", "resize", "in.npy", *options, "-o", "out.png")
    return np.asarray(Image.open("out.png").convert("L"), np.float64)


def array_picture():
    values = noise(1, 12, 7) + 0.5
    gray = ["--bare", "--colormap", "gray", "--range", "0:1"]
    options = {"sizes": [1, 30, 20], "interp": "linear"}
    expected = 255 * rules.resize(values, options)[0]
    assert_close(drawn(values, *rules.arguments(options), *gray), expected.T[::-1], 0.008)
    assert_close(drawn(values, *rules.arguments(options), *gray, "--transpose"), expected[::-1],
                 0.008)
    height, width = drawn(values, "--sizes", "1,300,200").shape
    assert height > 200 and width > 300


def picture_of_odd_values():
    """Cells that are not finite must not spoil the colour scale of the rest."""
    values = np.tile(np.arange(20.0), (20, 1))
    values[0, :3] = np.nan, np.inf, -np.inf
    column = drawn(values, "--scales", "1,1", "--bare", "--colormap", "gray")[::-1, 5]
    assert (np.diff(column) >= 0).all() and column[-1] - column[0] > 200, column
    for value in np.nan, np.inf, 0, 3e38:
        assert drawn(np.full((1, 3), value), "--scales", "1,1").shape > (3, 1)

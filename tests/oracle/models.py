"""Checks of segments, frequency scales, compressed values, resampling and the model presets."""
import itertools
import json
import os

import numpy as np

import models_recipes as recipes
from harness import assert_close, noise, numbers, run, write_wav

FRAMING = ["-n", 256, "-h", 100]


def magnitudes(samples):
    return np.abs(recipes.stft(samples, 256, 100))


def sine(hz, count, rate=8000):
    return np.sin(2 * np.pi * hz * np.arange(count) / rate)


def as_pairs(spectra):
    return np.stack([np.real(spectra), np.imag(spectra)], -1)


def from_file_and_pipe(samples, *options, rate=8000):
    """The pipe has no header, and so no known length. Both must give the same bytes."""
    write_wav("in.wav", samples, rate)
    samples.astype("<f4").tofile("in.raw")
    got = numbers("in.wav", *options)
    raw = f"f32le,{rate},{samples.size // len(samples)}"
    assert np.array_equal(got, numbers("-", "--raw", raw, *options, pipe="in.raw")), options
    return got


def with_sidecar(*options):
    run("in.wav", *options, "--sidecar", "-o", "out.npy")
    with open("out.npy.json") as file:
        return np.load("out.npy"), json.load(file)


def segments():
    for count, hop in itertools.product((500, 2000, 2001, 4000, 5555), (2000, 800, 3000)):
        samples = noise(count, 2)
        got = from_file_and_pipe(samples, *FRAMING, "-c", "all", "--value", "magnitude", "--pad",
                                 "reflect", "--segment", 0.25, "--segment-hop", hop / 8000)
        expected = [[magnitudes(np.pad(clip, 128, "reflect"))
                     for clip in recipes.clips(channel, 2000, hop)] for channel in samples.T]
        assert_close(got, np.array(expected), note=(count, hop))


def file_per_segment():
    write_wav("in.wav", noise(20000))
    options = ["in.wav", *FRAMING, "-s", 0.5, "--segment", 1, "--segment-hop", 0.75]
    run(*options, "-o", "{index}_{start}.npy")
    names = "00000_000000.500.npy", "00001_000001.250.npy", "00002_000002.000.npy"
    assert np.array_equal([np.load(name) for name in names], numbers(*options))


def reshape():
    write_wav("in.wav", noise(4000, 2))
    options = ["in.wav", *FRAMING, "-c", "all", "--segment", 0.25, "-x", 10, "-y", 6]
    whole = numbers(*options)
    for shape in (-1,), (4, -1, 3), (240, 1), (1, 2, 2, 60):
        text = ",".join(map(str, shape))
        assert np.array_equal(numbers(*options, "--reshape", text), whole.reshape(shape))
        assert np.array_equal(numbers(*options, "--reshape", text, "--transpose"),
                              whole.swapaxes(2, 3).reshape(shape))
    np.save("whole.npy", whole)
    assert np.array_equal(
        numbers("array", "resize", "whole.npy", "--scales", "1,1,1,1", "--reshape", "-1,5"),
        whole.reshape(-1, 5))


def perch_dft():
    samples = noise(200000)
    got = from_file_and_pipe(samples, *"-r 32k -n 1024 -l 640 -h 320 --symmetric --pad same "
                             "--segment 5 --value complex --reshape -1,500,513,2".split(),
                             rate=32000)
    assert_close(got, as_pairs([recipes.perch_dft(c) for c in recipes.clips(samples, 160000)]))


def resampled_tone():
    """Away from the ends, the spectra are those of the same tone recorded at the new rate."""
    for old, new in (44100, 16000), (8000, 22050), (48000, 32000):
        write_wav("in.wav", 0.5 * sine(1234, old + 1, old), old)
        got = numbers("in.wav", "-r", new, *FRAMING, "--value", "complex")
        expected = recipes.stft(0.5 * sine(1234, -(-(old + 1) * new // old), new), 256, 100)
        assert_close(got[5:-5], as_pairs(expected)[5:-5], 1e-4, (old, new))


def resampled_alike():
    samples = noise(900000, 2)
    for more in [], ["--segment", 3, "--segment-hop", 2, "--normalize", 1], ["-x", 77, "-s", 1]:
        options = ["-r", 32000, "-n", 64, "-h", 200, "-c", "all", *more]
        got = from_file_and_pipe(samples, *options, "-j", 1, rate=44100)
        for jobs in 2, 5:
            assert np.array_equal(got, numbers("in.wav", *options, "-j", jobs)), (more, jobs)


def ultrasound():
    for high, low, warns in (0.5, 0.05, True), (0.05, 0.5, False), (0, 0, False):
        write_wav("in.wav", high * sine(41000, 96000, 192000) + low * sine(3000, 96000, 192000),
                  192000)
        said = run("in.wav", "-r", "32k", "-o", "out.npy").stderr
        assert (b"warning" in said and b"--rate" in said) if warns else not said, said


def warp_keeps_levels():
    for axis, rows, bin_ in itertools.product(("log", "mel"), (5, 64, 700), (3, 40, 127)):
        write_wav("in.wav", 0.1 * sine(bin_ * 31.25, 1000))
        got, sidecar = with_sidecar(*FRAMING, "--axis", axis, "-y", rows)
        hz = np.array(sidecar["frequencies"])
        place = np.log if axis == "log" else lambda hz: recipes.to_mel(hz, "slaney")
        centres = np.linspace(place(31.25 if axis == "log" else 0), place(4000), rows)
        assert_close(place(hz), centres, 1e-5)
        assert abs(got[0].max() + 20) < 0.01, (axis, rows, bin_, got[0].max())
        assert got[0].argmax() == np.abs(centres - place(bin_ * 31.25)).argmin()


def warp_leaves_no_blank():
    """A click has a flat spectrum, so every row must read the same."""
    write_wav("in.wav", np.eye(256)[128])
    for axis, rows, interp in itertools.product(("log", "mel"), (1, 2, 50, 2000),
                                                ("auto", "mean", "nearest")):
        got = numbers("in.wav", *FRAMING, "--fmin", 30, "--fmax", 3900, "--axis", axis, "-y", rows,
                      "--interp", interp)
        assert_close(got, np.full((1, rows), 20 * np.log10(2 / 128)), 1e-5, (axis, rows, interp))


def mel_variants():
    spectra = magnitudes(write_wav("in.wav", noise(2000)))
    for scale, norm, slope, (low, high) in itertools.product(
            ("slaney", "htk"), ("slaney", "none"), ("hz", "mel"), ((0, 4000), (300, 3333))):
        matrix = recipes.mel_matrix(8000, 256, 21, low, high, scale, norm, slope)
        options = ["in.wav", *FRAMING, "--mel", 21, "--mel-scale", scale, "--mel-norm", norm,
                   "--mel-slope", slope, "--fmin", low, "--fmax", high, "--value"]
        assert_close(numbers(*options, "magnitude"), spectra @ matrix, note=options)
        assert_close(numbers(*options, "power"), spectra ** 2 @ matrix, note=options)
        assert_close(numbers(*options, "db"), 10 * np.log10((spectra / 64) ** 2 @ matrix), 1e-5)


def our_matrix(preset, rate, fft):
    """Frame k holds a cosine on bin k, whose magnitude is 1 there and 0 elsewhere."""
    write_wav("in.wav", np.fft.irfft(np.eye(fft // 2 + 1), fft).ravel(), rate)
    return numbers("in.wav", "--preset", preset, "--no-segment", "--no-normalize", "--no-remove-dc",
                   "--no-transpose", "--no-drop-last", "--norm", "none", "--pad", "none", "-w",
                   "rect", "-l", fft, "-h", fft, "--value", "magnitude")


def published_matrices():
    folder = os.path.join(os.environ["SPECGRAM_TEST_DATA"], "frontends")
    whisper = np.load(os.path.join(folder, "whisper_mel_filters.npz"))
    perch = np.load(os.path.join(folder, "perch_v2_mel_filterbank.npy"))
    assert_close(our_matrix("whisper", 16000, 400), whisper["mel_80"].T, 1e-6)
    assert_close(our_matrix("whisper128", 16000, 400), whisper["mel_128"].T, 1e-6)
    assert_close(our_matrix("perch", 32000, 1024), perch, 2e-5)


def logarithms():
    samples = write_wav("in.wav", noise(4000, 2) * [1, 0.01] * np.geomspace(1, 0.01, 4000)[:, None])
    spectra = np.array([[magnitudes(clip) for clip in recipes.clips(channel, 2000)]
                        for channel in samples.T])
    common = ["in.wav", *FRAMING, "-c", "all", "--segment", 0.25, "--value", "log"]
    assert_close(numbers(*common), np.log(np.maximum(spectra ** 2, 1e-10)), 1e-4)
    for exponent, base, offset, depth, gain in itertools.product(
            (1, 2), ("e", "10"), (0, 0.01), (None, 1.5), (1, -0.3)):
        logs = (np.log if base == "e" else np.log10)(np.maximum(spectra ** exponent + offset, 1e-3))
        logs = np.maximum(logs, logs.max((2, 3), keepdims=True) - (depth or np.inf))
        options = ["--exponent", exponent, "--log-base", base, "--log-offset", offset,
                   "--log-floor", 1e-3, "--log-gain", gain, "--log-bias", 2,
                   *(["--log-depth", depth] if depth else [])]
        assert_close(numbers(*common, *options), gain * logs + 2, 1e-4, options)


def pcen():
    samples = write_wav("in.wav", noise(16000) * (np.arange(16000) % 5000 < 4000))
    matrix = recipes.mel_matrix(8000, 256, 21, 0, 4000)
    for keys in ({}, {"gain": 0.5, "bias": 10, "power": 0.25}, {"power": 0}, {"bias": 0},
                 {"b": 0.1, "eps": 1e6}, {"time_constant": 0.06}, {"b": 1}, {"gain": 0},
                 {"gain": 0, "bias": 1e-35}):
        text = ",".join(f"{key}={value}" for key, value in keys.items())
        got = numbers("in.wav", *FRAMING, "--mel", 21, "--segment", 1, "--value", "pcen",
                      *(["--pcen", text] if keys else []))
        expected = [recipes.pcen(magnitudes(clip) @ matrix, 80, **keys)
                    for clip in recipes.clips(samples, 8000)]
        assert_close(got, np.array(expected), 1e-5, keys)


def denoise():
    samples = (noise(8000, 2) * [0.1, 0.001] + 0.1 * sine(1000, 8000)[:, None]).astype(np.float32)
    for hop in 100, 102:  # an even and an odd number of frames
        got = from_file_and_pipe(samples, "-n", 256, "-h", hop, "-c", "all", "--segment", 0.5,
                                 "--denoise")
        levels = 20 * np.log10(np.abs([[recipes.stft(clip, 256, hop)
                                        for clip in recipes.clips(channel, 4000)]
                                       for channel in samples.T]))
        expected = levels - np.median(levels, 2, keepdims=True)
        # As amplitudes, since the level of a chance null is all rounding error.
        assert_close(10 ** (got / 20), 10 ** (expected / 20), 1e-4, hop)
    assert np.abs(from_file_and_pipe(np.zeros(1000), *FRAMING, "--denoise")).max() < 1e-4
    levels = 20 * np.log10(np.abs(recipes.stft(noise(1600), 16, 16)))
    got = from_file_and_pipe(np.r_[noise(1600), np.zeros(8000)], "-n", 16, "-h", 16, "--denoise")
    assert_close(10 ** (got[:100] / 20), 10 ** ((levels - np.median(levels, 0)) / 20), 1e-4)


def denoise_long():
    """The median of a sample of the frames is still that of steady noise."""
    levels = 20 * np.log10(np.abs(recipes.stft(write_wav("in.wav", noise(200000)), 16, 16)))
    taken = levels - numbers("in.wav", "-n", 16, "-h", 16, "--denoise")
    assert np.abs(np.median(taken, 0) - np.median(levels, 0)).max() < 0.6


def calibration():
    samples = write_wav("in.wav", 0.1 * sine(1000, 4000))
    level = 170 + 10 * np.log10(np.mean(samples ** 2))
    got, sidecar = with_sidecar(*FRAMING, "--calibration", 170, "--unit", "dB re 1 µPa")
    assert np.abs(got.max(1) - level).max() < 1e-3 and sidecar["unit"] == "dB re 1 µPa"
    density = numbers("in.wav", *FRAMING, "--calibration", 170, "--value", "psd-db")
    total = 10 * np.log10(np.sum(10 ** (density / 10.0), 1) * 31.25)
    assert np.abs(total - level).max() < 1e-3


def conditioning():
    samples = noise(5000, 2) * [0.1, 0.5] + [0.3, -0.1]
    samples[2000:4000, 0] = 0.3
    samples = samples.astype(np.float32).astype(np.float64)
    for options, change in (
            (["--remove-dc"], lambda clip: clip - clip.mean()),
            (["--normalize", 0.25], lambda clip: clip * 0.25 / np.abs(clip).max()),
            (["--remove-dc", "--normalize", 2], lambda clip: recipes.conditioned(clip, 2))):
        options = [*options, *FRAMING, "-c", "all", "--value", "magnitude", "--pad", "zero"]
        for length, more in (2000, ["--segment", 0.25]), (5000, []):
            expected = np.squeeze([[magnitudes(np.pad(change(clip), 128))
                                    for clip in recipes.clips(channel, length)]
                                   for channel in samples.T])
            assert_close(from_file_and_pipe(samples, *options, *more), expected, note=options)


def faint_clip():
    write_wav("in.wav", noise(1000) * 1e-29)
    assert np.isfinite(numbers("in.wav", *FRAMING, "--normalize", 1e10, "--value", "complex")).all()


def preset(name, seconds, shape):
    rate, recipe = recipes.PRESETS[name]
    samples = recipes.song(float(seconds), rate).astype(np.float32).astype(np.float64)
    got = from_file_and_pipe(samples, "--preset", name, rate=rate)
    assert str(list(got.shape)) == shape, got.shape
    assert_close(got, recipe(samples), 1e-4)


def options_beside_presets():
    samples = write_wav("in.wav", recipes.song(2, 16000), 16000)
    for options in ["--preset", "whisper", "--mel", 40], ["--mel", 40, "--preset", "whisper"]:
        assert_close(numbers("in.wav", *options, "--no-transpose"),
                     recipes.whisper(samples, 40).swapaxes(1, 2), 1e-4)
    got = numbers("in.wav", "--preset", "yamnet", *FRAMING, "--value", "power")
    matrix = recipes.mel_matrix(16000, 256, 64, 125, 7500, "htk", "none", "mel")
    assert_close(got, magnitudes(samples) ** 2 @ matrix)


def presets_are_options():
    write_wav("in.wav", noise(20000), 44100)
    listed = {name: words for name, *words
              in map(str.split, run("--list", "presets").stdout.decode().splitlines())}
    for name in recipes.PRESETS:
        assert np.array_equal(numbers("in.wav", "--preset", name), numbers("in.wav", *listed[name]))

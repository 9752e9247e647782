AM_CPPFLAGS = -I$(srcdir)/src -include config.h $(DEPS_CFLAGS) $(ISAL_CFLAGS)
# Fused multiply-adds are written out where they are wanted, so results do not hang on the compiler.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -Wall -Wextra -Wconversion -Wshadow -Wno-psabi

bin_PROGRAMS = specgram
specgram_SOURCES = src/cli/main.c
LDADD = libspecgram.a $(kernel_libraries) $(DEPS_LIBS) $(ISAL_LIBS) -lm

noinst_LIBRARIES = libspecgram.a $(kernel_libraries)
libspecgram_a_SOURCES = \
	src/base/clock.c src/base/clock.h src/base/endian.h src/base/error.c src/base/error.h \
	src/base/io.c src/base/io.h src/base/memory.c src/base/memory.h src/base/numbers.h \
	src/base/parse.c src/base/parse.h src/base/pool.c src/base/pool.h src/base/select.c \
	src/base/select.h src/base/shape.c src/base/shape.h src/base/spool.c src/base/spool.h \
	src/base/text.c src/base/text.h src/dsp/array.c src/dsp/array.h src/dsp/fft.c \
	src/dsp/fft.h src/dsp/fft_layout.c src/dsp/fft_layout.h src/dsp/isa.c src/dsp/isa.h \
	src/dsp/mel.c src/dsp/mel.h src/dsp/resize_axis.c src/dsp/resize_axis.h \
	src/dsp/resize_stream.c src/dsp/resize_stream.h src/dsp/roots.c src/dsp/roots.h \
	src/dsp/stft.c src/dsp/stft.h src/dsp/stft_engine.h src/dsp/stft_fft.c \
	src/dsp/stft_matmul.c src/dsp/stft_reference.c src/dsp/taps.c src/dsp/taps.h \
	src/dsp/window.c src/dsp/window.h src/audio/bytes.c src/audio/bytes.h src/audio/chunks.c \
	src/audio/chunks.h src/audio/container.c src/audio/container.h src/audio/decoder.c \
	src/audio/decoder.h src/audio/flac_decoder.c src/audio/flac_decoder.h \
	src/audio/flac_frames.c src/audio/flac_frames.h src/audio/levels.c src/audio/levels.h \
	src/audio/metadata.c src/audio/metadata.h src/audio/mpeg_decoder.c \
	src/audio/mpeg_decoder.h src/audio/name_time.c src/audio/name_time.h src/audio/ogg_pages.c \
	src/audio/ogg_pages.h src/audio/pcm.c src/audio/pcm.h src/audio/pcm_decoder.c \
	src/audio/pcm_decoder.h src/audio/resampler.c src/audio/resampler.h src/audio/signal.c \
	src/audio/signal.h src/audio/sndfile_decoder.c src/audio/sndfile_decoder.h \
	src/audio/sniff.c src/audio/sniff.h src/audio/source.c src/audio/source.h \
	src/audio/trigger_gaps.c src/audio/trigger_gaps.h src/format/csv.c src/format/csv.h \
	src/format/deflate.c src/format/deflate.h src/format/json.c src/format/json.h \
	src/format/npy.c src/format/npy.h src/format/output.c src/format/output.h \
	src/format/png_file.c src/format/png_file.h src/format/record.c src/format/record.h \
	src/plot/canvas.c src/plot/canvas.h src/plot/colormap.c src/plot/colormap.h \
	src/plot/figure.c src/plot/figure.h src/plot/font.c src/plot/font.h src/plot/font_search.c \
	src/plot/font_search.h src/plot/range.c src/plot/range.h src/plot/ticks.c src/plot/ticks.h \
	src/analysis/analysis.c src/analysis/analysis.h src/analysis/clip_samples.c \
	src/analysis/clip_samples.h src/analysis/framing.c src/analysis/framing.h \
	src/analysis/geometry.c src/analysis/geometry.h src/analysis/overview.c \
	src/analysis/overview.h src/analysis/plan.c src/analysis/plan.h \
	src/analysis/resize_stages.c src/analysis/resize_stages.h src/analysis/runner.c \
	src/analysis/runner.h src/analysis/schedule.c src/analysis/schedule.h \
	src/analysis/settings.c src/analysis/settings.h src/analysis/stage.c src/analysis/stage.h \
	src/analysis/tape.c src/analysis/tape.h src/analysis/value_stages.c \
	src/analysis/value_stages.h src/analysis/warp.c src/analysis/warp.h src/analysis/worker.c \
	src/analysis/worker.h src/export/array_writer.c src/export/captions.c \
	src/export/captions.h src/export/export.c src/export/export.h src/export/picture.c \
	src/export/picture.h src/export/picture_writer.c src/export/reorder.c src/export/reorder.h \
	src/export/sheet.c src/export/sheet.h src/export/sidecar.c src/export/table_writer.c \
	src/cli/command_draw.c src/cli/command_info.c src/cli/command_matrix.c \
	src/cli/command_resize.c src/cli/commands.h src/cli/draw_file.c src/cli/draw_file.h \
	src/cli/guard.c src/cli/guard.h src/cli/help.c src/cli/help.h src/cli/in_order.c \
	src/cli/in_order.h src/cli/inputs.c src/cli/inputs.h src/cli/lines.c src/cli/lines.h \
	src/cli/messages.c src/cli/messages.h src/cli/meter.c src/cli/meter.h src/cli/naming.c \
	src/cli/naming.h src/cli/option_rules.c src/cli/option_rules.h src/cli/option_table.c \
	src/cli/option_table.h src/cli/option_values.c src/cli/option_values.h src/cli/options.c \
	src/cli/options.h src/cli/presets.c src/cli/presets.h src/cli/signals.c src/cli/signals.h \
	src/cli/window_file.c src/cli/window_file.h src/cli/zones.c src/cli/zones.h

## The kernels, once for each instruction set

kernel_sources = \
	src/dsp/kernels/butterflies.h src/dsp/kernels/complex.h src/dsp/kernels/fft.c \
	src/dsp/kernels/fft_passes.h src/dsp/kernels/fft_power.h src/dsp/kernels/kernels.h \
	src/dsp/kernels/matmul.c src/dsp/kernels/resize.c src/dsp/kernels/samples.c \
	src/dsp/kernels/spectrum.c src/dsp/kernels/values.c src/dsp/kernels/vec.h

kernel_libraries = libportable.a
libportable_a_SOURCES = $(kernel_sources)
libportable_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_CFLAGS) -DKERNEL_ISA=portable -DSIMDE_NO_NATIVE

if X86_64
kernel_libraries += libavx2.a libsse2.a
best_isa_flags = -DKERNEL_WIDE -mavx2 -mfma
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_CFLAGS) -DKERNEL_ISA=avx2 $(best_isa_flags)
libsse2_a_SOURCES = $(kernel_sources)
libsse2_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_CFLAGS) -DKERNEL_ISA=sse2
endif

if AARCH64
kernel_libraries += libneon.a
libneon_a_SOURCES = $(kernel_sources)
libneon_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_CFLAGS) -DKERNEL_ISA=neon
endif

## Documents

dist_man_MANS = man/specgram.1
dist_doc_DATA = README.md LICENSE
pagesdir = $(docdir)/docs
dist_pages_DATA = \
	docs/architecture.md docs/batches.md docs/benchmark.md docs/definitions.md docs/fft.md \
	docs/migrating.md docs/models.md docs/pictures.md docs/recordings.md docs/resize.md \
	docs/song.png
examplesdir = $(pagesdir)/examples
dist_examples_SCRIPTS = docs/examples/slurm-array.sh docs/examples/gnu-parallel.sh

bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
dist_bash_DATA = completions/specgram
dist_zsh_DATA = completions/_specgram
dist_fish_DATA = completions/specgram.fish

# The man page and the completions are kept in the source, so that a cross build need not run
# anything. A test fails if they are out of date.
check_PROGRAMS = docgen
docgen_SOURCES = src/cli/docgen.c

generated: docgen$(EXEEXT)
	./docgen man <$(srcdir)/man/specgram.1.in >$(srcdir)/man/specgram.1
	./docgen bash >$(srcdir)/completions/specgram
	./docgen zsh >$(srcdir)/completions/_specgram
	./docgen fish >$(srcdir)/completions/specgram.fish

## Tests

run_with_program = SPECGRAM='$(abs_builddir)/specgram' SPECGRAM_BUILD='$(abs_builddir)'

if HAVE_CMOCKA
check_PROGRAMS += tests/unit/unit
tests_unit_unit_SOURCES = \
	tests/unit/fft_test.c tests/unit/kernel_test.c tests/unit/main.c tests/unit/text_test.c \
	tests/unit/unit.h
tests_unit_unit_CFLAGS = $(AM_CFLAGS) $(CMOCKA_CFLAGS)
tests_unit_unit_LDADD = $(LDADD) $(CMOCKA_LIBS)
endif

check-local: specgram$(EXEEXT) $(check_PROGRAMS)
	@$(run_with_program) $(srcdir)/tests/run $(TESTS_TO_RUN)

check-peers: specgram$(EXEEXT)
	$(run_with_program) $(srcdir)/tests/peers/run

check-cluster: specgram$(EXEEXT)
	$(run_with_program) $(srcdir)/tests/cluster/run

fuzz: specgram$(EXEEXT)
	$(run_with_program) $(srcdir)/tests/fuzz/run

## The benchmark. FFTW is under the GPL, and is linked into nothing else.

EXTRA_PROGRAMS = tests/bench/resize tests/bench/transforms
tests_bench_resize_SOURCES = tests/bench/resize.c tests/bench/bench.h
tests_bench_transforms_SOURCES = tests/bench/transforms.c tests/bench/fftw_job.c tests/bench/fftw_job.h
tests_bench_transforms_CFLAGS = $(AM_CFLAGS) $(FFTW_CFLAGS) $(best_isa_flags)
tests_bench_transforms_LDADD = $(LDADD) $(FFTW_LIBS)
CLEANFILES = $(EXTRA_PROGRAMS)

if HAVE_FFTW
bench-transforms: tests/bench/transforms$(EXEEXT)
	@tests/bench/transforms
else
bench-transforms:
	@echo 'FFTW is missing: install libfftw3-dev and configure again to time the transforms.'
endif

bench: specgram$(EXEEXT) tests/bench/resize$(EXEEXT)
	@$(MAKE) $(AM_MAKEFLAGS) --no-print-directory bench-transforms
	@echo; python=$$($(srcdir)/tests/find-python numpy) && \
	$(run_with_program) "$$python" $(srcdir)/tests/bench/programs.py $(BENCH)

.PHONY: generated check-peers check-cluster fuzz bench bench-transforms

test_files = \
	tests/batch.bats tests/damaged.bats tests/documents.bats tests/find-python \
	tests/helpers.bash tests/info.bats tests/input.bats tests/manners.bats tests/metadata.bats \
	tests/migrating.bats tests/models.bats tests/numbers.bats tests/pictures.bats \
	tests/resize.bats tests/run tests/oracle/batches.py tests/oracle/batches_live.py \
	tests/oracle/harness.py tests/oracle/mixes.py tests/oracle/models.py \
	tests/oracle/models_migrating.py tests/oracle/models_recipes.py tests/oracle/pictures.py \
	tests/oracle/processes.py tests/oracle/recordings.py tests/oracle/recordings_damaged.py \
	tests/oracle/recordings_files.py tests/oracle/recordings_meaning.py \
	tests/oracle/resizing.py tests/oracle/resizing_rules.py tests/oracle/spectra.py \
	tests/bench/in_python.py tests/bench/programs.py tests/fuzz/fuzz.h tests/fuzz/metadata.c \
	tests/fuzz/npy.c tests/fuzz/options.c tests/fuzz/run tests/fuzz/seeds.py \
	tests/fuzz/source.c tests/fuzz/text.c tests/peers/compare.py tests/peers/onnx_peer.py \
	tests/peers/python tests/peers/run tests/cluster/run

EXTRA_DIST = bootstrap man/specgram.1.in $(test_files) \
	samples/make_samples.py samples/song.flac samples/sweep.wav samples/pulses.wav

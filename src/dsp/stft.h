/* The spectra of a run of overlapping frames, by one of three engines. A plan is read-only. */
#ifndef SPECGRAM_DSP_STFT_H
#define SPECGRAM_DSP_STFT_H

#include "dsp/kernels/kernels.h"

enum { STFT_MAX_LENGTH = 1 << 20 };
#define STFT_MAX_MATRIX_BYTES ((size_t)256 << 20)

typedef enum { ENGINE_AUTO, ENGINE_FFT, ENGINE_MATMUL, ENGINE_REFERENCE } Engine;

typedef struct {
    const Kernels *kernels;
    Engine engine;
    size_t length;
    const double *window; /* only read while planning */
    size_t window_length;
    size_t window_start; /* zeros before the window */
    bool iq;             /* samples are interleaved complex numbers */
    /* `bins` DFT bins from `first_bin` on, going round after length - 1. */
    size_t first_bin, bins;
    bool power; /* one float for each bin, not a complex pair */
} StftSpec;

typedef struct Stft Stft;

/* The engine that `spec` asks for, with ENGINE_AUTO decided. */
Engine stft_engine(const StftSpec *spec);
size_t stft_matrix_bytes(const StftSpec *spec);

Stft *stft_create(const StftSpec *spec);
void stft_free(Stft *stft);
float *stft_create_scratch(const Stft *stft);

/* Frame t is the `length` samples from t * hop. They must be finite, and be followed by 16 readable
 * floats. Writes the rows one after the other. */
void stft_run(const Stft *stft, const float *samples, size_t hop, size_t frames, float *rows,
              float *scratch);

/* The same, but it writes one row: each bin's largest power. Not every plan can. */
bool stft_can_peak(const Stft *stft);
void stft_run_peak(const Stft *stft, const float *samples, size_t hop, size_t frames, float *row,
                   float *scratch);

/* Row `sample` of the DFT matrix for these bins, without the window: cos and -sin in turn. */
void stft_matrix_rows(const StftSpec *spec, size_t first_sample, size_t count, float *rows);

#endif

/* What the engines behind stft.h have in common. */
#ifndef SPECGRAM_DSP_STFT_ENGINE_H
#define SPECGRAM_DSP_STFT_ENGINE_H

#include "dsp/stft.h"

/* `step` is the hop in floats. */
typedef void StftRun(const Stft *stft, const float *samples, size_t step, size_t frames,
                     float *rows, float *scratch);

/* The first member of each engine's plan. */
struct Stft {
    StftSpec spec;
    size_t scratch_floats;
    StftRun *run, *run_peak; /* the second may be NULL */
    void (*release)(Stft *stft);
};

Stft *stft_fft_create(const StftSpec *spec);
Stft *stft_matmul_create(const StftSpec *spec);
Stft *stft_reference_create(const StftSpec *spec);

static inline size_t stft_sample_floats(const StftSpec *spec)
{
    return spec->iq ? 2 : 1;
}

static inline size_t stft_row_floats(const StftSpec *spec)
{
    return spec->power ? spec->bins : 2 * spec->bins;
}

#endif

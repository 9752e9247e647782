/* Factors and tables for a transform whose length has no prime factor above 7. */
#ifndef SPECGRAM_DSP_FFT_LAYOUT_H
#define SPECGRAM_DSP_FFT_LAYOUT_H

#include "dsp/kernels/kernels.h"

bool fft_layout_fits(size_t length);
/* The fastest length that is at least `length`. */
size_t fft_layout_next_length(size_t length);

FftLayout fft_layout_create(size_t length);
void fft_layout_free(FftLayout *layout);

/* Adds what the real_power kernel needs, if it can run on this layout. */
bool fft_layout_add_real_roots(FftLayout *layout);

/* The size of the `cells` that the kernel works in. */
size_t fft_layout_cell_floats(const FftLayout *layout);
/* Puts an interleaved pair of weights for each point into the kernel's order. */
float *fft_layout_pack(const FftLayout *layout, const float *weights);

#endif

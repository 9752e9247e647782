/* A change of sample rate, streamed through libsoxr at its high quality. */
#ifndef SPECGRAM_AUDIO_RESAMPLER_H
#define SPECGRAM_AUDIO_RESAMPLER_H

#include <stdint.h>

#include "base/error.h"

typedef struct Resampler Resampler;

/* Up to `count` interleaved frames: 0 at the end, -1 on failure. */
typedef int64_t (*ResamplerInput)(void *context, float *frames, size_t count, Error *error);

Resampler *resampler_create(double from_rate, double to_rate, size_t channels, ResamplerInput input,
                            void *context, Error *error);
void resampler_free(Resampler *resampler);

/* Rounded up, as librosa has it. */
int64_t resampler_length(int64_t frames, double from_rate, double to_rate);
int64_t resampler_read(Resampler *resampler, float *frames, size_t count, Error *error);
/* The share of the input's variance that has come out so far. */
double resampler_kept_energy(const Resampler *resampler);

#endif

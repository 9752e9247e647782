/* Timing for the benchmarks that run inside one process. */
#ifndef SPECGRAM_TESTS_BENCH_H
#define SPECGRAM_TESTS_BENCH_H

#include <math.h>
#include <stdint.h>
#include <time.h>

#include "base/memory.h"

typedef struct {
    void (*run)(void *context);
    void *context;
    double best_seconds;
} Contender;

static inline double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The contenders take turns, so that a busy spell of the machine falls on all alike. */
static inline void bench_race(Contender *contenders, size_t count, double seconds)
{
    for (size_t i = 0; i < count; i++)
        contenders[i].best_seconds = INFINITY;
    for (double end = bench_now() + seconds; bench_now() < end;) {
        for (Contender *each = contenders; each < contenders + count; each++) {
            double start = bench_now();
            each->run(each->context);
            each->best_seconds = fmin(each->best_seconds, bench_now() - start);
        }
    }
}

static inline float *bench_noise(size_t count, float level)
{
    float *samples = mem_floats(count);
    uint32_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        samples[i] = level * ((float)(state >> 8) * 0x1p-23F - 1);
    }
    return samples;
}

#endif

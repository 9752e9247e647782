/* The values that the ends of a colour map stand for. */
#ifndef SPECGRAM_PLOT_RANGE_H
#define SPECGRAM_PLOT_RANGE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double low, high;
} Range;

/* From near the noise floor to near the `peak`. Values at or below `silence` are not noise. */
Range range_fit_decibels(const float *values, size_t count, float peak, float silence);
/* For values on any other scale. */
Range range_fit(const float *values, size_t count, float peak);

#endif

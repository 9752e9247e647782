/* NumPy's .npy format. */
#ifndef SPECGRAM_FORMAT_NPY_H
#define SPECGRAM_FORMAT_NPY_H

#include "base/shape.h"

/* Arrays are held in memory; this is 8 GiB of floats. */
#define NPY_MAX_CELLS (INT64_C(1) << 31)

/* For float32 in C order. Its length depends only on the rank, so it can be amended in place. */
void npy_add_header(Text *header, const Shape *shape);

typedef struct {
    Shape shape; /* a complex array gains a last axis of 2 */
    bool is_complex;
    float *values; /* in C order */
} NpyArray;

/* Reads versions 1 to 3, either byte order and axis order, and any type of number. */
bool npy_read(int fd, NpyArray *array, Error *error);

#endif

/* The sizes of an array's axes. */
#ifndef SPECGRAM_BASE_SHAPE_H
#define SPECGRAM_BASE_SHAPE_H

#include "base/text.h"

enum { SHAPE_MAX_RANK = 32 };

typedef struct {
    size_t rank;
    int64_t sizes[SHAPE_MAX_RANK];
} Shape;

void shape_add(Shape *shape, int64_t size);
/* The product of the sizes, or INT64_MAX if it is larger. */
int64_t shape_cells(const Shape *shape);
/* As "2, 500, 513". */
void shape_format(Text *text, const Shape *shape);
/* As NumPy's reshape: one size of `wanted` may be -1. Leaves `shape` alone if it does not fit. */
bool shape_reshape(Shape *shape, const Shape *wanted, Error *error);

#endif

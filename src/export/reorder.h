/* Swaps the two outer axes of a stream of floats: [record][item][element] comes out as
 * [item][record][element]. Blocks of records are turned in memory and spooled, so memory is
 * bounded. */
#ifndef SPECGRAM_EXPORT_REORDER_H
#define SPECGRAM_EXPORT_REORDER_H

#include "base/error.h"
#include "dsp/kernels/kernels.h"

typedef struct Reorder Reorder;

/* Takes the result in pieces of any size. */
typedef bool (*ReorderOutput)(void *context, const float *values, size_t count, Error *error);

/* `element` is in floats. */
Reorder *reorder_create(const Kernels *kernels, size_t items, size_t element);
void reorder_free(Reorder *reorder);

/* In pieces of any size. */
bool reorder_push(Reorder *reorder, const float *values, size_t count, Error *error);
/* After a whole number of records. Leaves it empty and ready for more. */
bool reorder_drain(Reorder *reorder, ReorderOutput output, void *context, Error *error);

#endif

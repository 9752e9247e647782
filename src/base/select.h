/* Order statistics without a full sort. Both functions reorder `values`, which holds no NaN. */
#ifndef SPECGRAM_BASE_SELECT_H
#define SPECGRAM_BASE_SELECT_H

#include <stddef.h>

/* The value that sorting would put at `rank`. */
float select_rank(float *values, size_t count, size_t rank);
/* The middle value twice, or the two middle ones. */
void select_middle(float *values, size_t count, float *lower, float *upper);

#endif

#include "base/select.h"

#include <stdint.h>

float select_rank(float *values, size_t count, size_t rank)
{
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1;
    /* Scattered pivots keep ordered input, such as a sweep, from taking quadratic time. */
    for (uint32_t state = 1; low < high; state = state * 1664525 + 1013904223) {
        float pivot = values[low + (ptrdiff_t)(state >> 4) % (high - low + 1)];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                float kept = values[left];
                values[left++] = values[right];
                values[right--] = kept;
            }
        }
        if ((ptrdiff_t)rank > right)
            low = left;
        if ((ptrdiff_t)rank < left)
            high = right;
    }
    return values[rank];
}

void select_middle(float *values, size_t count, float *lower, float *upper)
{
    *lower = *upper = select_rank(values, count, count / 2);
    if (count % 2 == 0)
        *lower = select_rank(values, count / 2, count / 2 - 1);
}

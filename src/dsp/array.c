#include "dsp/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "dsp/isa.h"
#include "dsp/taps.h"

static void resize_across(const ResizeKernels *kernels, const Taps *taps, const float *rows,
                          size_t width, float *out)
{
    for (const TapRun *run = taps->runs; run < taps->runs + taps->outputs; run++, out += width) {
        if (run->count)
            kernels->join_rows(rows + run->first * width, width,
                               taps->weights ? taps->weights + run->weights : NULL, run->count,
                               width, false, out);
        for (size_t i = 0; run->count == 0 && i < width; i++)
            out[i] = taps->fill;
    }
}

static bool has_nan(const float *values, size_t count)
{
    enum { BLOCK = 16 }; /* a fixed count, which compilers turn into vectors */
    int found[BLOCK] = {0}, any = 0;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        for (size_t lane = 0; lane < BLOCK; lane++)
            found[lane] |= isnan(values[i + lane]) != 0;
    for (size_t lane = 0; lane < BLOCK; lane++)
        any |= found[lane] || (i + lane < count && isnan(values[i + lane]));
    return any;
}

/* A vector maximum keeps a NaN only if it comes first. NumPy and PyTorch keep any. */
static void restore_nans(const Taps *taps, const float *rows, size_t width, float *out)
{
    if (!has_nan(rows, taps->inputs * width))
        return;
    for (const TapRun *run = taps->runs; run < taps->runs + taps->outputs; run++, out += width)
        for (size_t i = 0; i < run->count * width; i++)
            if (isnan(rows[run->first * width + i]))
                out[i % width] = NAN;
}

static float *resize_dimension(const ResizeKernels *kernels, const float *values, Shape *shape,
                               size_t dimension, const ResizeAxis *axis)
{
    size_t outer = 1, inner = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        outer *= i < dimension ? (size_t)shape->sizes[i] : 1;
        inner *= i > dimension ? (size_t)shape->sizes[i] : 1;
    }
    Taps taps = resize_taps(axis);
    float *out = mem_floats(outer * taps.outputs * inner);
    /* The scratch holds TAPS_ROWS rows, which would dwarf an array of a few long ones. */
    bool along_rows = inner == 1 && outer >= TAPS_ROWS / 4;
    if (along_rows) {
        float *scratch = taps_create_scratch(&taps);
        kernels->apply_taps(&taps, values, outer, out, scratch);
        free(scratch);
    }
    for (size_t i = 0; i < outer; i++) {
        const float *rows = values + i * taps.inputs * inner;
        float *results = out + i * taps.outputs * inner;
        if (!along_rows)
            resize_across(kernels, &taps, rows, inner, results);
        if (axis->mode.interp == INTERP_MAX)
            restore_nans(&taps, rows, inner, results);
    }
    taps_free(&taps);
    shape->sizes[dimension] = axis->outputs;
    return out;
}

/* Both passes over the last two dimensions, a few rows at a time, which then stay in the cache. */
static float *resize_planes(const ResizeKernels *kernels, const float *values, Shape *shape,
                            const ResizeAxis *across, const ResizeAxis *along)
{
    Taps rows = resize_taps(across), columns = resize_taps(along);
    size_t planes = (size_t)shape_cells(shape) / rows.inputs / columns.inputs;
    float *out = mem_floats(planes * rows.outputs * columns.outputs), *next = out;
    float *joined = mem_floats(TAPS_ROWS * columns.inputs),
          *scratch = taps_create_scratch(&columns);
    for (size_t plane = 0; plane < planes; plane++, values += rows.inputs * columns.inputs) {
        for (size_t first = 0; first < rows.outputs; first += TAPS_ROWS) {
            Taps band = rows;
            band.runs += first;
            band.outputs = min_size(rows.outputs - first, TAPS_ROWS);
            resize_across(kernels, &band, values, columns.inputs, joined);
            kernels->apply_taps(&columns, joined, band.outputs, next, scratch);
            next += band.outputs * columns.outputs;
        }
    }
    free(joined);
    free(scratch);
    taps_free(&rows);
    taps_free(&columns);
    shape->sizes[shape->rank - 2] = across->outputs;
    shape->sizes[shape->rank - 1] = along->outputs;
    return out;
}

/* The axis of the last dimension, if it can be done together with `axis`, which comes before it. */
static const ResizeAxis *partner_of(const ResizeAxis *axis, const Shape *shape,
                                    const size_t *dimensions, const ResizeAxis *axes, size_t count)
{
    if (dimensions[axis - axes] + 2 != shape->rank || axis->outputs >= axis->inputs ||
        axis->outputs < TAPS_ROWS || resize_pools(axis))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (dimensions[i] + 1 == shape->rank && axes[i].outputs < axes[i].inputs &&
            !resize_pools(&axes[i]))
            return &axes[i];
    return NULL;
}

/* Shrinking comes before growing, so that no array between passes is the largest. The last
 * dimension costs most, so it gets the smallest array: it shrinks last and grows first. */
static size_t turn_of(const ResizeAxis *axis, size_t dimension)
{
    return axis->outputs < axis->inputs ? dimension : 2 * SHAPE_MAX_RANK - 1 - dimension;
}

float *array_resize(const Kernels *kernels, const float *values, Shape *shape,
                    const size_t *dimensions, const ResizeAxis *axes, size_t count)
{
    uint64_t mode = isa_flush_denormals();
    float *result = NULL;
    const ResizeAxis *partner = NULL;
    for (size_t turn = 0; turn < 2 * (size_t)SHAPE_MAX_RANK; turn++) {
        for (size_t i = 0; i < count; i++) {
            if (turn_of(&axes[i], dimensions[i]) != turn || resize_is_identity(&axes[i]) ||
                &axes[i] == partner)
                continue;
            const float *from = result ? result : values;
            partner = partner_of(&axes[i], shape, dimensions, axes, count);
            float *next =
                partner ? resize_planes(kernels->resize, from, shape, &axes[i], partner)
                        : resize_dimension(kernels->resize, from, shape, dimensions[i], &axes[i]);
            free(result);
            result = next;
        }
    }
    isa_restore_denormals(mode);
    size_t cells = (size_t)shape_cells(shape);
    return result ? result : memcpy(mem_floats(cells), values, cells * sizeof(float));
}

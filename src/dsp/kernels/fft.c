/* A complex FFT of rows x columns points: decimation in time down the columns, which fill the
 * vector lanes, then one pass across them. docs/fft.md derives it. */
#include "dsp/kernels/butterflies.h"

/* Passes run one after the other within a block of at most this many cells, which fits in L1. */
enum { BLOCK_CELLS = 256 };

INLINE Complex load_cell(const float *cell)
{
    return complex_in_registers((Complex){vec_load(cell), vec_load(cell + FFT_LANES)});
}

INLINE void store_cells(float *cells, size_t step, const Complex *x, size_t count)
{
    EACH (j, count) {
        vec_store(cells + j * step, x[j].re);
        vec_store(cells + j * step + FFT_LANES, x[j].im);
    }
}

/* What one butterfly of the first pass reads. */
typedef struct {
    const float *rows, *weights;
    size_t step;
} Input;

/* Separates a row of interleaved input into the lanes that fft_lane_of() names. */
INLINE Complex load_row(Input in, size_t j)
{
    Complex both = load_cell(in.rows + j * in.step);
    return (Complex){quad_evens(both.re, both.im), quad_odds(both.re, both.im)};
}

INLINE Complex load_weighted(Input in, size_t j)
{
    Complex x = load_row(in, j);
    const float *weight = in.weights + j * FFT_CELL;
    return (Complex){vec_mul(x.re, vec_load(weight)), vec_mul(x.im, vec_load(weight + FFT_LANES))};
}

/* The 2-point step of weighted rows j and k, with one of the products folded into it. */
INLINE void load_weighted_pair(Input in, size_t j, size_t k, Complex *x)
{
    Complex a = load_weighted(in, j), b = load_row(in, k), w = load_cell(in.weights + k * FFT_CELL);
    x[j] = (Complex){vec_fma(b.re, w.re, a.re), vec_fma(b.im, w.im, a.im)};
    x[k] = (Complex){vec_fnma(b.re, w.re, a.re), vec_fnma(b.im, w.im, a.im)};
}

/* Four DFTs of 4 points, then four more. Done in this order, few values wait in memory. */
INLINE void first_butterfly16(Input in, float *cells)
{
    Complex x[16];
    EACH (j, 4) {
        load_weighted_pair(in, j, j + 8, x);
        load_weighted_pair(in, j + 4, j + 12, x);
        finish4(&x[j], &x[j + 4], &x[j + 8], &x[j + 12]);
    }
    EACH (k, 4) {
        finish16_quarter(x + 4 * k, k);
        store_cells(cells + k * FFT_CELL, 4 * (size_t)FFT_CELL, x + 4 * k, 4);
    }
}

INLINE void first_butterfly(Input in, float *cells, size_t radix)
{
    if (radix == 16) {
        first_butterfly16(in, cells);
        return;
    }
    Complex x[MAX_RADIX];
    EACH (j, radix) {
        if (radix % 2)
            x[j] = load_weighted(in, j);
        else if (j < radix / 2)
            load_weighted_pair(in, j, j + radix / 2, x);
    }
    dft_finish(x, radix);
    store_cells(cells, FFT_CELL, x, radix);
}

/* Reads the input in order and scatters the results, so that no pass has to reverse digits. */
INLINE void first_pass(const FftLayout *layout, const float *input, FftWeights weights,
                       float *cells, size_t rows, size_t columns, size_t radix)
{
    size_t count = rows / radix;
    const uint32_t *targets = layout->targets;
    for (size_t i = 0; i < count; i++, input += 2 * columns, weights.cells += weights.step)
        for (size_t lane = 0; lane < FFT_LANES; lane += LANES)
            first_butterfly((Input){input + lane, weights.cells + lane, count * 2 * columns},
                            cells + targets[i] + lane, radix);
}

/* A pass down the columns has one twiddle for all lanes; the cross pass has one in each. */
typedef enum { TWIDDLES_NONE, TWIDDLES_SHARED, TWIDDLES_PER_LANE } TwiddleKind;

INLINE Complex twiddle(const float *table, size_t j, TwiddleKind kind)
{
    if (kind == TWIDDLES_PER_LANE)
        return load_cell(table + (j - 1) * FFT_CELL);
    return (Complex){vec_all(table[2 * j - 2]), vec_all(table[2 * j - 1])};
}

/* Multiplies point j by its twiddle, and for an even radix joins it with point j + radix / 2. */
INLINE void start_point(Complex *x, size_t j, size_t radix, const float *table, TwiddleKind kind)
{
    size_t k = j + radix / 2;
    if (j && kind != TWIDDLES_NONE)
        x[j] = complex_mul(x[j], twiddle(table, j, kind));
    if (radix % 2)
        return;
    if (kind != TWIDDLES_NONE)
        x[k] = complex_mul(x[k], twiddle(table, k, kind));
    dft2(&x[j], &x[k]);
}

INLINE void butterfly(float *cells, size_t step, const float *table, TwiddleKind kind, size_t radix)
{
    size_t starts = radix % 2 ? radix : radix / 2;
    for (size_t lane = 0; lane < FFT_LANES; lane += LANES) {
        Complex x[MAX_RADIX];
        EACH (j, starts) {
            x[j] = load_cell(cells + lane + j * step);
            if (radix % 2 == 0)
                x[j + starts] = load_cell(cells + lane + (j + starts) * step);
            start_point(x, j, radix, table, kind);
        }
        dft_finish(x, radix);
        store_cells(cells + lane, step, x, radix);
    }
}

INLINE void later_pass(const float *table, float *cells, size_t count, size_t span, size_t radix)
{
    size_t step = span * FFT_CELL;
    for (float *group = cells; group < cells + count * FFT_CELL; group += radix * step) {
        butterfly(group, step, table, TWIDDLES_NONE, radix);
        for (size_t k = 1; k < span; k++)
            butterfly(group + k * FFT_CELL, step, table + 2 * k * (radix - 1), TWIDDLES_SHARED,
                      radix);
    }
}

/* Turns LANES cells on their side, so that the lanes hold consecutive outputs, and transforms. */
INLINE void cross_butterfly(const float *cells, const float *table, Split output, size_t row,
                            size_t rows, size_t columns)
{
    Complex x[MAX_RADIX];
    EACH (half, 2) {
        Vec re[4], im[4];
        EACH (i, 4) {
            const float *low = cells + i * FFT_CELL, *high = low + (LANES - 4) * FFT_CELL;
            re[i] = vec_load_halves(low, high, half);
            im[i] = vec_load_halves(low + FFT_LANES, high + FFT_LANES, half);
        }
        quad_transpose(re);
        quad_transpose(im);
        EACH (i, 4)
            x[fft_lane_of(4 * half + i)] = (Complex){re[i], im[i]};
        /* Half a cell holds columns 0, 1, 4 and 5, or the others: whole pairs when there are 8. */
        if (columns == FFT_LANES)
            EACH (i, 2)
                start_point(x, 2 * half + i, columns, table, TWIDDLES_PER_LANE);
    }
    size_t starts = columns % 2 ? columns : columns / 2;
    if (columns < FFT_LANES)
        EACH (c, starts)
            start_point(x, c, columns, table, TWIDDLES_PER_LANE);
    dft_finish(x, columns);
    EACH (c, columns)
        complex_store(output, row + c * rows, x[c]);
}

INLINE void cross_pass(const float *table, const float *cells, Split output, size_t rows,
                       size_t columns)
{
    size_t vectors = (rows + LANES - 1) / LANES;
    /* A last, partly filled vector spills onto the outputs of the first, so it goes first. */
    size_t row = rows % LANES ? (vectors - 1) * LANES : 0;
    for (size_t i = 0; i < vectors; i++) {
        const float *twiddles =
            table + row / FFT_LANES * (columns - 1) * FFT_CELL + row % FFT_LANES;
        cross_butterfly(cells + row * FFT_CELL, twiddles, output, row, rows, columns);
        row = rows % LANES && i == 0 ? 0 : row + LANES;
    }
}

/* One function for each radix, so that each has the registers to itself. */
#define DEFINE_FIRST(radix)                                                                        \
    static void first_##radix(const FftLayout *layout, const float *input, FftWeights weights,     \
                              float *cells)                                                        \
    {                                                                                              \
        first_pass(layout, input, weights, cells, layout->rows, layout->columns, radix);           \
    }
#define DEFINE_LATER(radix)                                                                        \
    static void later_##radix(const FftPass *pass, float *cells, size_t count)                     \
    {                                                                                              \
        later_pass(pass->twiddles, cells, count, pass->span, radix);                               \
    }
#define DEFINE_CROSS(columns)                                                                      \
    static void cross_##columns(const FftLayout *layout, const float *cells, Split output)         \
    {                                                                                              \
        cross_pass(layout->cross_twiddles, cells, output, layout->rows, columns);                  \
    }
#define LIST_FIRST(radix) [radix] = first_##radix,
#define LIST_LATER(radix) [radix] = later_##radix,
#define LIST_CROSS(columns) [columns] = cross_##columns,

/* clang-format off */
#define TWO_TO_EIGHT(APPLY) APPLY(2) APPLY(3) APPLY(4) APPLY(5) APPLY(6) APPLY(7) APPLY(8)
#define ALL_FIRST(APPLY) APPLY(1) TWO_TO_EIGHT(APPLY) APPLY(9) APPLY(16)
#define ALL_LATER(APPLY) TWO_TO_EIGHT(APPLY) APPLY(9)
#define ALL_CROSS(APPLY) APPLY(1) TWO_TO_EIGHT(APPLY)

ALL_FIRST(DEFINE_FIRST)
ALL_LATER(DEFINE_LATER)
ALL_CROSS(DEFINE_CROSS)

static void (*const first_passes[])(const FftLayout *, const float *, FftWeights, float *) = {
    ALL_FIRST(LIST_FIRST)};
static void (*const later_passes[])(const FftPass *, float *, size_t) = {ALL_LATER(LIST_LATER)};
static void (*const cross_passes[])(const FftLayout *, const float *, Split) = {
    ALL_CROSS(LIST_CROSS)};
/* clang-format on */

/* Runs passes 1 to `last` depth first, so that only the few longest ones leave the cache. */
static void join_columns(const FftLayout *layout, unsigned last, float *cells)
{
    const FftPass *pass = &layout->passes[last];
    size_t count = pass->span * pass->radix;
    unsigned next = 1;
    if (count > BLOCK_CELLS) {
        for (size_t part = 0; part < count; part += pass->span)
            join_columns(layout, last - 1, cells + part * FFT_CELL);
        next = last;
    }
    for (; next <= last; next++)
        later_passes[layout->passes[next].radix](&layout->passes[next], cells, count);
}

/* The same passes with every stride a constant, for 8 columns and one or two known radices. */
INLINE void short_transform(const FftLayout *layout, const float *input, FftWeights weights,
                            float *cells, Split output, size_t first, size_t second)
{
    size_t rows = first * second;
    first_pass(layout, input, weights, cells, rows, FFT_LANES, first);
    if (second > 1)
        later_pass(layout->passes[1].twiddles, cells, rows, first, second);
    cross_pass(layout->cross_twiddles, cells, output, rows, FFT_LANES);
}

static void transform(const FftLayout *layout, const float *input, FftWeights weights, float *cells,
                      Split output)
{
    /* The most used lengths: real frames of 256 to 2,048 samples. */
    switch (layout->columns == FFT_LANES ? layout->rows : 0) {
    case 16:
        short_transform(layout, input, weights, cells, output, 16, 1);
        break;
    case 32:
        short_transform(layout, input, weights, cells, output, 8, 4);
        break;
    case 64:
        short_transform(layout, input, weights, cells, output, 8, 8);
        break;
    case 128:
        short_transform(layout, input, weights, cells, output, 16, 8);
        break;
    default:
        first_passes[layout->passes[0].radix](layout, input, weights, cells);
        join_columns(layout, layout->pass_count - 1, cells);
        cross_passes[layout->columns](layout, cells, output);
    }
}

const FftKernels KERNEL_NAME(fft_kernels) = {transform};

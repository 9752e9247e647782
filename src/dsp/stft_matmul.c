/* The matrix engine: frames times a DFT matrix that has the window folded in, a row for each sample
 * under the window and two columns for each wanted bin. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "dsp/roots.h"
#include "dsp/stft_engine.h"

enum { BLOCK_FRAMES = 48 }; /* a multiple of the height of both of the kernel's tiles */

typedef struct {
    Stft base;
    PanelMatrix matrix;
} MatmulEngine;

void stft_matrix_rows(const StftSpec *spec, size_t first_sample, size_t count, float *rows)
{
    Roots roots = roots_create(spec->length);
    for (uint64_t sample = first_sample; sample < first_sample + count; sample++) {
        for (size_t b = 0; b < spec->bins; b++) {
            Root root = roots_at(&roots, sample * (spec->first_bin + b));
            *rows++ = (float)root.re;
            *rows++ = (float)root.im;
        }
    }
    roots_free(&roots);
}

static void fill_matrix(const StftSpec *spec, PanelMatrix *matrix)
{
    Roots roots = roots_create(spec->length);
    for (size_t b = 0; b < spec->bins; b++) {
        size_t within = 2 * b % MATMUL_PANEL;
        float *entry = matrix->panels + (2 * b - within) * matrix->depth + within;
        for (size_t i = 0; i < spec->window_length; i++, entry += MATMUL_PANEL) {
            Root root =
                roots_at(&roots, (uint64_t)(spec->window_start + i) * (spec->first_bin + b));
            float re = (float)(root.re * spec->window[i]), im = (float)(root.im * spec->window[i]);
            entry[0] = re;
            entry[1] = im;
            if (spec->iq) {
                entry += MATMUL_PANEL;
                entry[0] = -im;
                entry[1] = re;
            }
        }
    }
    roots_free(&roots);
}

static void run(const Stft *stft, const float *samples, size_t step, size_t frames, float *rows,
                float *scratch)
{
    const StftSpec *spec = &stft->spec;
    const PanelMatrix *matrix = &((const MatmulEngine *)stft)->matrix;
    size_t padded = round_up(matrix->columns, MATMUL_PANEL), width = stft_row_floats(spec);
    samples += spec->window_start * stft_sample_floats(spec);
    for (size_t done = 0; done < frames; done += BLOCK_FRAMES) {
        size_t count = min_size(frames - done, BLOCK_FRAMES);
        spec->kernels->matmul->multiply(samples + done * step, step, count, matrix, scratch,
                                        padded);
        for (size_t t = 0; t < count; t++, rows += width) {
            if (spec->power)
                spec->kernels->spectrum->power(scratch + t * padded, spec->bins, rows);
            else
                memcpy(rows, scratch + t * padded, width * sizeof(float));
        }
    }
}

static void release(Stft *stft)
{
    free(((MatmulEngine *)stft)->matrix.panels);
}

Stft *stft_matmul_create(const StftSpec *spec)
{
    MatmulEngine *engine = mem_zeroed(1, sizeof *engine);
    engine->base = (Stft){.spec = *spec,
                          .scratch_floats = BLOCK_FRAMES * round_up(2 * spec->bins, MATMUL_PANEL),
                          .run = run,
                          .release = release};
    engine->matrix = (PanelMatrix){
        .panels = mem_zeroed_floats(stft_matrix_bytes(spec) / sizeof(float)),
        .depth = spec->window_length * stft_sample_floats(spec),
        .columns = 2 * spec->bins,
    };
    fill_matrix(spec, &engine->matrix);
    return &engine->base;
}

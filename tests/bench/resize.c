/* Times one resize of an array in memory, with its taps and its new array, as the peers are timed.
 * Usage: resize linear|cubic ROWS COLUMNS NEW_ROWS NEW_COLUMNS */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "dsp/array.h"
#include "dsp/isa.h"

typedef struct {
    float *values;
    Shape shape;
    ResizeAxis axes[2];
} Job;

static void job_run(void *context)
{
    static const size_t dimensions[] = {0, 1};
    const Job *job = context;
    Shape shape = job->shape;
    free(array_resize(isa_usable(0), job->values, &shape, dimensions, job->axes, 2));
}

int main(int argc, char **argv)
{
    if (argc != 6)
        return EXIT_FAILURE;
    ResizeMode mode = {.interp = strcmp(argv[1], "cubic") == 0 ? INTERP_CUBIC : INTERP_LINEAR,
                       .cubic_a = -0.75};
    Job job = {0};
    for (int i = 0; i < 2; i++) {
        shape_add(&job.shape, strtoll(argv[2 + i], NULL, 10));
        job.axes[i] =
            resize_axis_to_size(&mode, job.shape.sizes[i], strtoll(argv[4 + i], NULL, 10));
    }
    job.values = bench_noise((size_t)shape_cells(&job.shape), 1);
    mem_keep_freed(); /* as onnxruntime's arena does between runs */
    Contender contender = {job_run, &job, 0};
    bench_race(&contender, 1, 0.5);
    printf("%g\n", contender.best_seconds);
    free(job.values);
    return EXIT_SUCCESS;
}

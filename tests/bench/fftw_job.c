/* Compiled with the flags of our best kernels. Its two loops use the same vector operations. */
#include "fftw_job.h"

#include <fftw3.h>
#include <stdlib.h>

#include "base/memory.h"
#include "dsp/kernels/complex.h"

struct FftwJob {
    size_t length;
    float *window, *frame, *spectrum;
    fftwf_plan plan;
};

FftwJob *fftw_job_create(size_t length, const double *window)
{
    FftwJob *job = mem_zeroed(1, sizeof *job);
    job->length = length;
    job->window = mem_floats(length);
    job->frame = mem_floats(length);
    job->spectrum = mem_floats(length + 2);
    for (size_t i = 0; i < length; i++)
        job->window[i] = (float)window[i];
    job->plan = fftwf_plan_dft_r2c_1d((int)length, job->frame, (fftwf_complex *)job->spectrum,
                                      FFTW_MEASURE | FFTW_DESTROY_INPUT);
    return job;
}

void fftw_job_run(FftwJob *job, const float *samples, size_t hop, size_t frames, float *rows)
{
    size_t length = job->length, bins = length / 2 + 1;
    const float *window = job->window, *spectrum = job->spectrum;
    float *frame = job->frame;
    for (size_t t = 0; t < frames; t++, samples += hop, rows += bins) {
        for (size_t i = 0; i < length; i += LANES)
            vec_store(frame + i, vec_mul(vec_load(samples + i), vec_load(window + i)));
        fftwf_execute(job->plan);
        for (size_t k = 0; k < bins; k += LANES)
            vec_store(rows + k, complex_power(complex_load_pairs(spectrum + 2 * k)));
    }
}

void fftw_job_free(FftwJob *job)
{
    fftwf_destroy_plan(job->plan);
    free(job->window);
    free(job->frame);
    free(job->spectrum);
    free(job);
}

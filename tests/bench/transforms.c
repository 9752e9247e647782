/* Window, FFT and power on one thread: against FFTW, between our engines, and on awkward input. */
#include <stdio.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "bench.h"
#include "dsp/isa.h"
#include "dsp/stft.h"
#include "dsp/window.h"
#include "fftw_job.h"

typedef struct {
    Stft *stft;
    FftwJob *fftw;
    float *samples, *rows, *scratch;
    size_t hop, frames, bins;
} Job;

static StftSpec spec_of(size_t length, Engine engine)
{
    return (StftSpec){.kernels = isa_usable(0),
                      .engine = engine,
                      .length = length,
                      .window_length = length,
                      .bins = length / 2 + 1,
                      .power = true};
}

static Job job_create(StftSpec spec, bool on_fftw, float level)
{
    double *window = window_create(window_find("hann"), 0, spec.window_length, false);
    Job job = {.hop = max_size(spec.length / 4, 1),
               .frames = max_size(65536 / spec.length, 8),
               .bins = spec.bins};
    spec.window = window;
    job.samples = bench_noise(job.frames * job.hop + spec.length, level);
    job.rows = mem_zeroed_floats(job.frames * spec.bins);
    if (on_fftw) {
        job.fftw = fftw_job_create(spec.length, window);
    } else {
        job.stft = stft_create(&spec);
        job.scratch = stft_create_scratch(job.stft);
    }
    free(window);
    return job;
}

static void job_run(void *context)
{
    Job *job = context;
    if (job->fftw)
        fftw_job_run(job->fftw, job->samples, job->hop, job->frames, job->rows);
    else
        stft_run(job->stft, job->samples, job->hop, job->frames, job->rows, job->scratch);
}

static void job_free(Job *job)
{
    if (job->fftw)
        fftw_job_free(job->fftw);
    stft_free(job->stft);
    free(job->samples);
    free(job->rows);
    free(job->scratch);
}

static bool same_results(const Job *a, const Job *b)
{
    double error = 0, size = 0;
    for (size_t i = 0; i < a->frames * a->bins; i++) {
        error += pow(a->rows[i] - b->rows[i], 2);
        size += pow(b->rows[i], 2);
    }
    return error < 1e-11 * size;
}

/* Prints both times and the ratio, and frees the jobs. */
static void race(Job ours, Job peer, bool must_agree, double seconds)
{
    Contender contenders[] = {{job_run, &ours, 0}, {job_run, &peer, 0}};
    bench_race(contenders, COUNT_OF(contenders), seconds);
    if (must_agree && !same_results(&ours, &peer)) {
        fputs("the results differ\n", stderr);
        exit(EXIT_FAILURE);
    }
    double scale = 1e9 / (double)ours.frames, first = contenders[0].best_seconds,
           second = contenders[1].best_seconds;
    printf("| %.0f | %.0f | %.2f |", first * scale, second * scale, second / first);
    job_free(&ours);
    job_free(&peer);
}

static void against_fftw(void)
{
    static const struct {
        size_t length;
        double target;
    } cases[] = {{256, 2},    {512, 2},    {1024, 2}, {2048, 2}, {400, 1.5}, {640, 1.5},
                 {4096, 1.5}, {8192, 1.5}, {1009, 1}, {4410, 1}, {16384, 1}, {65536, 1}};
    printf("| Length | Ours (%s), ns | FFTW, ns | Ratio | Target |\n|---|---|---|---|---|\n",
           isa_usable(0)->name);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        StftSpec spec = spec_of(cases[i].length, ENGINE_AUTO);
        printf("| %zu ", spec.length);
        race(job_create(spec, false, 1), job_create(spec, true, 1), true, 1.5);
        printf(" %g |\n", cases[i].target);
    }
}

static void against_ourselves(void)
{
    StftSpec best = spec_of(1024, ENGINE_FFT), other = best;
    printf("\n| Length 1024 | ns | %s on noise, ns | Ratio |\n|---|---|---|---|\n",
           best.kernels->name);
    for (size_t i = 1; (other.kernels = isa_usable(i)); i++) {
        printf("| %s ", other.kernels->name);
        race(job_create(other, false, 1), job_create(best, false, 1), true, 0.7);
        printf("\n");
    }
    for (int denormal = 0; denormal < 2; denormal++) {
        printf("| %s ", denormal ? "denormals" : "silence");
        race(job_create(best, false, denormal ? 1e-39F : 0), job_create(best, false, 1), false,
             0.5);
        printf("\n");
    }
}

static void between_engines(void)
{
    static const size_t cases[][3] = {
        {8, 8, 5},        {13, 13, 7},       {32, 32, 17},    {47, 47, 24},     {64, 64, 33},
        {101, 101, 51},   {251, 251, 126},   {1024, 1024, 4}, {1024, 1024, 16}, {1024, 64, 64},
        {1009, 1009, 16}, {1009, 1009, 128}, {8192, 8192, 4}};
    printf("\n| Length | Window | Bins | Matrix, ns | FFT, ns | Ratio | `auto` takes "
           "|\n|---|---|---|---|---|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        StftSpec spec = spec_of(cases[i][0], ENGINE_AUTO);
        spec.window_length = cases[i][1];
        spec.bins = cases[i][2];
        StftSpec matrix = spec, fft = spec;
        matrix.engine = ENGINE_MATMUL;
        fft.engine = ENGINE_FFT;
        printf("| %zu | %zu | %zu ", spec.length, spec.window_length, spec.bins);
        race(job_create(matrix, false, 1), job_create(fft, false, 1), true, 0.25);
        printf(" %s |\n", stft_engine(&spec) == ENGINE_MATMUL ? "matrix" : "FFT");
    }
}

int main(void)
{
    against_fftw();
    against_ourselves();
    between_engines();
    return EXIT_SUCCESS;
}

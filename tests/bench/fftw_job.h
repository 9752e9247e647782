/* Window, FFT and power on FFTW: the peer of the kernel benchmark. */
#ifndef SPECGRAM_TESTS_FFTW_JOB_H
#define SPECGRAM_TESTS_FFTW_JOB_H

#include <stddef.h>

typedef struct FftwJob FftwJob;

FftwJob *fftw_job_create(size_t length, const double *window);
void fftw_job_run(FftwJob *job, const float *samples, size_t hop, size_t frames, float *rows);
void fftw_job_free(FftwJob *job);

#endif

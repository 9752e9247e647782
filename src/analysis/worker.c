#include "analysis/worker.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/clip_samples.h"
#include "analysis/overview.h"
#include "base/memory.h"

enum { CHUNK_SAMPLES = 1 << 15 };

struct Worker {
    const Analysis *analysis;
    Shortcuts shortcuts;
    size_t width; /* floats in a row */
    int64_t chunk_frames;
    ClipSamples samples;
    PlanScratch scratch;
    float *channel_rows, *chunk_rows, *ones;
    int64_t boundary; /* the frame that starts the next pooled row */
};

Worker *worker_create(const Analysis *analysis, Shortcuts shortcuts)
{
    const Plan *plan = analysis->plan;
    size_t channels = analysis->info->channels, band_floats = plan->bands * plan->parts;
    /* A chunk stays in the cache from its samples to its rows. */
    size_t frames = stage_block_rows(max_size(band_floats, plan->spec.bins));
    frames = min_size(frames, max_size(CHUNK_SAMPLES / (size_t)analysis->framing.hop, 1));

    Worker *worker = mem_zeroed(1, sizeof *worker);
    *worker = (Worker){
        .analysis = analysis,
        .shortcuts = shortcuts,
        .width = channels * band_floats,
        .chunk_frames = (int64_t)frames,
        .samples = clip_samples_create(analysis, (int64_t)frames),
        .scratch = plan_create_scratch(plan, frames),
        .channel_rows = channels > 1 ? mem_floats(frames * band_floats) : NULL,
        .chunk_rows = shortcuts.pools ? mem_floats(frames * channels * band_floats) : NULL,
    };
    if (shortcuts.pools && analysis->settings->resize.interp == INTERP_MEAN) {
        worker->ones = mem_floats(frames);
        for (size_t i = 0; i < frames; i++)
            worker->ones[i] = 1;
    }
    return worker;
}

void worker_free(Worker *worker)
{
    clip_samples_free(&worker->samples);
    plan_free_scratch(&worker->scratch);
    free(worker->channel_rows);
    free(worker->chunk_rows);
    free(worker->ones);
    free(worker);
}

Tape *worker_tape(Worker *worker)
{
    return &worker->samples.tape;
}

static float *add_rows(RowBuffer *rows, size_t count, size_t width)
{
    rows->count += count;
    rows->values =
        mem_reserve(rows->values, &rows->value_capacity, rows->count, width * sizeof(float));
    return rows->values + (rows->count - count) * width;
}

static void transform(Worker *worker, const Job *job, Span frames, float *rows)
{
    const Analysis *analysis = worker->analysis;
    size_t channels = analysis->info->channels, band_floats = worker->width / channels;
    size_t count = (size_t)(frames.end - frames.first);
    for (size_t c = 0; c < channels; c++) {
        const float *samples = clip_samples_get(&worker->samples, job, frames, c);
        plan_run(analysis->plan, samples, (size_t)analysis->framing.hop, count,
                 channels > 1 ? worker->channel_rows : rows, &worker->scratch);
        for (size_t t = 0; channels > 1 && t < count; t++)
            memcpy(rows + t * worker->width + c * band_floats,
                   worker->channel_rows + t * band_floats, band_floats * sizeof(float));
    }
    if (worker->shortcuts.takes_logarithm)
        analysis->settings->kernels->values->logarithm(rows, count * worker->width,
                                                       analysis->plan->curve);
}

static int64_t next_boundary(const Analysis *analysis, int64_t frame)
{
    const ResizeAxis *axis = &analysis->columns.axis;
    int64_t boundary =
        analysis->overview ? overview_next_boundary(analysis->settings, frame) : INT64_MAX;
    if (frame >= axis->inputs)
        return boundary;
    return min_i64(boundary,
                   axis->inputs > axis->outputs ? resize_next_boundary(axis, frame) : frame + 1);
}

static void pool(Worker *worker, Span frames, RowBuffer *rows)
{
    const Analysis *analysis = worker->analysis;
    for (int64_t frame = frames.first, count; frame < frames.end; frame += count) {
        bool continues = rows->count > 0 && frame < worker->boundary;
        if (!continues) {
            add_rows(rows, 1, worker->width);
            rows->frames =
                mem_reserve(rows->frames, &rows->frames_capacity, rows->count, sizeof(int64_t));
            rows->frames[rows->count - 1] = 0;
            worker->boundary = next_boundary(analysis, frame);
        }
        count = min_i64(worker->boundary, frames.end) - frame;
        rows->frames[rows->count - 1] += count;
        analysis->settings->kernels->resize->join_rows(
            worker->chunk_rows + (size_t)(frame - frames.first) * worker->width, worker->width,
            worker->ones, (size_t)count, worker->width, continues,
            rows->values + (rows->count - 1) * worker->width);
    }
}

bool worker_run(Worker *worker, const Job *job, RowBuffer *rows, Error *error)
{
    rows->count = 0;
    for (int64_t first = job->frames.first; first < job->frames.end;
         first += worker->chunk_frames) {
        Span frames = {first, min_i64(first + worker->chunk_frames, job->frames.end)};
        if (!clip_samples_load(&worker->samples, job, frames, error))
            return false;
        if (worker->shortcuts.pools) {
            transform(worker, job, frames, worker->chunk_rows);
            pool(worker, frames, rows);
        } else {
            transform(worker, job, frames,
                      add_rows(rows, (size_t)(frames.end - first), worker->width));
        }
    }
    return true;
}

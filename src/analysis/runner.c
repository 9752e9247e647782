#include "analysis/runner.h"

#include <pthread.h>
#include <stdatomic.h>

#include "dsp/isa.h"

/* Long transforms get fewer threads, so that all their buffers together stay near this. */
#define THREADS_BYTES (INT64_C(1) << 30)
enum { BYTES_PER_POINT = 64 };

typedef struct {
    const Analysis *analysis;
    Shortcuts shortcuts;
    Stage *chain;
    Progress progress;

    pthread_mutex_t claim_lock;
    Schedule schedule;
    bool exhausted;
    int64_t claimed;

    pthread_mutex_t turn_lock;
    pthread_cond_t turn_changed;
    int64_t delivered;
    atomic_bool failed;
    Error *error;
} Runner;

/* A job that cannot be had takes a turn too, so that the first failure in time is the one told. */
static bool claim(Runner *runner, Worker *worker, Job *job, int64_t *turn, bool *good, Error *error)
{
    pthread_mutex_lock(&runner->claim_lock);
    bool taken = !runner->exhausted && !runner->failed;
    if (taken) {
        *good = schedule_next(&runner->schedule, job, worker_tape(worker), error);
        taken = !runner->schedule.finished;
        runner->exhausted = !taken || !*good;
        *turn = runner->claimed++;
    }
    pthread_mutex_unlock(&runner->claim_lock);
    return taken;
}

static bool deliver(const Runner *runner, const Job *job, Rows rows, Error *error)
{
    const Analysis *analysis = runner->analysis;
    Clip clip = analysis_clip(analysis, job->clip);
    if ((job->frames.first == 0 && !stage_begin(runner->chain, &clip, error)) ||
        !stage_push(runner->chain, rows, error) ||
        (job->ends_clip && !stage_end(runner->chain, error)))
        return false;
    int64_t samples = job->clip_start + job->frames.end * analysis->framing.hop;
    return runner->progress.report(runner->progress.context, (double)samples / analysis->info->rate,
                                   error);
}

static void work(void *context)
{
    Runner *runner = context;
    Worker *worker = worker_create(runner->analysis, runner->shortcuts);
    uint64_t mode = isa_flush_denormals();
    Error error;
    Job job;
    int64_t turn;
    bool good;
    while (claim(runner, worker, &job, &turn, &good, &error)) {
        Rows rows;
        good = good && worker_run(worker, &job, &rows, &error);

        pthread_mutex_lock(&runner->turn_lock);
        while (runner->delivered != turn)
            pthread_cond_wait(&runner->turn_changed, &runner->turn_lock);
        if (!runner->failed && !(good && deliver(runner, &job, rows, &error))) {
            *runner->error = error;
            runner->failed = true;
        }
        runner->delivered++;
        pthread_cond_broadcast(&runner->turn_changed);
        pthread_mutex_unlock(&runner->turn_lock);
    }
    isa_restore_denormals(mode);
    worker_free(worker);
}

bool runner_run(Analysis *analysis, Shortcuts shortcuts, Pool *pool, Stage *chain,
                Progress progress, Error *error)
{
    Runner runner = {
        .analysis = analysis,
        .shortcuts = shortcuts,
        .chain = chain,
        .progress = progress,
        .claim_lock = PTHREAD_MUTEX_INITIALIZER,
        .schedule = schedule_create(analysis, shortcuts.pools),
        .turn_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_changed = PTHREAD_COND_INITIALIZER,
        .error = error,
    };
    int64_t affordable = THREADS_BYTES / (BYTES_PER_POINT * analysis->framing.fft);
    pool_run(pool, (size_t)min_i64(schedule_size(&runner.schedule), affordable), work, &runner);
    pthread_mutex_destroy(&runner.claim_lock);
    pthread_mutex_destroy(&runner.turn_lock);
    pthread_cond_destroy(&runner.turn_changed);
    return !runner.failed;
}

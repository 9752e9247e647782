/* Threads that lend a hand to whichever task is open. Tasks may nest: a thread that has run out of
 * files in a batch joins the analysis of one that is still going. */
#ifndef SPECGRAM_BASE_POOL_H
#define SPECGRAM_BASE_POOL_H

#include <stddef.h>

typedef struct Pool Pool;

/* The processors that this process may use. */
size_t pool_processors(void);

/* `size` counts the calling thread. The others start when a task first wants them. */
Pool *pool_create(size_t size);
void pool_free(Pool *pool);

/* Calls `task` on this thread, and on up to `most` - 1 others that are or fall idle. A task takes
 * work until none is left to take. Returns when every call has. */
void pool_run(Pool *pool, size_t most, void (*task)(void *context), void *context);

#endif

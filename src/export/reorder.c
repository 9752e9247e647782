#include "export/reorder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/spool.h"

/* With its slack, a buffer is 2 MiB. */
enum { MOST_FLOATS = (1 << 19) - MEM_SLACK };

struct Reorder {
    const ResizeKernels *kernels;
    size_t items, element, block_records;
    float *block, *turned;
    size_t filled;
    Spool spool;
};

Reorder *reorder_create(const Kernels *kernels, size_t items, size_t element)
{
    Reorder *reorder = mem_zeroed(1, sizeof *reorder);
    size_t records = MOST_FLOATS / (items * element);
    *reorder = (Reorder){.kernels = kernels->resize,
                         .items = items,
                         .element = element,
                         .block_records = max_size(records, 1),
                         .block = mem_floats(MOST_FLOATS),
                         .turned = mem_floats(MOST_FLOATS)};
    return reorder;
}

void reorder_free(Reorder *reorder)
{
    if (!reorder)
        return;
    spool_clear(&reorder->spool);
    free(reorder->block);
    free(reorder->turned);
    free(reorder);
}

static bool spool_block(Reorder *reorder, Error *error)
{
    size_t items = reorder->items, element = reorder->element,
           records = reorder->filled / (items * element);
    if (element == 1)
        reorder->kernels->transpose(reorder->block, items, records, items, reorder->turned,
                                    records);
    for (size_t i = 0; element > 1 && i < records * items; i++)
        memcpy(reorder->turned + (i % items * records + i / items) * element,
               reorder->block + i * element, element * sizeof(float));
    reorder->filled = 0;
    return spool_append(&reorder->spool, reorder->turned, records * items * element, error);
}

bool reorder_push(Reorder *reorder, const float *values, size_t count, Error *error)
{
    /* A block of one record is its own transpose. */
    if (reorder->block_records == 1)
        return spool_append(&reorder->spool, values, count, error);
    size_t full = reorder->block_records * reorder->items * reorder->element;
    for (size_t taken; count; values += taken, count -= taken) {
        taken = min_size(count, full - reorder->filled);
        memcpy(reorder->block + reorder->filled, values, taken * sizeof(float));
        reorder->filled += taken;
        if (reorder->filled == full && !spool_block(reorder, error))
            return false;
    }
    return true;
}

/* Where an item starts in the block of `count` records that starts with record `first`. */
static int64_t place_of(const Reorder *reorder, size_t first, size_t count, size_t item)
{
    return (int64_t)((first * reorder->items + item * count) * reorder->element);
}

/* Several whole items at once, so that each block is read in one piece. */
static bool gather_items(Reorder *reorder, size_t records, size_t item, size_t items, Error *error)
{
    size_t element = reorder->element;
    for (size_t first = 0; first < records; first += reorder->block_records) {
        size_t count = min_size(records - first, reorder->block_records), run = count * element;
        if (!spool_read(&reorder->spool, place_of(reorder, first, count, item), reorder->turned,
                        items * run, error))
            return false;
        for (size_t i = 0; i < items; i++)
            memcpy(reorder->block + (i * records + first) * element, reorder->turned + i * run,
                   run * sizeof(float));
    }
    return true;
}

static bool stream_item(Reorder *reorder, size_t records, size_t item, ReorderOutput output,
                        void *context, Error *error)
{
    for (size_t first = 0; first < records; first += reorder->block_records) {
        size_t count = min_size(records - first, reorder->block_records),
               run = count * reorder->element;
        for (size_t done = 0; done < run; done += MOST_FLOATS) {
            size_t piece = min_size(run - done, MOST_FLOATS);
            if (!spool_read(&reorder->spool, place_of(reorder, first, count, item) + (int64_t)done,
                            reorder->block, piece, error) ||
                !output(context, reorder->block, piece, error))
                return false;
        }
    }
    return true;
}

bool reorder_drain(Reorder *reorder, ReorderOutput output, void *context, Error *error)
{
    bool going = spool_block(reorder, error);
    size_t item_floats = (size_t)reorder->spool.count / reorder->items,
           records = item_floats / reorder->element;
    for (size_t item = 0, items; going && records && item < reorder->items;
         item += max_size(items, 1)) {
        items = min_size(MOST_FLOATS / item_floats, reorder->items - item);
        going = items ? gather_items(reorder, records, item, items, error) &&
                            output(context, reorder->block, items * item_floats, error)
                      : stream_item(reorder, records, item, output, context, error);
    }
    spool_clear(&reorder->spool);
    return going;
}

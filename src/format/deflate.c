#include "format/deflate.h"

#include <stdlib.h>

#include "base/memory.h"

enum { STEP = 64 << 10 };

#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>

struct Deflater {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL1_SMALL];
};

static void start(Deflater *deflater)
{
    isal_deflate_init(&deflater->stream);
    deflater->stream.gzip_flag = IGZIP_ZLIB;
    deflater->stream.level = 1;
    deflater->stream.level_buf = deflater->workspace;
    deflater->stream.level_buf_size = sizeof deflater->workspace;
}

static void step(Deflater *deflater, bool last)
{
    deflater->stream.end_of_stream = last;
    isal_deflate(&deflater->stream);
}

void deflater_free(Deflater *deflater)
{
    free(deflater);
}

#else
#include <zlib.h>

struct Deflater {
    z_stream stream;
};

/* Noise has no repeats to search for, so runs and Huffman codes pack it as well, and faster. */
static void start(Deflater *deflater)
{
    if (deflateInit2(&deflater->stream, 1, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK)
        mem_exhausted();
}

static void step(Deflater *deflater, bool last)
{
    deflate(&deflater->stream, last ? Z_FINISH : Z_NO_FLUSH);
}

void deflater_free(Deflater *deflater)
{
    deflateEnd(&deflater->stream);
    free(deflater);
}

#endif

Deflater *deflater_create(void)
{
    Deflater *deflater = mem_zeroed(1, sizeof *deflater);
    start(deflater);
    return deflater;
}

/* Both libraries give these fields the same names, and stop only when one side runs out. */
void deflater_add(Deflater *deflater, uint8_t *bytes, uint32_t count, bool last, Text *packed)
{
    deflater->stream.next_in = bytes;
    deflater->stream.avail_in = count;
    do {
        deflater->stream.next_out = (uint8_t *)text_room(packed, STEP);
        deflater->stream.avail_out = STEP;
        step(deflater, last);
        packed->length += STEP - deflater->stream.avail_out;
    } while (deflater->stream.avail_out == 0 || deflater->stream.avail_in > 0);
}

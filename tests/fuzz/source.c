/* A whole recording, as a file and as a stream. */
#include <math.h>

#include "audio/source.h"
#include "dsp/isa.h"
#include "fuzz.h"

/* A few bytes can stand for hours of silence, so reading stops early. */
enum { BLOCK_FLOATS = 8192, MOST_READS = 100 };

/* Returns whether the end came. */
static bool read_from(Source *source, int64_t position)
{
    const SourceInfo *info = source_info(source);
    Error error;
    SourceReader *reader = source_reader_open(source, &error);
    float *block = mem_floats(BLOCK_FLOATS);
    int64_t got = reader ? 1 : -1;
    for (int i = 0; got > 0 && i < MOST_READS; i++, position += got) {
        got = source_read(reader, position, block, BLOCK_FLOATS / info->channels, &error);
        assert(got <= 0 || (isfinite(block[0]) && isfinite(block[got * info->channels - 1])));
    }
    assert(got != 0 || position == info->length);
    free(block);
    source_reader_close(reader);
    return got == 0;
}

/* Returns whether the end came. */
static bool try_source(const uint8_t *data, size_t size, bool as_stream, bool only_measure)
{
    static const SourceOptions options;
    Warnings warnings = {0};
    Error error = {0};
    Source *source = source_open_bytes(bytes_wrap(data, size, as_stream), "fuzz.wav", &options,
                                       isa_find("portable"), &warnings, &error);
    assert(source || error.text[0]);
    bool ended = false;
    if (source) {
        const SourceInfo *info = source_info(source);
        assert(info->rate >= 1 && isfinite(info->rate) && info->channels >= 1);
        ended = only_measure ? source_measure(source, &error) : read_from(source, 0);
        if (info->seekable)
            read_from(source, info->length - info->length / 3);
        source_finish(source, !only_measure);
    }
    source_close(source);
    warnings_free(&warnings);
    return ended;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_source(data, size, true, false);
    if (try_source(data, size, false, false))
        try_source(data, size, false, true);
    return 0;
}

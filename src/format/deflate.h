/* A zlib stream, made fast for data like a picture of noise. ISA-L does it where the build found
 * it, in a third of the time; zlib does it otherwise. */
#ifndef SPECGRAM_FORMAT_DEFLATE_H
#define SPECGRAM_FORMAT_DEFLATE_H

#include "base/text.h"

typedef struct Deflater Deflater;

Deflater *deflater_create(void);
void deflater_free(Deflater *deflater);
/* Adds whatever is ready to `packed`. The `last` call ends the stream. */
void deflater_add(Deflater *deflater, uint8_t *bytes, uint32_t count, bool last, Text *packed);

#endif

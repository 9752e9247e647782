/* Text files that users hand us, line by line. */
#ifndef SPECGRAM_CLI_LINES_H
#define SPECGRAM_CLI_LINES_H

#include "base/error.h"

/* It may change the line. `number` counts from 1. */
typedef bool (*LineReader)(void *context, char *line, size_t number, Error *error);

/* Passes each line that is not empty, without its end. Lines end in LF, CRLF or CR, or in NUL if
 * `by_nul` or if the file holds one. "-" is standard input. */
bool lines_read(const char *path, bool by_nul, LineReader reader, void *context, Error *error);

#endif

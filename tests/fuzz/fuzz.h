/* What the fuzz targets share. */
#ifndef SPECGRAM_TESTS_FUZZ_H
#define SPECGRAM_TESTS_FUZZ_H

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif

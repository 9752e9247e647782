/* Numbers, times and frequencies as people type them. Each parser wants the whole text, and reads
 * it alike in every locale because the program never sets one. */
#ifndef SPECGRAM_BASE_PARSE_H
#define SPECGRAM_BASE_PARSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool parse_integer(const char *text, int64_t *value);
/* Finite and decimal. */
bool parse_real(const char *text, double *value);
/* 90, 1.5s, 250ms, 5m, 2h, 1:30 or 1:02:03.5 */
bool parse_time(const char *text, double *seconds);
/* 8000, 8k or 8kHz */
bool parse_hz(const char *text, double *hz);
/* The index of `text` in a list that ends in NULL, in any letter case, or -1. */
int parse_name(const char *text, const char *const *names);

enum { FIELDS_MAX = 64 };

typedef struct {
    char buffer[2048];
    const char *items[FIELDS_MAX];
    size_t count;
} Fields;

/* False if there are too many fields or they are too long. */
bool parse_fields(const char *text, char separator, Fields *fields);

#endif

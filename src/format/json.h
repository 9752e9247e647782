/* JSON, written piece by piece. Commas take care of themselves. */
#ifndef SPECGRAM_FORMAT_JSON_H
#define SPECGRAM_FORMAT_JSON_H

#include "base/text.h"

/* In each function `key` is NULL for an element of an array, or for the outermost value. */
void json_open(Text *json, const char *key, char bracket);
/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void json_string(Text *json, const char *key, const char *string);
/* What is not finite is null. */
void json_number(Text *json, const char *key, double value);
void json_decimal(Text *json, const char *key, double value, int decimals);
void json_bool(Text *json, const char *key, bool value);
void json_strings(Text *json, const char *key, char *const *strings, size_t count);

#endif

/* Everything that goes to standard error. Any thread may call these. */
#ifndef SPECGRAM_CLI_MESSAGES_H
#define SPECGRAM_CLI_MESSAGES_H

#include "base/text.h"

enum { EXIT_USAGE = 2 };

void messages_start(bool quiet);

/* `input` is the file that it is about, unless it names another; it may be NULL. Returns the exit
 * status that the error calls for. */
int messages_error(const char *input, const Error *error);
/* Those from number `first` on. */
void messages_warnings(const char *input, const Warnings *warnings, size_t first);
void messages_note(const char *text);

/* Keeps a line below the messages, on a terminal. "" removes it. */
void messages_status(const char *line);
/* For a program that is about to die. Safe in a signal handler. */
void messages_last_words(const char *text);

/* How an input is called in messages. */
const char *input_label(const char *path);

#endif

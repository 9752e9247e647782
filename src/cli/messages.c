#include "cli/messages.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/io.h"

#define CLEAR_LINE "\r\033[K"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool hides_warnings, uses_colour;
static atomic_bool shows_status;

static void put(const char *text)
{
    io_write(STDERR_FILENO, IO_HERE, text, strlen(text));
}

void messages_start(bool quiet)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    hides_warnings = quiet;
    uses_colour = isatty(STDERR_FILENO) && !(no_colour && *no_colour) && terminal &&
                  strcmp(terminal, "dumb") != 0;
}

const char *input_label(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static void say(const char *colour, const char *file, const char *kind, const char *text)
{
    Text line = {0};
    if (uses_colour && colour)
        text_printf(&line, "\033[%smspecgram:\033[0m ", colour);
    else
        text_add(&line, "specgram: ");
    if (file) {
        text_add_printable(&line, file);
        text_add(&line, ": ");
    }
    text_add(&line, kind);
    text_add_printable(&line, text);
    text_add_char(&line, '\n');

    pthread_mutex_lock(&lock);
    if (atomic_exchange(&shows_status, false))
        put(CLEAR_LINE);
    put(line.data);
    pthread_mutex_unlock(&lock);
    text_free(&line);
}

int messages_error(const char *input, const Error *error)
{
    say("1;31", error->file[0] ? error->file : input ? input_label(input) : NULL, "", error->text);
    return error->kind == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}

void messages_warnings(const char *input, const Warnings *warnings, size_t first)
{
    for (size_t i = first; !hides_warnings && i < warnings->count; i++)
        say("1;33", input_label(input), "warning: ", warnings->texts[i]);
}

void messages_note(const char *text)
{
    say(NULL, NULL, "", text);
}

void messages_status(const char *line)
{
    Text drawn = {0};
    text_printf(&drawn, "\r%s\033[K", line);
    pthread_mutex_lock(&lock);
    if (atomic_exchange(&shows_status, *line != '\0') || *line)
        put(drawn.data);
    pthread_mutex_unlock(&lock);
    text_free(&drawn);
}

void messages_last_words(const char *text)
{
    if (shows_status)
        put(CLEAR_LINE);
    put(text);
}

#include "cli/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/io.h"
#include "base/text.h"

enum { STEP = 1 << 16, MAX_MEBIBYTES = 256 };

static bool read_all(const char *path, Text *text, Error *error)
{
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return FAIL_SYSTEM(error, path, "open it", errno);
    int64_t got;
    while ((got = io_read(fd, IO_HERE, text_room(text, STEP), STEP)) > 0 &&
           text->length >> 20 < MAX_MEBIBYTES)
        text->length += (size_t)got;
    int code = errno;
    close(fd);
    text_add(text, "");
    if (got < 0)
        return FAIL_SYSTEM(error, path, "read it", code);
    return got == 0 ||
           FAIL_FILE(error, path,
                     "is over %d MiB, the limit for a text file; check that it is the right file",
                     MAX_MEBIBYTES);
}

static bool split(Text *text, bool by_nul, LineReader reader, void *context, Error *error)
{
    char *line = text->data, *end = text->data + text->length;
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    for (size_t number = 1, length; line < end; line += length + 1, number++) {
        length = strcspn(line, by_nul ? "" : "\n");
        line[length] = '\0';
        if (!by_nul && length && line[length - 1] == '\r')
            line[length - 1] = '\0';
        if (*line && !reader(context, line, number, error))
            return false;
    }
    return true;
}

bool lines_read(const char *path, bool by_nul, LineReader reader, void *context, Error *error)
{
    Text text = {0};
    bool read = read_all(path, &text, error);
    if (read && (strncmp(text.data, "\xFF\xFE", 2) == 0 || strncmp(text.data, "\xFE\xFF", 2) == 0))
        read = FAIL_FILE(error, path, "is UTF-16 text; save it as UTF-8");
    read = read && split(&text, by_nul || strlen(text.data) < text.length, reader, context, error);
    text_free(&text);
    return read;
}

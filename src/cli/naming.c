#include "cli/naming.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef enum {
    FIELD_DIR,
    FIELD_PATH,
    FIELD_STEM,
    FIELD_EXT,
    FIELD_CHANNEL,
    FIELD_INDEX,
    FIELD_START,
    FIELD_NONE
} Field;

static const char *const field_names[] = {"{dir}",     "{path}",  "{stem}", "{ext}",
                                          "{channel}", "{index}", "{start}"};

static Field field_at(const char *text)
{
    Field field = 0;
    while (field < FIELD_NONE && strncmp(text, field_names[field], strlen(field_names[field])) != 0)
        field++;
    return field;
}

static bool is_doubled_brace(const char *text)
{
    return (*text == '{' || *text == '}') && text[1] == *text;
}

bool naming_is_folder(const char *output)
{
    struct stat status;
    return output[strlen(output) - 1] == '/' ||
           (strcmp(output, "-") != 0 && stat(output, &status) == 0 && S_ISDIR(status.st_mode));
}

static bool find_fields(Naming *naming, Error *error)
{
    for (const char *next = naming->pattern; *(next += strcspn(next, "{}"));) {
        Field field = field_at(next);
        if (is_doubled_brace(next)) {
            next += 2;
            continue;
        }
        if (field == FIELD_NONE)
            return FAIL_USAGE(error,
                              "--output has no field '%.*s'; the fields are {dir}, {path}, {stem}, "
                              "{ext}, {channel}, {index} and {start}, and {{ and }} are braces",
                              (int)min_size(strcspn(next, "}") + 1, 40), next);
        naming->has_fields = true;
        naming->per_channel |= field == FIELD_CHANNEL;
        naming->per_clip |= field == FIELD_INDEX || field == FIELD_START;
        next += strlen(field_names[field]);
    }
    return true;
}

bool naming_create(const Options *options, Naming *naming, Error *error)
{
    const Settings *settings = &options->settings;
    const char *output = options->output ? options->output : "-";
    Text pattern = {0};
    text_add(&pattern, output);
    if (naming_is_folder(output))
        text_printf(&pattern, "%s{dir}/{stem}.%s", *path_name(output) ? "/" : "",
                    format_names[options->export.format]);
    *naming = (Naming){.pattern = text_take(&pattern)};
    if (!find_fields(naming, error))
        return false;
    if (naming->per_channel && settings->signal.channel == CHANNEL_MIX)
        return FAIL_USAGE(error,
                          "{channel} has no number for a mix of channels; give -c all or -c N");
    double hop = settings->segment_hop > 0 ? settings->segment_hop : settings->segment;
    if (naming->per_clip && hop > 0 && hop < 0.001 && !strstr(naming->pattern, "{index}"))
        return FAIL_USAGE(
            error,
            "{start} counts milliseconds, so clips this close would share a name; use {index}");
    return true;
}

void naming_free(Naming *naming)
{
    free(naming->pattern);
}

static void add_folder(Text *name, const char *start, const char *file_name)
{
    if (file_name > start)
        text_add_bytes(name, start, (size_t)(file_name - start) - 1);
}

static void add_field(Text *name, Field field, const InputFile *input, const Part *part)
{
    const char *path = strcmp(input->path, "-") == 0 ? "stdin" : input->path;
    const char *file_name = path_name(path), *extension = path_extension(path);
    if (field == FIELD_DIR)
        add_folder(name, path + input->below, file_name);
    else if (field == FIELD_PATH && file_name - path <= 1)
        text_add(name, file_name == path ? "." : "/");
    else if (field == FIELD_PATH)
        add_folder(name, path, file_name);
    else if (field == FIELD_STEM)
        text_add_bytes(name, file_name,
                       (size_t)(extension - file_name) -
                           (extension > file_name && extension[-1] == '.'));
    else if (field == FIELD_EXT)
        text_add(name, extension);
    else if (!part)
        text_add(name, field_names[field]);
    else if (field == FIELD_CHANNEL)
        text_printf(name, "%zu", part->channel);
    else if (field == FIELD_INDEX)
        text_printf(name, "%05" PRId64, part->clip);
    else
        text_printf(name, "%010.3f", part->start);
}

char *naming_expand(const Naming *naming, const InputFile *input, const Part *part)
{
    Text name = {0};
    for (const char *next = naming->pattern; *next;) {
        Field field = *next == '{' ? field_at(next) : FIELD_NONE;
        if (field == FIELD_NONE) {
            text_add_char(&name, *next);
            next += 1 + is_doubled_brace(next);
            continue;
        }
        add_field(&name, field, input, part);
        next += strlen(field_names[field]);
        /* An empty folder must not turn into the root. */
        next += *next == '/' && (name.length == 0 || name.data[name.length - 1] == '/');
    }
    char *expanded = mem_strdup(
        naming->has_fields && strcmp(text_string(&name), "-") == 0 ? "./-" : text_string(&name));
    text_free(&name);
    return expanded;
}

typedef struct {
    char *name;
    const char *input;
} Claim;

/* Takes out "./" and doubled slashes, in place. */
static char *simplify(char *path)
{
    char *out = path;
    for (const char *next = path; *next;) {
        bool at_start = out == path || out[-1] == '/';
        if (at_start && next[0] == '.' && next[1] == '/')
            next += 1 + strspn(next + 1, "/");
        else if (at_start && out > path && *next == '/')
            next++;
        else
            *out++ = *next++;
    }
    *out = '\0';
    return path;
}

static int by_name(const void *a, const void *b)
{
    const Claim *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->input, second->input);
}

bool naming_check_distinct(const Naming *naming, const Inputs *inputs, const char *report,
                           Error *error)
{
    Claim *claims = mem_zeroed(inputs->count + 1, sizeof *claims);
    size_t count = 0;
    for (const InputFile *input = inputs->items; input < inputs->items + inputs->count; input++)
        if (!input->problem)
            claims[count++] = (Claim){simplify(naming_expand(naming, input, NULL)), input->path};
    if (report)
        claims[count++] = (Claim){simplify(mem_strdup(report)), "--report"};
    qsort(claims, count, sizeof *claims, by_name);
    bool distinct = true;
    for (size_t i = 1; distinct && i < count; i++)
        if (strcmp(claims[i - 1].name, claims[i].name) == 0 &&
            strcmp(claims[i].name, "/dev/null") != 0)
            distinct = FAIL_USAGE(error,
                                  "%.300s and %.300s would both be written to %.300s; give -o "
                                  "DIR/, or a template with {path}, {stem} and {ext}",
                                  claims[i - 1].input, claims[i].input,
                                  strcmp(claims[i].name, "-") ? claims[i].name : "standard output");
    for (size_t i = 0; i < count; i++)
        free(claims[i].name);
    free(claims);
    return distinct;
}

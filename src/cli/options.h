/* The command line, understood. */
#ifndef SPECGRAM_CLI_OPTIONS_H
#define SPECGRAM_CLI_OPTIONS_H

#include "base/parse.h"
#include "export/export.h"

/* Bits, so that an option can name several. */
typedef enum { COMMAND_DRAW = 1, COMMAND_INFO = 2, COMMAND_RESIZE = 4, COMMAND_MATRIX = 8 } Command;

typedef enum { LIST_WINDOWS, LIST_COLORMAPS, LIST_PRESETS, LIST_ISAS } List;

typedef struct {
    double items[FIELDS_MAX];
    size_t count;
} Reals;

/* Where an option's value came from. */
typedef enum { OPTION_ABSENT, OPTION_GIVEN, OPTION_NEGATED, OPTION_FROM_PRESET } OptionState;

enum { OPTIONS_MAX = 128 };

typedef struct {
    Command command;
    const char **operands;
    size_t operand_count;
    OptionState states[OPTIONS_MAX]; /* in the order of the table */

    bool help, version, quiet, strict, force;
    List list;
    int64_t jobs;
    Settings settings;
    Reals scales, roi, sizes, axes;

    const char *output, *font, *matrix;
    ExportOptions export;

    const char *files_from, *report;
    bool null_separated, skip_existing, dry_run;
    int64_t shard, shard_count;

    bool json, csv, levels;
} Options;

/* Parses and checks. The options point into `argv`, and must be freed even after a failure. */
bool options_read(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

OptionState options_state(const Options *options, const char *name);
/* Whether the user gave it, not a preset. */
bool options_given(const Options *options, const char *name);

#endif

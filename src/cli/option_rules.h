/* How options bear on each other: defaults that depend on others, and what cannot go together. */
#ifndef SPECGRAM_CLI_OPTION_RULES_H
#define SPECGRAM_CLI_OPTION_RULES_H

#include "cli/options.h"

bool option_rules_apply(Options *options, Error *error);

#endif

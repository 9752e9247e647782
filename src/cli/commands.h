/* The commands. Each returns the exit status. */
#ifndef SPECGRAM_CLI_COMMANDS_H
#define SPECGRAM_CLI_COMMANDS_H

#include "cli/options.h"

int command_draw(Options *options);
int command_info(Options *options);
int command_resize(Options *options);
int command_matrix(Options *options);

#endif

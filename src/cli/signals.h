/* Dying tidily: on a signal, or when memory runs out, no unfinished output is left. */
#ifndef SPECGRAM_CLI_SIGNALS_H
#define SPECGRAM_CLI_SIGNALS_H

void signals_start(void);

#endif

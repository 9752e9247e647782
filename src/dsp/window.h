/* Window functions, as scipy.signal.get_window defines them. */
#ifndef SPECGRAM_DSP_WINDOW_H
#define SPECGRAM_DSP_WINDOW_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *parameter; /* its name, or NULL */
    double lowest, highest;
    const char *summary;
    /* Point i of a symmetric window with `last` + 1 points, for i <= last / 2. */
    double (*weight)(double i, double last, double parameter);
} WindowKind;

/* Ends with a NULL name. */
extern const WindowKind window_kinds[];

/* NULL if there is none of that name, in any letter case. */
const WindowKind *window_find(const char *name);
double *window_create(const WindowKind *kind, double parameter, size_t length, bool symmetric);

#endif

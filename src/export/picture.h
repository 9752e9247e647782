/* From a grid of values to a PNG. */
#ifndef SPECGRAM_EXPORT_PICTURE_H
#define SPECGRAM_EXPORT_PICTURE_H

#include "dsp/kernels/kernels.h"
#include "format/png_file.h"
#include "plot/figure.h"

typedef struct {
    Range range;  /* fitted unless low < high */
    double depth; /* below the peak, if it is not 0 */
    Colormap colormap;
    Theme theme;
    bool bare;
    const char *title, *unit;
} PictureOptions;

typedef struct {
    const Kernels *kernels;
    const PictureOptions *options;
    const float *values;  /* [column][panel][row] */
    const bool *gaps;     /* for each column, whether nothing was recorded; or NULL */
    Figure figure;        /* all but its range, colours and title */
    const char *name;     /* the title, unless the options have one */
    const char *settings; /* for a text chunk, or NULL */
    bool smooth;
} Picture;

/* Sets the figure's range as the options ask. `silence` is the level of digital silence if the
 * values are decibels, and else NAN. */
void picture_choose_range(Picture *picture, float silence);
bool picture_write(const Picture *picture, Output *output, Error *error);

#endif

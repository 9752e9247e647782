/* How frames and bands become the columns and rows of the result, and where those lie. */
#ifndef SPECGRAM_ANALYSIS_GEOMETRY_H
#define SPECGRAM_ANALYSIS_GEOMETRY_H

#include "analysis/plan.h"

enum { PICTURE_WIDTH = 1600, PICTURE_HEIGHT = 513 };
/* PNG readers refuse a side of over a million pixels, and the margins need some of those. */
enum { PICTURE_MAX_SIDE = 990000 };
/* A picture is held in memory, as floats. */
#define PICTURE_MAX_CELLS (INT64_C(1) << 27)

typedef struct {
    ResizeAxis axis;              /* of LENGTH_UNKNOWN cells while a stream lasts */
    double first_time, time_step; /* of the inputs, in seconds from the start of the clip */
    int64_t frames_per_input;
} Columns;

typedef struct {
    size_t count;
    double *hz;
    /* Pooling comes before any logarithm, and blending after. Either may have no outputs. */
    Taps pool, blend;
    Interp interp;
} Bands;

/* The columns that are asked for: a number, or SIZE_NATIVE. Scales count as native. */
int64_t geometry_width(const Settings *settings);
/* Whether the size of the result can only be told from the number of frames. */
bool geometry_needs_frames(const Settings *settings);

/* `frames` may be unknown if the geometry does not need them. */
bool geometry_resolve(const Plan *plan, size_t channels, int64_t frames, ResizeAxis *time,
                      Bands *bands, Error *error);
/* The time axis of a picture whose width is given. */
ResizeAxis geometry_picture_axis(const Settings *settings, int64_t inputs);
void geometry_free_bands(Bands *bands);

double columns_time(const Columns *columns, int64_t column);

#endif

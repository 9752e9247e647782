/* A picture of palette indices: levels of a colour map, then shades of ink on paper. */
#ifndef SPECGRAM_PLOT_CANVAS_H
#define SPECGRAM_PLOT_CANVAS_H

#include <stdbool.h>

#include "plot/colormap.h"

typedef enum { THEME_DARK, THEME_LIGHT } Theme;

enum {
    INK_SHADES = 24,
    PAPER = 256 - INK_SHADES,
    INK = 255,
    FAINT_INK = PAPER + 14,
};

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int width, height;
    uint8_t *pixels;
    uint8_t palette[256][3];
    int levels; /* all 256 on a canvas without ink */
} Canvas;

/* Filled with paper. */
Canvas canvas_create(int width, int height, Colormap colormap, Theme theme, bool with_ink);
void canvas_free(Canvas *canvas);

/* These clip to the canvas. */
void canvas_fill(Canvas *canvas, Rect rect, uint8_t colour);
/* A line one pixel outside `rect`. */
void canvas_outline(Canvas *canvas, Rect rect, uint8_t colour);
void canvas_hatch(Canvas *canvas, Rect rect);
/* Darkens paper towards `ink` by a `coverage` out of 255. */
void canvas_stain(Canvas *canvas, int x, int y, uint8_t ink, unsigned coverage);

#endif

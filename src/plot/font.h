/* Text on a canvas, through FreeType. A font caches its glyphs, and belongs to one thread. */
#ifndef SPECGRAM_PLOT_FONT_H
#define SPECGRAM_PLOT_FONT_H

#include "base/text.h"
#include "plot/canvas.h"

typedef struct Font Font;

/* With a NULL path, the first of the usual system fonts that is there. */
Font *font_open(const char *path, Error *error);
void font_close(Font *font);

typedef struct {
    Font *font;
    int size; /* in pixels */
    uint8_t ink;
    bool upwards; /* turned to read from bottom to top */
} Pen;

int font_width(Pen pen, const char *text);
/* From the start of the baseline. */
void font_draw(Pen pen, Canvas *canvas, int x, int y, const char *text);
/* Cuts the middle out of a text that is wider than `width`. */
void font_shorten(Pen pen, Text *text, int width);

#endif

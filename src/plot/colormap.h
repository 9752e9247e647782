/* Colour maps. */
#ifndef SPECGRAM_PLOT_COLORMAP_H
#define SPECGRAM_PLOT_COLORMAP_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    COLORMAP_MAGMA,
    COLORMAP_VIRIDIS,
    COLORMAP_INFERNO,
    COLORMAP_CIVIDIS,
    COLORMAP_TURBO,
    COLORMAP_GRAY,
    COLORMAP_PRINT
} Colormap;

/* In the order of the enum, ending in NULL. */
extern const char *const colormap_names[];

/* From the lowest level to the highest. */
void colormap_fill(Colormap colormap, uint8_t (*colours)[3], size_t count);

#endif

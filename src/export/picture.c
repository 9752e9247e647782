#include "export/picture.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { TILE_COLUMNS = 256, TILE_ROWS = 32 };

void picture_choose_range(Picture *picture, float silence)
{
    Figure *figure = &picture->figure;
    figure->range = picture->options->range;
    if (figure->range.low < figure->range.high)
        return;
    size_t count = (size_t)figure->width * (size_t)figure->height * (size_t)figure->panels;
    float peak = picture->kernels->values->maximum(picture->values, count);
    if (picture->options->depth > 0 && peak - picture->options->depth < peak && !(peak <= silence))
        figure->range = (Range){peak - picture->options->depth, peak};
    else if (isnan(silence))
        figure->range = range_fit(picture->values, count, peak);
    else
        figure->range = range_fit_decibels(picture->values, count, peak, silence);
}

static void paint_panel(const Picture *picture, size_t panel, Canvas *canvas, Rect place)
{
    Range range = picture->figure.range;
    size_t width = (size_t)place.width, height = (size_t)place.height,
           step = height * (size_t)picture->figure.panels;
    float top = (float)(canvas->levels - 1), scale = (float)(top / (range.high - range.low));
    float tile[TILE_ROWS * TILE_COLUMNS];
    for (size_t x = 0; x < width; x += TILE_COLUMNS) {
        for (size_t y = 0; y < height; y += TILE_ROWS) {
            size_t columns = min_size(width - x, TILE_COLUMNS),
                   rows = min_size(height - y, TILE_ROWS);
            picture->kernels->resize->transpose(picture->values + x * step + panel * height + y,
                                                step, columns, rows, tile, TILE_COLUMNS);
            for (size_t row = 0; row < rows; row++) {
                size_t line = (size_t)place.y + height - 1 - (y + row);
                picture->kernels->values->quantize(
                    tile + row * TILE_COLUMNS, columns, (float)range.low, scale, top,
                    canvas->pixels + line * (size_t)canvas->width + (size_t)place.x + x);
            }
        }
    }
    for (int x = 0; picture->gaps && !picture->options->bare && x < place.width; x++)
        if (picture->gaps[x])
            canvas_hatch(canvas, (Rect){place.x + x, place.y, 1, place.height});
}

static Canvas draw(const Picture *picture, const char *title)
{
    const PictureOptions *options = picture->options;
    Figure figure = picture->figure;
    figure.colormap = options->colormap;
    figure.theme = options->theme;
    figure.title = title;
    Rect *places = mem_zeroed((size_t)figure.panels, sizeof *places);
    for (int i = 0; i < figure.panels; i++)
        places[i] = (Rect){0, i * figure.height, figure.width, figure.height};
    Canvas canvas = options->bare ? canvas_create(figure.width, figure.panels * figure.height,
                                                  figure.colormap, figure.theme, false)
                                  : figure_draw(&figure, places);
    for (int i = 0; i < figure.panels; i++)
        paint_panel(picture, (size_t)i, &canvas, places[i]);
    free(places);
    return canvas;
}

bool picture_write(const Picture *picture, Output *output, Error *error)
{
    const PictureOptions *options = picture->options;
    Text title = {0}, range = {0};
    text_add_printable(&title, options->title ? options->title : picture->name);
    text_printf(&range, "%.9g:%.9g", picture->figure.range.low, picture->figure.range.high);
    Canvas canvas = draw(picture, title.data);

    PngImage image = {
        .width = (size_t)canvas.width,
        .height = (size_t)canvas.height,
        .pixels = canvas.pixels,
        .palette = (const uint8_t(*)[3])canvas.palette,
        .smooth = picture->smooth,
        .notes = {{"Software", "specgram"},
                  {"Range", range.data},
                  {"Description", picture->figure.footnote}},
        .note_count = 3,
    };
    if (picture->settings)
        image.notes[image.note_count++] = (PngNote){"Settings", picture->settings};
    if (!options->bare)
        image.notes[image.note_count++] = (PngNote){"Title", title.data};
    bool written = png_file_write(output, &image, error);
    canvas_free(&canvas);
    text_free(&title);
    text_free(&range);
    return written;
}

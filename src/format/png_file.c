#include "format/png_file.h"

#include <png.h>
#include <zlib.h>

#include "base/memory.h"

enum { WRITE_SIZE = 256 << 10 };

typedef struct {
    Output *output;
    Text pending;
    Error *error;
} Target;

static void on_write(png_structp png, png_bytep bytes, size_t count)
{
    Target *target = png_get_io_ptr(png);
    text_add_bytes(&target->pending, bytes, count);
    if (!output_drain(target->output, &target->pending, WRITE_SIZE, target->error))
        png_longjmp(png, 1);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static void on_error(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), ERROR_FAILED, NULL,
              "cannot encode the picture (%s); try a smaller one", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}

static void set_notes(png_structp png, png_infop info, const PngImage *image)
{
    png_text notes[PNG_MAX_NOTES];
    for (size_t i = 0; i < image->note_count; i++) {
        const PngNote *note = &image->notes[i];
        notes[i] = (png_text){.compression = is_ascii(note->text) ? PNG_TEXT_COMPRESSION_NONE
                                                                  : PNG_ITXT_COMPRESSION_NONE,
                              .key = (char *)note->key,
                              .text = (char *)note->text};
    }
    png_set_text(png, info, notes, (int)image->note_count);
}

static void encode(png_structp png, png_infop info, const PngImage *image)
{
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, (png_const_colorp)image->palette, 256);
    set_notes(png, info, image);
    /* Noise has no repeats to search for, so runs and Huffman codes pack it as well, and faster. */
    png_set_compression_strategy(png, Z_RLE);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, image->smooth ? PNG_FILTER_UP : PNG_FILTER_NONE);
    png_write_info(png, info);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, image->pixels + y * image->width);
    png_write_end(png, NULL);
}

static bool try_to_encode(png_structp png, png_infop info, const PngImage *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    encode(png, info, image);
    return true;
}

bool png_file_write(Output *output, const PngImage *image, Error *error)
{
    Target target = {.output = output, .error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info)
        mem_exhausted();
    png_set_write_fn(png, &target, on_write, on_flush);
    bool written =
        try_to_encode(png, info, image) && output_drain(output, &target.pending, 0, error);
    png_destroy_write_struct(&png, &info);
    text_free(&target.pending);
    return written;
}

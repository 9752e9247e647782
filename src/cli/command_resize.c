/* specgram array resize: ONNX's Resize on a saved array. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/commands.h"
#include "cli/draw_file.h"
#include "cli/messages.h"
#include "dsp/array.h"
#include "format/npy.h"

typedef struct {
    const Options *options;
    const InputFile *input;
    NpyArray array;
    size_t count, dimensions[SHAPE_MAX_RANK];
    ResizeAxis axes[SHAPE_MAX_RANK];
} Resize;

static bool load(Resize *resize, Error *error)
{
    const char *path = resize->input->path;
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return FAIL_SYSTEM(error, NULL, "open it", errno);
    bool read = npy_read(fd, &resize->array, error);
    close(fd);
    return read;
}

static bool choose_dimensions(Resize *resize, Error *error)
{
    const Reals *named = &resize->options->axes;
    size_t rank = resize->array.shape.rank - resize->array.is_complex;
    uint64_t seen = 0;
    resize->count = named->count ? named->count : rank;
    for (size_t i = 0; i < resize->count; i++) {
        double axis = named->count ? named->items[i] : (double)i;
        size_t dimension = (size_t)(int64_t)(axis < 0 ? axis + (double)rank : axis);
        if (dimension >= rank || seen >> dimension & 1)
            return FAIL_USAGE(
                error,
                "it has %zu axes, so --axes cannot name %.0f%s; count them from 0, or back from -1",
                rank, axis, dimension < rank ? " twice" : "");
        seen |= UINT64_C(1) << dimension;
        resize->dimensions[i] = dimension;
    }
    return true;
}

static bool check_counts(const Resize *resize, Error *error)
{
    const Options *options = resize->options;
    size_t given = options->sizes.count + options->scales.count;
    if (given != resize->count)
        return FAIL_USAGE(
            error, "--%s has %zu values for %zu axes; give one for each, or name some with --axes",
            options->sizes.count ? "sizes" : "scales", given, resize->count);
    if (options->roi.count && options->roi.count != 2 * resize->count)
        return FAIL_USAGE(
            error, "--roi has %zu values for %zu axes; give all their starts, then all their ends",
            options->roi.count, resize->count);
    return true;
}

static bool check_result(const Resize *resize, Error *error)
{
    Shape shape = resize->array.shape;
    for (size_t i = 0; i < resize->count; i++) {
        const ResizeAxis *axis = &resize->axes[i];
        shape.sizes[resize->dimensions[i]] = axis->outputs;
        if (axis->outputs == 0)
            return FAIL_USAGE(error,
                              "the %" PRId64
                              " cells of axis %zu would become none; give a larger size or scale",
                              axis->inputs, resize->dimensions[i]);
        if (resize->array.is_complex && resize_pools(axis) && !resize_is_identity(axis))
            return FAIL_USAGE(
                error, "complex values cannot be pooled; give --interp nearest, linear or cubic");
    }
    if (shape_cells(&shape) >= NPY_MAX_CELLS)
        return FAIL_USAGE(error,
                          "the result would reach the limit of %" PRId64
                          " values; give smaller sizes or scales",
                          NPY_MAX_CELLS);
    return true;
}

static bool choose_axes(Resize *resize, Error *error)
{
    const Options *options = resize->options;
    const ResizeMode *mode = &options->settings.resize;
    if (!choose_dimensions(resize, error) || !check_counts(resize, error))
        return false;
    for (size_t i = 0; i < resize->count; i++) {
        int64_t inputs = resize->array.shape.sizes[resize->dimensions[i]];
        ResizeAxis *axis = &resize->axes[i];
        *axis = options->sizes.count
                    ? resize_axis_to_size(mode, inputs, (int64_t)options->sizes.items[i])
                    : resize_axis_by_scale(mode, inputs, options->scales.items[i]);
        if (options->roi.count) {
            axis->roi_start = options->roi.items[i];
            axis->roi_end = options->roi.items[resize->count + i];
        }
    }
    resize_keep_aspect(resize->axes, resize->count);
    for (size_t i = 0; i < resize->count; i++)
        resize_settle_auto(&resize->axes[i]);
    return check_result(resize, error);
}

static bool write_numbers(const Resize *resize, Output *output, Error *error)
{
    const ExportOptions *export = &resize->options->export;
    Shape shape = resize->array.shape;
    if (export->reshape.rank && !shape_reshape(&shape, &export->reshape, error))
        return false;
    Text header = {0};
    if (export->format == FORMAT_NPY)
        npy_add_header(&header, &shape);
    bool written = output_drain(output, &header, 1, error) &&
                   output_write(output, resize->array.values,
                                (size_t)shape_cells(&shape) * sizeof(float), error);
    text_free(&header);
    return written;
}

/* Axes of one cell, such as a batch and a channel, do not count. */
static bool find_plane(const NpyArray *array, Shape *plane, Error *error)
{
    size_t spare = array->shape.rank - min_size(array->shape.rank, 2);
    *plane = (Shape){0};
    for (size_t i = 0; i < array->shape.rank; i++) {
        if (array->shape.sizes[i] == 1 && spare)
            spare--;
        else
            shape_add(plane, array->shape.sizes[i]);
    }
    if (array->is_complex || plane->rank != 2)
        return FAIL_USAGE(
            error,
            "a picture needs real values with two axes; write npy, with -o FILE.npy or -f npy");
    if (shape_cells(plane) > PICTURE_MAX_CELLS ||
        max_i64(plane->sizes[0], plane->sizes[1]) > PICTURE_MAX_SIDE)
        return FAIL_USAGE(
            error, "a picture may have %" PRId64 " pixels, and %d a side; give smaller sizes",
            PICTURE_MAX_CELLS, PICTURE_MAX_SIDE);
    return true;
}

static bool draw_plane(const Resize *resize, const Shape *plane, Font *font, Output *output,
                       Error *error)
{
    const ExportOptions *export = &resize->options->export;
    size_t width = (size_t)plane->sizes[export->transpose],
           height = (size_t)plane->sizes[!export->transpose];
    double *rows = mem_zeroed(height, sizeof *rows);
    for (size_t i = 0; i < height; i++)
        rows[i] = (double)i;
    float *turned = export->transpose ? mem_floats(width * height) : NULL;
    if (turned)
        resize->options->settings.kernels->resize->transpose(resize->array.values, width, height,
                                                             width, turned, height);
    Text unit = {0}, footnote = {0};
    text_add_printable(&unit, export->picture.unit ? export->picture.unit : "Value");
    text_printf(&footnote, "%" PRId64 " \u00d7 %" PRId64 " \u00b7 --interp %s", plane->sizes[0],
                plane->sizes[1], interp_names[resize->options->settings.resize.interp]);

    Picture picture = {
        .kernels = resize->options->settings.kernels,
        .options = &export->picture,
        .values = turned ? turned : resize->array.values,
        .name = input_label(path_name(resize->input->path)),
        .figure = {.width = (int)width,
                   .height = (int)height,
                   .panels = 1,
                   .font = font,
                   .subtitle = "",
                   .footnote = footnote.data,
                   .last_column = (double)width - 1,
                   .column_width = 1,
                   .row_kind = ROWS_NUMBERED,
                   .rows = rows,
                   .range_title = unit.data},
    };
    picture_choose_range(&picture, NAN);
    bool written = picture_write(&picture, output, error);
    text_free(&unit);
    text_free(&footnote);
    free(turned);
    free(rows);
    return written;
}

static bool write_picture(const Resize *resize, Output *output, Error *error)
{
    Workshop workshop = {0};
    Shape plane;
    bool written = find_plane(&resize->array, &plane, error) &&
                   workshop_prepare(&workshop, resize->options, error) &&
                   draw_plane(resize, &plane, workshop.font, output, error);
    workshop_free(&workshop);
    return written;
}

static bool resize_into(Resize *resize, Output *output, Error *error)
{
    if (!load(resize, error) || !choose_axes(resize, error))
        return false;
    float *values = resize->array.values;
    resize->array.values =
        array_resize(resize->options->settings.kernels, values, &resize->array.shape,
                     resize->dimensions, resize->axes, resize->count);
    free(values);
    return (resize->options->export.format == FORMAT_PNG ? write_picture
                                                         : write_numbers)(resize, output, error);
}

static Output *open_output(const Options *options, const Inputs *inputs, Error *error)
{
    Naming naming;
    Output *output = NULL;
    if (naming_create(options, &naming, error)) {
        Guard guard = guard_create(options, inputs);
        char *path = naming_expand(&naming, &inputs->items[0], &(Part){0});
        if (!naming.has_fields || output_make_folders(path, error))
            output = guard_open(&guard, path, true, error);
        free(path);
        guard_free(&guard);
    }
    naming_free(&naming);
    return output;
}

int command_resize(Options *options)
{
    Inputs inputs;
    Error error;
    int status = EXIT_SUCCESS;
    if (!inputs_collect(options, &inputs, &error) ||
        (inputs.is_batch &&
         !FAIL_USAGE(&error, "array resize takes one NPY file; run it once for each"))) {
        status = messages_error(NULL, &error);
    } else {
        Resize resize = {.options = options, .input = &inputs.items[0]};
        Output *output = open_output(options, &inputs, &error);
        if (!output || !output_conclude(output, resize_into(&resize, output, &error), &error))
            status = messages_error(resize.input->path, &error);
        free(resize.array.values);
    }
    inputs_free(&inputs);
    return status;
}

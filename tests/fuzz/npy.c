/* An NPY file. */
#include "format/npy.h"

#include <stdio.h>
#include <unistd.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *file;
    file = file ? file : tmpfile();
    int fd = file ? fileno(file) : -1;
    if (ftruncate(fd, (off_t)size) != 0 || pwrite(fd, data, size, 0) != (ssize_t)size ||
        lseek(fd, 0, SEEK_SET) != 0)
        abort();

    NpyArray array;
    Error error = {0};
    if (npy_read(fd, &array, &error))
        assert(shape_cells(&array.shape) > 0 && shape_cells(&array.shape) < (int64_t)size);
    else
        assert(error.text[0]);
    free(array.values);
    return 0;
}

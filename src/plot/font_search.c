#include "plot/font_search.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"

enum { MAX_DEPTH = 4 };

typedef struct {
    bool (*take)(void *context, const char *path);
    void *context;
    bool plain; /* whether this round offers the upright, regular faces, or the others */
} Search;

static bool is_plain(const char *name)
{
    static const char *const styles[] = {"Bold",  "Italic", "Oblique", "Light", "Thin",
                                         "Black", "Medium", "Serif",   "Mono"};
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        if (strstr(name, styles[i]))
            return false;
    return true;
}

static bool search_folder(const Search *search, const char *folder, int depth)
{
    static const char *const extensions[] = {"ttf", "otf", "ttc", NULL};
    struct dirent **entries;
    int count = depth < MAX_DEPTH ? scandir(folder, &entries, NULL, alphasort) : -1;
    bool taken = false;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        Text path = {0};
        text_printf(&path, "%s/%s", folder, name);
        if (!taken && parse_name(path_extension(name), extensions) >= 0)
            taken = is_plain(name) == search->plain && search->take(search->context, path.data);
        else if (!taken && name[0] != '.')
            taken = search_folder(search, path.data, depth + 1);
        text_free(&path);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return taken;
}

bool font_search(bool (*take)(void *context, const char *path), void *context)
{
    static const char *const usual[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
        "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
        "/System/Library/Fonts/Helvetica.ttc",
    };
    static const char *const folders[] = {"/usr/share/fonts", "/usr/local/share/fonts",
                                          "/System/Library/Fonts"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (take(context, usual[i]))
            return true;
    for (size_t i = 0; i < 2 * COUNT_OF(folders); i++)
        if (search_folder(&(Search){take, context, i < COUNT_OF(folders)},
                          folders[i % COUNT_OF(folders)], 0))
            return true;
    return false;
}

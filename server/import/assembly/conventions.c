#include "server/import/assembly/conventions.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <xxhash.h>

enum { NAME_BYTES_READ = 256, DETAIL_LEVELS = 10, NO_DETAIL_LEVEL = -1 };

/* What the index remembers about a stem. A level of detail is FACT_DETAIL plus its number. */
enum { FACT_OBJECT, FACT_HULL, FACT_DETAIL };

/* "UCX_Crate_LOD1_03" has the stem "crate". */
typedef struct {
    char stem[NAME_BYTES_READ];
    bool unreal_hull, named_as_collider;
    int detail;
} parsed_name;

static void copy_in_lower_case(char out[NAME_BYTES_READ], const char *text)
{
    text_copy(out, NAME_BYTES_READ, text);
    for (; *out; out++)
        *out = (char)tolower((unsigned char)*out);
}

static bool is_one_of(const char *word, const char *const *list)
{
    return text_choice(word, list) >= 0;
}

/* Cuts a final number that follows `separator`. */
static void cut_number(char *text, char separator)
{
    char *last = strrchr(text, separator);
    if (last && last[1] && strspn(last + 1, "0123456789") == strlen(last + 1))
        *last = 0;
}

/* Cuts `word` from the end, with the separator before it if there is one. */
static bool cut_word(char *text, const char *word)
{
    if (!text_ends_with_nocase(text, word))
        return false;
    size_t length = strlen(text) - strlen(word);
    text[length > 0 && strchr("_-. ", text[length - 1]) ? length - 1 : length] = 0;
    return true;
}

static int cut_detail_level(char *text)
{
    for (int detail = 0; detail < DETAIL_LEVELS; detail++) {
        char digit = (char)('0' + detail);
        if (cut_word(text, (char[]){'l', 'o', 'd', digit, 0}) ||
            cut_word(text, (char[]){'l', 'o', 'd', '_', digit, 0}))
            return detail;
    }
    return NO_DETAIL_LEVEL;
}

static parsed_name parse(const char *name)
{
    parsed_name parsed = {0};
    char prefix[5];
    text_copy(prefix, sizeof prefix, name);
    parsed.unreal_hull = is_one_of(prefix, (const char *[]){"ucx_", "ubx_", "usp_", "ucp_", NULL});
    copy_in_lower_case(parsed.stem, parsed.unreal_hull ? name + 4 : name);
    cut_number(parsed.stem, '.'); /* Blender's copies */
    parsed.named_as_collider = cut_word(parsed.stem, "collider") ||
                               cut_word(parsed.stem, "collision") || cut_word(parsed.stem, "_col");
    parsed.detail = cut_detail_level(parsed.stem);
    return parsed;
}

static uint64_t key_of(const char *stem, int fact)
{
    return XXH3_64bits_withSeed(stem, strlen(stem), (uint64_t)fact);
}

static void remember(name_index *names, const char *stem, int fact)
{
    names->keys = memory_reserve(names->keys, &names->capacity, names->count + 1, sizeof(uint64_t));
    names->keys[names->count++] = key_of(stem, fact);
    names->sorted = false;
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t a = load_u64(left), b = load_u64(right);
    return (a > b) - (a < b);
}

static bool knows(name_index *names, const char *stem, int fact)
{
    if (names->count == 0)
        return false;
    if (!names->sorted)
        qsort(names->keys, names->count, sizeof *names->keys, compare_keys);
    names->sorted = true;
    uint64_t key = key_of(stem, fact);
    return bsearch(&key, names->keys, names->count, sizeof key, compare_keys) != NULL;
}

void name_index_add(name_index *names, const char *name, bool has_mesh)
{
    parsed_name parsed = parse(name);
    bool hull = parsed.unreal_hull || parsed.named_as_collider;
    if (hull && !has_mesh) /* an engine's own shape, which is not in the file */
        return;
    remember(names, parsed.stem, hull ? FACT_HULL : FACT_OBJECT);
    if (!hull && parsed.detail != NO_DETAIL_LEVEL)
        remember(names, parsed.stem, FACT_DETAIL + parsed.detail);
    if (parsed.unreal_hull) { /* its last number may be the hull's own, or the object's */
        cut_number(parsed.stem, '_');
        cut_detail_level(parsed.stem);
        remember(names, parsed.stem, FACT_HULL);
    }
}

void name_index_destroy(name_index *names)
{
    free(names->keys);
    *names = (name_index){0};
}

uint32_t conventions_of_object(name_index *names, const char *name)
{
    parsed_name parsed = parse(name);
    bool has_stem = parsed.stem[0] != 0;
    /* Alone, "Level_collision" may be all that there is to see. */
    if (parsed.unreal_hull || parsed.named_as_collider)
        return parsed.unreal_hull || (has_stem && knows(names, parsed.stem, FACT_OBJECT))
                   ? MARK_HULL
                   : 0;
    for (int finer = 0; finer < parsed.detail; finer++)
        if (knows(names, parsed.stem, FACT_DETAIL + finer))
            return MARK_HIDDEN;
    return has_stem && knows(names, parsed.stem, FACT_HULL) ? MARK_HAS_HULL : 0;
}

uint32_t conventions_of_material(const char *name)
{
    static const char *const barriers[] = {"clip",      "playerclip", "player_clip", "fullclip",
                                           "full_clip", "weapclip",   "invisible",   NULL};
    static const char *const unseen_walls[] = {"caulk", "nodraw", "skip", NULL};
    static const char *const instructions[] = {
        "trigger",       "aaatrigger", "hint",        "hintskip", "origin",  "areaportal",
        "clusterportal", "antiportal", "monsterclip", "npcclip",  "botclip", "donotenter",
        "lightgrid",     "occluder",   "blocklight",  NULL};
    char path[NAME_BYTES_READ];
    copy_in_lower_case(path, name);
    cut_number(path, '.');
    const char *slash = strrchr(path, '/'), *word = slash ? slash + 1 : path;
    if (strstr(path, "skies/") || strstr(path, "toolsskybox")) /* a fall into the sky must go on */
        return MARK_NO_IMPORT;
    if (strncmp(word, "tools", 5) == 0) /* Source: "tools/toolsclip" */
        word += 5;
    else if (strncmp(word, "common_", 7) == 0) /* Quake III's folder, as some exporters write it */
        word += 7;

    if (is_one_of(word, barriers))
        return MARK_COLLISION_ONLY | MARK_NO_CAMERA;
    if (is_one_of(word, unseen_walls))
        return MARK_COLLISION_ONLY;
    return is_one_of(word, instructions) ? MARK_NO_IMPORT : 0;
}

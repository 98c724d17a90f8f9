#include "server/import/obj/mtl.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/import/assembly/phong.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

enum { MTL_FILES_MAX = 1024, MTL_BYTES_MAX = 64 << 20, MTL_NAMES_MAX = 4 * LEVEL_MATERIALS_MAX };

typedef struct {
    bundle_file place;
    byte_buffer text;
} mtl_file;

typedef struct {
    char *name;
    size_t rank; /* of two with one name, the lower wins */
    size_t file;
    text_span statements; /* from its newmtl to the end of the file */
    bool used;
    mtl_use use;
} mtl_entry;

struct mtl_library {
    bundle *files;
    builder *out;
    uint64_t asked[MTL_FILES_MAX]; /* hashes of the mtllib statements so far */
    size_t asked_count;
    mtl_file *loaded;
    size_t loaded_count, loaded_capacity;
    mtl_entry *entries;
    size_t count, capacity;
    bool sorted, incomplete;
};

mtl_library *mtl_create(bundle *files, builder *out)
{
    mtl_library *library = memory_zeroed(1, sizeof *library);
    library->files = files;
    library->out = out;
    return library;
}

void mtl_destroy(mtl_library *library)
{
    for (size_t i = 0; i < library->loaded_count; i++)
        bytes_free(&library->loaded[i].text);
    for (size_t i = 0; i < library->count; i++)
        free(library->entries[i].name);
    free(library->loaded);
    free(library->entries);
    free(library);
}

static void add_entry(mtl_library *library, const char *name, size_t rank, text_span statements)
{
    library->entries = memory_reserve(library->entries, &library->capacity, library->count + 1,
                                      sizeof *library->entries);
    library->entries[library->count++] =
        (mtl_entry){memory_copy_text(name), rank, library->loaded_count - 1, statements};
}

static void list_materials(mtl_library *library, text_span text)
{
    char name[OBJ_NAME_BYTES];
    for (text_span line, word; library->count < MTL_NAMES_MAX && obj_next_line(&text, &line);) {
        if (!obj_next_word(&line, &word) || !obj_word_is(word, "newmtl"))
            continue;
        obj_rest_as_name(line, name);
        add_entry(library, name, library->count, text);
        for (int cuts = 0; cuts < 2 && obj_cut_comment(name); cuts++)
            add_entry(library, name, MTL_NAMES_MAX + library->count, text);
    }
}

static bool load_file(mtl_library *library, const char *reference, error_info *error)
{
    mtl_file file = {0};
    if (library->loaded_count == MTL_FILES_MAX)
        return error_set(error, "the model names too many");
    if (!bundle_find(library->files, bundle_model(library->files), reference, &file.place, error))
        return false;
    for (size_t i = 0; i < library->loaded_count; i++)
        if (strcmp(library->loaded[i].place.path, file.place.path) == 0)
            return true;
    if (!bundle_read(library->files, &file.place, MTL_BYTES_MAX, &file.text, error))
        return false;
    text_span text = obj_text_prepare(&file.text);
    library->loaded = memory_reserve(library->loaded, &library->loaded_capacity,
                                     library->loaded_count + 1, sizeof file);
    library->loaded[library->loaded_count++] = file;
    list_materials(library, text);
    return true;
}

static bool load_each_word(mtl_library *library, const char *names)
{
    char name[OBJ_NAME_BYTES];
    error_info ignored;
    size_t words = 0, loaded = 0;
    for (text_span rest = {names, names + strlen(names)}, word; obj_next_word(&rest, &word);) {
        obj_rest_as_name(word, name);
        words++;
        loaded += text_ends_with_nocase(name, ".mtl") && load_file(library, name, &ignored);
    }
    return words > 0 && loaded == words;
}

/* People rename a model and its materials together, and the statement keeps the old name. */
static bool load_namesake(mtl_library *library)
{
    char name[PATH_BYTES];
    error_info ignored;
    const char *model = path_name(bundle_model(library->files)->path), *dot = strrchr(model, '.');
    snprintf(name, sizeof name, "%.*s.mtl", (int)(dot ? (size_t)(dot - model) : strlen(model)),
             model);
    return load_file(library, name, &ignored);
}

void mtl_load(mtl_library *library, text_span names)
{
    char name[OBJ_NAME_BYTES];
    obj_rest_as_name(names, name);
    uint64_t hash = XXH3_64bits(name, strlen(name));
    for (size_t i = 0; i < library->asked_count; i++)
        if (library->asked[i] == hash)
            return;
    if (library->asked_count == MTL_FILES_MAX)
        return;
    library->asked[library->asked_count++] = hash;

    error_info error;
    if (load_file(library, name, &error) ||
        (obj_cut_comment(name) && load_file(library, name, &error)) ||
        load_each_word(library, name) || load_namesake(library))
        return;
    library->incomplete = true;
    warning_add(library->out->warnings, "the materials in \"%.200s\" are left out: %s", name,
                error.message);
}

/* Takes the options before a texture's name, keeps what matters, and returns TEXTURE_ flags. */
static uint32_t read_map_options(text_span *line, mtl_use *use)
{
    static const char *const with_a_word[] = {"-blendu", "-blendv",     "-cc",   "-imfchan",
                                              "-type",   "-colorspace", "-clamp"};
    static const char *const with_numbers[] = {"-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"};
    _Static_assert(COUNT_OF(with_a_word) == COUNT_OF(with_numbers), "one loop searches both");
    uint32_t flags = 0;
    for (text_span rest = *line, option, word; obj_next_word(&rest, &option); *line = rest) {
        bool takes_word = false, takes_numbers = false;
        for (size_t i = 0; i < COUNT_OF(with_a_word); i++) {
            takes_word |= obj_word_is(option, with_a_word[i]);
            takes_numbers |= obj_word_is(option, with_numbers[i]);
        }
        if (takes_word && obj_next_word(&rest, &word)) {
            if (obj_word_is(option, "-clamp") && obj_word_is(word, "on"))
                flags = TEXTURE_CLAMP_U | TEXTURE_CLAMP_V;
        } else if (takes_numbers) {
            double values[3];
            size_t count = obj_next_numbers(&rest, values, 3);
            float *kept = obj_word_is(option, "-s")   ? use->scale
                          : obj_word_is(option, "-o") ? use->offset
                                                      : NULL;
            for (size_t i = 0; kept && i < MIN(count, 2); i++)
                kept[i] = (float)values[i];
        } else {
            break;
        }
    }
    return flags;
}

/* What is left of a map statement after its options. It may be empty. */
static void read_map_name(mtl_library *library, const bundle_file *beside, text_span line,
                          char name[OBJ_NAME_BYTES])
{
    obj_rest_as_name(line, name);
    bundle_file found;
    error_info ignored;
    while (strchr(name, '#') && !bundle_find(library->files, beside, name, &found, &ignored))
        obj_cut_comment(name);
}

static uint32_t read_map(mtl_library *library, mtl_entry *entry, text_span line)
{
    uint32_t flags = read_map_options(&line, &entry->use) | TEXTURE_FILTER_UNSTATED;
    const bundle_file *beside = &library->loaded[entry->file].place;
    char name[OBJ_NAME_BYTES];
    read_map_name(library, beside, line, name);
    if (name[0] == '\0')
        return LEVEL_NO_TEXTURE;
    return palette_add_image_file(&library->out->looks, library->files, beside, name, flags);
}

static void read_mask(mtl_library *library, mtl_entry *entry, text_span line,
                      char name[OBJ_NAME_BYTES], byte_buffer *file)
{
    read_map_options(&line, &entry->use);
    const bundle_file *beside = &library->loaded[entry->file].place;
    read_map_name(library, beside, line, name);
    bytes_free(file);
    if (name[0] != '\0')
        palette_read_image_file(&library->out->looks, library->files, beside, name, file);
}

static void read_colour(text_span line, float colour[3])
{
    double values[3];
    size_t count = obj_next_numbers(&line, values, 3);
    for (size_t i = 0; i < 3 && count > 0; i++)
        colour[i] = (float)values[count == 3 ? i : 0];
}

/* A material's numbers; -1 where it states none. */
typedef struct {
    double opacity, transparency, shininess, specular, roughness, metallic;
} mtl_numbers;

static void read_number(text_span word, text_span line, mtl_numbers *numbers)
{
    const struct {
        const char *keyword;
        double *value;
    } kinds[] = {{"d", &numbers->opacity},    {"tr", &numbers->transparency},
                 {"ns", &numbers->shininess}, {"ks", &numbers->specular},
                 {"pr", &numbers->roughness}, {"pm", &numbers->metallic}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (obj_word_is(word, kinds[i].keyword))
            obj_next_numbers(&line, kinds[i].value, 1);
}

static void apply_numbers(const mtl_numbers *numbers, phong_material *phong)
{
    double opacity = numbers->opacity >= 0 ? numbers->opacity : 1 - fmax(numbers->transparency, 0);
    phong->opacity = (float)fmin(fmax(opacity, 0), 1);
    phong->material.metallic = (float)fmin(fmax(numbers->metallic, 0), 1);
    if (numbers->roughness >= 0)
        phong->material.smoothness = (float)(1 - fmin(numbers->roughness, 1));
    else if (numbers->specular > 0 && numbers->shininess > 0) /* as Blender writes it */
        phong->material.smoothness = (float)sqrt(fmin(numbers->shininess / 1000, 1));
}

static bool is_ignored_map(text_span word)
{
    static const char *const keywords[] = {"bump",   "map_bump", "norm",   "disp", "map_ks",
                                           "map_ns", "map_pr",   "map_pm", "refl", "map_refl"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (obj_word_is(word, keywords[i]))
            return true;
    return false;
}

static uint32_t add_material(mtl_library *library, mtl_entry *entry)
{
    char mask_name[OBJ_NAME_BYTES] = "";
    phong_material phong = {palette_blank_material(), .mask_name = mask_name};
    level_material *material = &phong.material;
    mtl_numbers numbers = {-1, -1, -1, -1, -1, -1};
    text_span text = entry->statements;
    for (text_span line, word; obj_next_line(&text, &line);) {
        if (!obj_next_word(&line, &word))
            continue;
        if (obj_word_is(word, "newmtl"))
            break;
        phong.names_texture |= obj_word_is(word, "map_kd");
        if (obj_word_is(word, "kd"))
            read_colour(line, material->colour);
        else if (obj_word_is(word, "ke"))
            read_colour(line, material->emissive);
        else if (obj_word_is(word, "map_kd"))
            material->texture = read_map(library, entry, line);
        else if (obj_word_is(word, "map_ke"))
            material->emissive_texture = read_map(library, entry, line);
        else if (obj_word_is(word, "map_d"))
            read_mask(library, entry, line, mask_name, &phong.mask);
        else if (is_ignored_map(word))
            warning_add(library->out->warnings, WARNING_OTHER_MAPS);
        else
            read_number(word, line, &numbers);
    }
    apply_numbers(&numbers, &phong);
    return phong_add(&library->out->looks, &phong, entry->name);
}

static int compare_entries(const void *left, const void *right)
{
    const mtl_entry *a = left, *b = right;
    int order = strcasecmp(a->name, b->name);
    return order != 0 ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

/* The best entry of that name, in the same letter case if there is one. */
static mtl_entry *find_entry(mtl_library *library, const char *name)
{
    enum { CASE_VARIANTS_MAX = 8 };
    size_t low = 0;
    for (size_t high = library->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcasecmp(library->entries[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low; i < MIN(library->count, low + CASE_VARIANTS_MAX); i++)
        if (strcmp(library->entries[i].name, name) == 0)
            return &library->entries[i];
    bool alike = low < library->count && strcasecmp(library->entries[low].name, name) == 0;
    return alike ? &library->entries[low] : NULL;
}

/* A tool brush needs no definition: its name says all. */
static uint32_t tool_material(mtl_library *library, const char *name)
{
    palette *looks = &library->out->looks;
    for (uint32_t i = 0; i < looks->target->material_count; i++)
        if (looks->marks[i] == conventions_of_material(name))
            return i;
    return palette_add_material(looks, palette_blank_material(), name);
}

mtl_use mtl_find(mtl_library *library, text_span name)
{
    if (!library->sorted && library->count > 0)
        qsort(library->entries, library->count, sizeof *library->entries, compare_entries);
    library->sorted = true;

    char wanted[OBJ_NAME_BYTES];
    obj_rest_as_name(name, wanted);
    mtl_entry *entry = find_entry(library, wanted);
    while (!entry && obj_cut_comment(wanted))
        entry = find_entry(library, wanted);
    palette *looks = &library->out->looks;
    if (!entry && conventions_of_material(wanted))
        return (mtl_use){tool_material(library, wanted), .scale = {1, 1}};
    if (!entry) {
        /* Blender writes "None" or "(null)" for faces with no material. */
        if (library->loaded_count > 0 && !library->incomplete && strcmp(wanted, "None") != 0 &&
            strcmp(wanted, "(null)") != 0)
            warning_add(library->out->warnings, "no MTL file defines the material \"%.200s\"",
                        wanted);
        return (mtl_use){palette_plain_material(looks), .scale = {1, 1}};
    }
    if (!entry->used) {
        entry->used = true;
        entry->use = (mtl_use){.scale = {1, 1}};
        entry->use.material = add_material(library, entry);
    }
    return entry->use;
}

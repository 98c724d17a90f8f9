/* Two passes: the first gathers vertices and counts triangles, so that a face may name a vertex
 * that comes after it, and the second sends the faces on. */
#include "server/import/obj/obj.h"

#include "common/base/memory.h"
#include "server/import/obj/mtl.h"
#include "server/import/obj/obj_comments.h"

#include <stdlib.h>

typedef enum { LIST_POSITIONS, LIST_UVS, LIST_NORMALS, LIST_COUNT } obj_list;

typedef struct {
    text_span whole;
    builder *out;
    mtl_library *materials;

    d3 *positions;
    v3 *colours; /* for the first `colour_count` positions */
    v3 *uvs, *normals;
    size_t counts[LIST_COUNT], capacities[LIST_COUNT];
    size_t colour_count, colour_capacity;
    float colour_peak;
    uint64_t triangles;

    /* The second pass. */
    size_t passed[LIST_COUNT]; /* negative indices count back from here */
    object_traits object, group;
    mtl_use look;
    bool has_material, begun, stray_reference;
    corner *corners;
    size_t corner_capacity;
} obj_reader;

static const char *const list_keywords[LIST_COUNT] = {"v", "vt", "vn"};

static obj_list list_of(text_span keyword)
{
    obj_list list = LIST_POSITIONS;
    while (list < LIST_COUNT && !obj_word_is(keyword, list_keywords[list]))
        list++;
    return list;
}

static int shown_length(text_span word)
{
    return (int)MIN(word.end - word.at, 40);
}

/* Colours the vertex that is number `count`, from 1. */
static void add_colour(obj_reader *reader, size_t count, const double values[3])
{
    reader->colours = memory_reserve(reader->colours, &reader->colour_capacity, count, sizeof(v3));
    while (reader->colour_count < count - 1)
        reader->colours[reader->colour_count++] = (v3){255, 255, 255};
    v3 colour = d3_to_v3((d3){values[0], values[1], values[2]});
    reader->colours[reader->colour_count++] = colour;
    reader->colour_peak = max_f(reader->colour_peak, max_f(colour.x, max_f(colour.y, colour.z)));
}

static bool add_position(obj_reader *reader, text_span line, error_info *error)
{
    double values[6];
    size_t count = obj_next_numbers(&line, values, 6);
    text_span word;
    if (count < 3 && obj_next_word(&line, &word))
        return error_set(error, "a vertex has \"%.*s\" where a finite number should be",
                         shown_length(word), word.at);
    if (count < 3)
        return error_set(error, "a vertex has only %zu of its three coordinates%s", count,
                         line.end == reader->whole.end ? ": the file is cut off" : "");
    size_t index = reader->counts[LIST_POSITIONS]++;
    reader->positions = memory_reserve(reader->positions, &reader->capacities[LIST_POSITIONS],
                                       index + 1, sizeof(d3));
    reader->positions[index] = (d3){values[0], values[1], values[2]};
    if (count == 6)
        add_colour(reader, index + 1, values + 3);
    return true;
}

static bool add_to_list(obj_reader *reader, obj_list list, text_span line, error_info *error)
{
    if (reader->counts[list] == LEVEL_VERTICES_MAX)
        return error_set(error, "the model has more than %d vertices", LEVEL_VERTICES_MAX);
    if (list == LIST_POSITIONS)
        return add_position(reader, line, error);
    /* These only affect looks, and exporters do write NaN in them. */
    double values[3] = {0};
    obj_next_numbers(&line, values, 3);
    v3 **items = list == LIST_UVS ? &reader->uvs : &reader->normals;
    size_t index = reader->counts[list]++;
    *items = memory_reserve(*items, &reader->capacities[list], index + 1, sizeof(v3));
    (*items)[index] = d3_to_v3((d3){values[0], values[1], values[2]});
    return true;
}

static size_t count_words(text_span line)
{
    size_t count = 0;
    for (text_span word; obj_next_word(&line, &word);)
        count++;
    return count;
}

static void read_name(text_span line, char name[OBJ_NAME_BYTES])
{
    obj_rest_as_name(line, name);
    while (obj_cut_comment(name))
        continue;
}

/* ZBrush lists the vertices' colours in comments, each as eight hex digits: a mask, then RGB. */
static void add_zbrush_colours(obj_reader *reader, text_span digits)
{
    for (; digits.end - digits.at >= 8; digits.at += 8) {
        char text[9] = "";
        uint8_t bytes[4];
        if (reader->colour_count >= reader->counts[LIST_POSITIONS] ||
            !bytes_from_hex(bytes, sizeof bytes, memcpy(text, digits.at, 8)))
            return;
        add_colour(reader, reader->colour_count + 1,
                   (double[]){bytes[1] / 255.0, bytes[2] / 255.0, bytes[3] / 255.0});
    }
}

static void read_comment(obj_reader *reader, text_span line)
{
    static const char zbrush[] = "#MRGB ";
    size_t length = sizeof zbrush - 1;
    if ((size_t)(line.end - line.at) > length && memcmp(line.at, zbrush, length) == 0)
        add_zbrush_colours(reader, (text_span){line.at + length, line.end});
    else if (reader->counts[LIST_POSITIONS] == 0)
        obj_read_header_comment(line, &reader->out->stated);
}

static bool gather(obj_reader *reader, text_span keyword, text_span line, error_info *error)
{
    obj_list list = list_of(keyword);
    if (list < LIST_COUNT)
        return add_to_list(reader, list, line, error);
    if (obj_word_is(keyword, "f")) {
        size_t corners = count_words(line);
        if (corners < 3 && line.end == reader->whole.end)
            return error_set(error, "the file is cut off in the middle of a face");
        reader->triangles += corners >= 3 ? corners - 2 : 0;
    } else if (keyword.at == keyword.end) {
        read_comment(reader, line);
    } else if (obj_word_is(keyword, "o") || obj_word_is(keyword, "g")) {
        char name[OBJ_NAME_BYTES];
        read_name(line, name);
        name_index_add(&reader->out->names, name, true);
    } else if (obj_word_is(keyword, "mtllib")) {
        mtl_load(reader->materials, line);
    } else if (obj_word_is(keyword, "l") || obj_word_is(keyword, "p")) {
        warning_add(reader->out->warnings, WARNING_LINES);
    } else if (obj_word_is(keyword, "surf")) {
        warning_add(reader->out->warnings, "curved surfaces are left out; export them as a mesh");
    }
    return true;
}

/* Reads "v", "v/vt", "v//vn" or "v/vt/vn". What is absent stays 0. */
static bool parse_references(text_span word, int64_t numbers[LIST_COUNT])
{
    const char *at = word.at;
    for (int list = 0; list < LIST_COUNT && at < word.end; list++) {
        bool negative = *at == '-';
        int64_t number = 0;
        for (at += negative || *at == '+'; at < word.end && *at >= '0' && *at <= '9'; at++)
            number = MIN(number * 10 + (*at - '0'), INT64_C(1) << 40);
        numbers[list] = negative ? -number : number;
        if (at < word.end && *at++ != '/')
            return false;
    }
    return at == word.end;
}

static bool resolve(const obj_reader *reader, obj_list list, int64_t number, size_t *index)
{
    *index = (size_t)(number < 0 ? (int64_t)reader->passed[list] + number : number - 1);
    return *index < reader->counts[list];
}

static void read_looks(obj_reader *reader, const int64_t numbers[LIST_COUNT], corner *out)
{
    size_t index;
    if (resolve(reader, LIST_UVS, numbers[LIST_UVS], &index)) {
        const mtl_use *look = &reader->look;
        out->uv[0] = reader->uvs[index].x * look->scale[0] + look->offset[0];
        out->uv[1] = 1 - (reader->uvs[index].y * look->scale[1] + look->offset[1]);
    } else {
        reader->stray_reference |= numbers[LIST_UVS] != 0;
    }
    if (resolve(reader, LIST_NORMALS, numbers[LIST_NORMALS], &index))
        out->normal = reader->normals[index];
    else
        reader->stray_reference |= numbers[LIST_NORMALS] != 0;
}

static bool read_corner(obj_reader *reader, text_span word, corner *out, error_info *error)
{
    int64_t numbers[LIST_COUNT] = {0};
    size_t index;
    if (!parse_references(word, numbers))
        return error_set(error, "a face has \"%.*s\" where a vertex index should be",
                         shown_length(word), word.at);
    if (!resolve(reader, LIST_POSITIONS, numbers[LIST_POSITIONS], &index))
        return error_set(error, "a face has the index \"%.*s\", but the vertices run from 1 to %zu",
                         shown_length(word), word.at, reader->counts[LIST_POSITIONS]);
    *out = CORNER_PLAIN;
    out->position = reader->positions[index];
    if (index < reader->colour_count) {
        /* Scanners write 0 to 255, and everything else 0 to 1 or a little over. */
        v3 colour = v3_scale(reader->colours[index], reader->colour_peak > 16 ? 1 / 255.0f : 1);
        out->colour[0] = colour_byte(colour.x);
        out->colour[1] = colour_byte(colour.y);
        out->colour[2] = colour_byte(colour.z);
    }
    read_looks(reader, numbers, out);
    return true;
}

static void begin_run(obj_reader *reader)
{
    if (!reader->has_material)
        reader->look.material = palette_plain_material(&reader->out->looks);
    builder_begin(reader->out, &AFFINE_IDENTITY, reader->group, reader->look.material);
    reader->begun = true;
}

static bool add_face(obj_reader *reader, text_span line, error_info *error)
{
    size_t count = 0;
    for (text_span word; count <= POLYGON_CORNERS_MAX && obj_next_word(&line, &word); count++) {
        if (count == reader->corner_capacity)
            reader->corners = memory_reserve(reader->corners, &reader->corner_capacity, count + 1,
                                             sizeof(corner));
        if (!read_corner(reader, word, &reader->corners[count], error))
            return false;
    }
    if (count < 3) /* older exporters write loose edges so */
        return true;
    if (!reader->begun)
        begin_run(reader);
    return builder_add_face(reader->out, reader->corners, count, error);
}

static object_traits read_traits(obj_reader *reader, object_traits parent, text_span line)
{
    char name[OBJ_NAME_BYTES];
    read_name(line, name);
    reader->begun = false;
    return builder_note_object(reader->out, parent, builder_marks_of_name(reader->out, name), name,
                               &AFFINE_IDENTITY);
}

static bool emit(obj_reader *reader, text_span keyword, text_span line, error_info *error)
{
    if (obj_word_is(keyword, "f"))
        return add_face(reader, line, error);
    obj_list list = list_of(keyword);
    if (list < LIST_COUNT) {
        reader->passed[list]++;
    } else if (obj_word_is(keyword, "o")) {
        reader->group = reader->object = read_traits(reader, TRAITS_ORDINARY, line);
    } else if (obj_word_is(keyword, "g")) {
        reader->group = read_traits(reader, reader->object, line);
    } else if (obj_word_is(keyword, "usemtl")) {
        reader->look = mtl_find(reader->materials, line);
        reader->has_material = true;
        reader->begun = false;
    }
    return true;
}

/* A comment has an empty keyword. */
typedef bool statement_reader(obj_reader *reader, text_span keyword, text_span line,
                              error_info *error);

static bool run_pass(obj_reader *reader, statement_reader *read, error_info *error)
{
    text_span text = reader->whole;
    for (text_span line, keyword; obj_next_line(&text, &line);) {
        obj_next_word(&line, &keyword);
        if (!read(reader, keyword, line, error))
            return error_prefix(error, "line %zu", obj_line_number(reader->whole, keyword.at));
    }
    return true;
}

bool obj_read(byte_buffer *file, bundle *files, builder *out, error_info *error)
{
    obj_reader reader = {.whole = obj_text_prepare(file),
                         .out = out,
                         .materials = mtl_create(files, out),
                         .object = TRAITS_ORDINARY,
                         .group = TRAITS_ORDINARY};
    out->markers.without_origins = true;
    bool ok = run_pass(&reader, gather, error) && builder_expect(out, reader.triangles, error) &&
              run_pass(&reader, emit, error);
    if (reader.stray_reference)
        warning_add(out->warnings, "some faces name normals or texture coordinates that the file "
                                   "lacks, and are drawn without them");
    mtl_destroy(reader.materials);
    free(reader.corners);
    free(reader.positions);
    free(reader.colours);
    free(reader.uvs);
    free(reader.normals);
    return ok;
}

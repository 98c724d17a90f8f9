#include "common/bake/level_source.h"
#include "common/base/memory.h"
#include "common/platform/file.h"
#include "tests/support/sample_level.h"
#include "tests/support/test.h"

#define FIXTURE SOURCE_DIR "/tests/fixtures/format-1.mrl"

#define assert_same_array(a, b, array, count) \
    assert_memory_equal((a)->array, (b)->array, (count) * sizeof *(a)->array)

static void assert_same_level(const level *a, const level *b)
{
    const level *both[] = {a, b};
    uint32_t counts[2][9];
    for (int i = 0; i < 2; i++) {
        const level *it = both[i];
        memcpy(counts[i],
               (uint32_t[]){it->vertex_count, it->triangle_count, it->part_count,
                            it->material_count, it->texture_count, it->spawn_count, it->bowl_count,
                            it->light_count, it->has_table_spot},
               sizeof counts[i]);
    }
    assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
    assert_same_array(a, b, positions, a->vertex_count);
    assert_same_array(a, b, normals, a->vertex_count);
    assert_same_array(a, b, uvs, a->vertex_count);
    assert_same_array(a, b, colours, a->vertex_count);
    assert_same_array(a, b, indices, 3 * a->triangle_count);
    assert_same_array(a, b, parts, a->part_count);
    assert_same_array(a, b, materials, a->material_count);
    assert_same_array(a, b, spawns, a->spawn_count);
    assert_same_array(a, b, bowls, a->bowl_count);
    assert_same_array(a, b, lights, a->light_count);
    assert_memory_equal(&a->table_spot, &b->table_spot, sizeof(v3));
    assert_int_equal(a->textures->flags, b->textures->flags);
    assert_int_equal(a->textures->size, b->textures->size);
    assert_same_array(a, b, textures->data, a->textures->size);
}

static byte_buffer sample_file(uint32_t side)
{
    level source = sample_level(side);
    byte_buffer file = {0};
    error_info error;
    check(level_write(&source, &file, &error), "%s", error.message);
    level_free(&source);
    return file;
}

static void assert_holds_sample(byte_buffer *file, uint32_t side)
{
    level expected = sample_level(side), read;
    error_info error;
    check(level_read(file->data, file->size, &read, &error), "%s", error.message);
    assert_same_level(&expected, &read);
    level_free(&expected);
    level_free(&read);
    bytes_free(file);
}

static void assert_unreadable(const uint8_t *bytes, size_t size, const char *cause)
{
    level read;
    error_info error;
    assert_false(level_read(bytes, size, &read, &error));
    check_contains(error.message, cause);
    assert_null(read.positions);
}

TEST(a_level_comes_back_bit_for_bit)
{
    const uint32_t sides[] = {2, 255, 300}; /* 255 fills one block of vertices exactly */
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        byte_buffer file = sample_file(sides[i]);
        assert_holds_sample(&file, sides[i]);
    }
}

/* Never rewrite the fixture: it stands for the files that people have. */
TEST(the_first_format_still_opens)
{
    byte_buffer file = {0};
    error_info error;
    check(file_read(FIXTURE, LEVEL_BYTES_MAX, &file, &error), "%s", error.message);
    assert_holds_sample(&file, 4);
}

static level sample_of_format_2(void)
{
    level made = sample_level(4);
    made.parts[0].flags |= PART_HAS_COLLIDER;
    made.materials[0].flags |= MATERIAL_FRONT_ONLY;
    made.materials[1].metallic = 0.75f;
    made.materials[1].smoothness = 0.5f;
    made.table_spot_count = made.hot_spot_count = 1;
    made.table_spots =
        memory_copy(&(level_table_spot){{1, 2, 3}, TABLE_SPOT_BOWL, 1}, sizeof(level_table_spot));
    made.hot_spots = memory_copy(&(v3){4, 5, 6}, sizeof(v3));
    made.has_sun = true;
    made.sun = (level_sun){{0, 0.6f, 0.8f}, {1, 0.9f, 0.7f}};
    return made;
}

static void assert_same_additions(const level *source, const level *read)
{
    assert_true(read->has_sun && read->table_spot_count == 1 && read->hot_spot_count == 1);
    assert_same_array(source, read, table_spots, 1);
    assert_same_array(source, read, hot_spots, 1);
    assert_memory_equal(&source->sun, &read->sun, sizeof read->sun);
}

TEST(the_second_format_is_written_only_when_needed)
{
    byte_buffer old = sample_file(4), file = {0}, narrowed = {0};
    assert_int_equal(level_file_format(old.data), 1);

    level source = sample_of_format_2(), read;
    error_info error;
    check(level_write(&source, &file, &error) && level_read(file.data, file.size, &read, &error),
          "%s", error.message);
    assert_int_equal(level_file_format(file.data), 2);
    assert_same_level(&source, &read);
    assert_same_additions(&source, &read);

    check(level_write_format_1(&read, &narrowed, &error), "%s", error.message);
    assert_int_equal(narrowed.size, old.size);
    assert_memory_equal(narrowed.data, old.data, old.size);
    level_free(&source);
    level_free(&read);
    bytes_free(&old);
    bytes_free(&file);
    bytes_free(&narrowed);
}

TEST(the_second_format_still_opens)
{
    byte_buffer file = {0};
    level source = sample_of_format_2(), read;
    error_info error;
    check(file_read(SOURCE_DIR "/tests/fixtures/format-2.mrl", LEVEL_BYTES_MAX, &file, &error) &&
              level_read(file.data, file.size, &read, &error),
          "%s", error.message);
    assert_same_level(&source, &read);
    assert_same_additions(&source, &read);
    level_free(&source);
    level_free(&read);
    bytes_free(&file);
}

TEST(every_cut_and_every_flipped_byte_is_named_for_what_it_is)
{
    byte_buffer file = sample_file(4);
    assert_unreadable(file.data, 0, "empty");
    for (size_t at = 1; at < file.size; at++) {
        assert_unreadable(file.data, at, "cut off");
        file.data[at] ^= 0x10;
        assert_unreadable(file.data, file.size, at < 4 ? "not a baked level" : "damaged");
        file.data[at] ^= 0x10;
    }
    assert_unreadable(file.data, file.size + 1, "stray bytes");
    store_u32(file.data + 8, LEVEL_FORMAT_VERSION + 1);
    sample_level_reseal(file.data, file.size);
    assert_unreadable(file.data, file.size, "newer");
    bytes_free(&file);
}

TEST(forged_counts_are_refused)
{
    for (size_t count_at = 32; count_at < 64; count_at += 4) {
        byte_buffer file = sample_file(4);
        store_u32(file.data + count_at, 60);
        sample_level_reseal(file.data, file.size);
        assert_unreadable(file.data, file.size, "table of contents");
        store_u32(file.data + count_at, UINT32_MAX);
        sample_level_reseal(file.data, file.size);
        assert_unreadable(file.data, file.size, "the limit is");
        bytes_free(&file);
    }
}

/* Returns a word of the complaint, or NULL past the last fault. */
static const char *spoil(level *source, int fault)
{
    switch (fault) {
    case 0:
        source->positions[3].y = NAN;
        return "vertex 3";
    case 1:
        source->positions[3].x = LEVEL_REACH_M + 1;
        return "vertex 3";
    case 2:
        source->uvs[2][1] = INFINITY;
        return "vertex 2";
    case 3:
        source->indices[7] = source->vertex_count;
        return "triangle 2";
    case 4:
        source->parts[2].triangle_count++;
        return "cover";
    case 5:
        source->parts[1].material = 2;
        return "part 1";
    case 6:
        source->materials[1].emissive_texture = 1;
        return "material 1";
    case 7:
        source->textures->format = IMAGE_JPEG;
        return "texture 0";
    case 8:
        source->textures->data[17] = 1; /* 65,537 pixels wide */
        return "passes the limit";
    case 9:
        source->spawns->facing = 65536;
        return "spawn 0";
    case 10:
        source->bowls->radius_m = 0;
        return "bowl 0";
    case 11:
        source->lights->range_m = NAN;
        return "light 0";
    default:
        return NULL;
    }
}

TEST(impossible_contents_are_refused)
{
    for (int fault = 0;; fault++) {
        level source = sample_level(4);
        const char *cause = spoil(&source, fault);
        error_info error;
        bool valid = level_validate(&source, &error);
        level_free(&source);
        assert_int_equal(valid, cause == NULL);
        if (!cause)
            return;
        check_contains(error.message, cause);
    }
}

TEST(a_loaded_level_sorts_parts_into_its_trees)
{
    error_info error;
    loaded_level *drawn = level_source_load(FIXTURE, 0, LEVEL_DRAWN, &error);
    loaded_level *simulated = level_source_load(FIXTURE, 1, LEVEL_SIMULATED, &error);
    check(drawn && simulated, "%s", error.message);
    assert_true(level_hash_equal(&drawn->hash, &simulated->hash));
    assert_int_equal(octree_triangle_count(simulated->solid), 31);
    assert_int_equal(octree_triangle_count(drawn->camera), 29);
    assert_non_null(drawn->contents.positions);
    assert_null(simulated->contents.positions);
    loaded_level_release(loaded_level_retain(drawn));
    check_near(drawn->extent.max.x, 4.4, 1e-6);
    loaded_level_release(drawn);
    loaded_level_release(simulated);
}

TEST(the_importer_scales_a_level_and_can_be_cancelled)
{
    setenv("PATH", BIN_DIR, 1);
    atomic_bool cancel = false;
    atomic_uint percent = 0;
    level_source_options options = {.fit.scale = 3, .cancel = &cancel, .percent_done = &percent};
    error_info error;
    loaded_level *scaled = level_source_load_with(FIXTURE, &options, LEVEL_SIMULATED, &error);
    check(scaled, "%s", error.message);
    check_near(scaled->extent.max.x, 13.2, 1e-5);
    check_near(scaled->contents.bowls->radius_m, 0.9, 1e-6);
    assert_true(percent > 0);
    loaded_level_release(scaled);

    cancel = true;
    assert_null(level_source_load_with(FIXTURE, &options, LEVEL_SIMULATED, &error));
    check_contains(error.message, "cancelled");
    setenv("PATH", SOURCE_DIR "/docs", 1);
    assert_null(level_source_load(FIXTURE, 2, LEVEL_SIMULATED, &error));
    check_contains(error.message, "cannot start moonroom-import");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_comes_back_bit_for_bit),
        cmocka_unit_test(the_first_format_still_opens),
        cmocka_unit_test(the_second_format_is_written_only_when_needed),
        cmocka_unit_test(the_second_format_still_opens),
        cmocka_unit_test(every_cut_and_every_flipped_byte_is_named_for_what_it_is),
        cmocka_unit_test(forged_counts_are_refused),
        cmocka_unit_test(impossible_contents_are_refused),
        cmocka_unit_test(a_loaded_level_sorts_parts_into_its_trees),
        cmocka_unit_test(the_importer_scales_a_level_and_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The plan shows each thing where it is. */
#include "server/import/assembly/image.h"
#include "server/import/plan.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef enum { PAPER, GREY, GREEN, BLUE, ORANGE, RED } hue;

static hue hue_at(const image_pixels *image, const heightfield *field, float x, float z)
{
    uint32_t zoom = image->height / field->depth;
    float per_m = (float)zoom / field->cell_m;
    const uint8_t *rgb = image->rgba[(size_t)((z - field->north) * per_m) * image->width +
                                     (size_t)((x - field->west) * per_m)];
    if (abs(rgb[0] - rgb[1]) < 10 && abs(rgb[1] - rgb[2]) < 10)
        return rgb[0] == UINT8_MAX ? PAPER : GREY;
    if (rgb[0] > rgb[1])
        return rgb[1] > 100 ? ORANGE : RED;
    return rgb[2] > rgb[1] ? BLUE : GREEN;
}

TEST(floor_spawns_tables_and_hot_spots_are_in_their_places)
{
    level islands = {
        .vertex_count = 6,
        .triangle_count = 2,
        .positions =
            (v3[]){{0, 0, 0}, {0, 0, 14}, {14, 0, 0}, {20, 0, 20}, {20, 0, 12}, {12, 0, 20}},
        .indices = (uint32_t[]){0, 1, 2, 3, 4, 5},
        .part_count = 1,
        .parts = &(level_part){0, 2, 0, PART_ORDINARY},
        .spawn_count = 1,
        .spawns = &(level_spawn){{2, 0, 8}},
        .table_spot_count = 1,
        .table_spots = &(level_table_spot){{8, 0, 2}},
        .hot_spot_count = 1,
        .hot_spots = &(v3){2, 0, 2}};
    reach walkable = reach_find(&islands);
    byte_buffer png = {0};
    plan_draw_png(&islands, &walkable, &png);
    image_pixels image;
    assert_true(image_read_pixels("plan.png", png.data, png.size, &image));

    const heightfield *field = &walkable.ground.field;
    assert_int_equal(hue_at(&image, field, 4, 4), GREEN);
    assert_int_equal(hue_at(&image, field, 18, 18), GREY);
    assert_int_equal(hue_at(&image, field, 12, 12), PAPER);
    assert_int_equal(hue_at(&image, field, 2, 8), BLUE);
    assert_int_equal(hue_at(&image, field, 8, 2), ORANGE);
    assert_int_equal(hue_at(&image, field, 2, 2), RED);
    free(image.rgba);
    bytes_free(&png);
    reach_destroy(&walkable);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floor_spawns_tables_and_hot_spots_are_in_their_places)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the importer makes of faces, names, colours and textures. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/import/import.h"
#include "tests/support/sample_level.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#include <turbojpeg.h>
#include <webp/encode.h>

/* Overlapping or inverted triangles would make this more than the face's own area. */
static double triangulated_area(const d3 *points, uint32_t count)
{
    polygon face = {0};
    error_info error;
    check(polygon_resize(&face, count, &error), "%s", error.message);
    memcpy(face.points, points, count * sizeof *points);
    check(polygon_triangulate(&face, &error), "%s", error.message);
    double area = 0;
    for (uint32_t i = 0; i < count - 2; i++) {
        const uint32_t *picks = face.triangles[i];
        d3 normal = d3_face(points[picks[0]], points[picks[1]], points[picks[2]]);
        area += sqrt(d3_dot(normal, normal)) / 2;
    }
    polygon_destroy(&face);
    return area;
}

/* A bar chart has reflex corners, repeated points and points in line, whichever corner comes first.
 */
TEST(any_skyline_is_covered_exactly)
{
    random_state random = random_from_seed(5);
    for (int round = 0; round < 2000; round++) {
        d3 outline[26] = {{0}}, turned[26];
        uint32_t bars = 1 + random_below(&random, 12), count = 1;
        double area = 0;
        for (uint32_t i = 0; i < bars; i++) {
            double height = 1 + random_below(&random, 3);
            outline[count++] = (d3){i, height, 0};
            outline[count++] = (d3){i + 1, height, 0};
            area += height;
        }
        outline[count++] = (d3){bars, 0, 0};
        uint32_t first = random_below(&random, count);
        for (uint32_t i = 0; i < count; i++) {
            d3 p = outline[(first + (round % 2 ? i : count - i)) % count];
            turned[i] = round % 3 == 0 ? p : round % 3 == 1 ? (d3){7, p.x, p.y} : (d3){p.y, 7, p.x};
        }
        check(fabs(triangulated_area(turned, count) - area) < 1e-9, "round %d", round);
    }
}

TEST(a_wall_with_a_window_joined_by_a_slit)
{
    const d3 wall[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0},
                       {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
    check_near(triangulated_area(wall, COUNT_OF(wall)), 12, 1e-9);
}

enum { MANY_CORNERS = 100000 };

TEST(a_long_comb_and_a_coiled_ribbon_are_covered_exactly)
{
    d3 *outline = memory_zeroed(MANY_CORNERS + 2, sizeof *outline);
    for (uint32_t i = 0; i < MANY_CORNERS; i++)
        outline[i] = (d3){(i + 1) >> 1, i & 2 ? 1 : 9};
    outline[MANY_CORNERS] = (d3){MANY_CORNERS / 2.0, 0};
    check_near(triangulated_area(outline, MANY_CORNERS + 2), 2.5 * MANY_CORNERS, 1e-3);

    double area = 0;
    for (uint32_t i = 0; i < MANY_CORNERS; i++) {
        bool returning = i >= MANY_CORNERS / 2;
        double angle = 0.002 * (returning ? MANY_CORNERS - 1 - i : i);
        double radius = 1 + angle - 0.1 * returning;
        outline[i] = (d3){radius * cos(angle), radius * sin(angle)};
        area += i > 1 ? d3_face(outline[0], outline[i - 1], outline[i]).z / 2 : 0;
    }
    check_near(triangulated_area(outline, MANY_CORNERS) / area, 1, 1e-6);
    free(outline);
}

TEST(a_huge_scribble_is_refused_for_little_work)
{
    polygon face = {0};
    error_info error;
    random_state random = random_from_seed(1);
    assert_true(polygon_resize(&face, MANY_CORNERS, &error));
    for (uint32_t i = 0; i < MANY_CORNERS; i++) {
        face.points[i] = (d3){random_unit(&random)};
        face.points[i].y = random_unit(&random);
    }
    assert_false(polygon_triangulate(&face, &error));
    assert_true(face.work < 50000000);
    polygon_destroy(&face);
}

TEST(marks_end_a_name_and_everyday_names_have_none)
{
    const struct {
        const char *name;
        uint32_t marks;
    } cases[] = {
        {"Spawn", MARK_SPAWN},
        {"gate-SPAWN.001", MARK_SPAWN},
        {"info_player_start (2)", MARK_SPAWN},
        {"SpawnPoint03", MARK_SPAWN},
        {"red dice bowl", MARK_BOWL},
        {"墙_nocol", MARK_NO_COLLISION},
        {"Fence_collision_only-no_cam_0", MARK_COLLISION_ONLY | MARK_NO_CAMERA},
        {"toilet_bowl.002", MARK_PLAIN_BOWL},
        {"dining_table", 0},
        {"frogspawn", 0},
        {"spawn_room_floor", 0},
        {"Monocol", 0},
        {"House01Collider", 0},
        {"Camera", 0},
        {"_-.12", 0},
        {"", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check(marks_from_name(cases[i].name) == cases[i].marks, "\"%s\"", cases[i].name);
}

static level import_text(scratch_folder *scratch, const char *name, const char *text)
{
    import_result result;
    error_info error;
    const char *path = scratch_write(scratch, name, text, strlen(text));
    check(import_model(path, &(import_options){.no_floor = true}, &result, &error), "%s",
          error.message);
    check(result.warnings.count == 0, "%s", result.warnings.items[0].message);
    scratch_close(scratch);
    return result.level;
}

static uint32_t vertex_at(const level *made, v3 position)
{
    uint32_t i = 0;
    while (i < made->vertex_count && v3_distance(made->positions[i], position) > 1e-6f)
        i++;
    check(i < made->vertex_count, "no vertex there");
    return i;
}

TEST(a_gltf_keeps_its_looks)
{
    /* Position, normal, texture coordinates and colour, interleaved. */
    const float vertices[3][11] = {
        {0, 0, 0, 0, 1, 0}, {0, 0, 1, 0, 1, 0}, {1, 0, 0, 0.6f, 0.8f, 0, 1, 0.5f, 1, 0.2159f, 0}};
    scratch_folder scratch;
    scratch_open(&scratch);
    scratch_write(&scratch, "a.bin", vertices, sizeof vertices);
    scratch_write(&scratch, "a.png", sample_png, sizeof sample_png);
    level made = import_text(
        &scratch, "a.gltf",
        "{\"asset\":{},\"nodes\":[{\"mesh\":0,\"scale\":[-2,1,1]},"
        "{\"translation\":[0,3,0],\"extensions\":{\"KHR_lights_punctual\":{\"light\":0}}}],"
        "\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[{\"type\":\"point\",\"range\":9}]}},"
        "\"meshes\":[{\"primitives\":[{\"material\":0,\"attributes\":"
        "{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_1\":2,\"COLOR_0\":3}}]}],\"accessors\":["
        "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\",\"byteOffset\":12},"
        "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\",\"byteOffset\":24},"
        "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\",\"byteOffset\":32}]"
        ","
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":132,\"byteStride\":44}],"
        "\"buffers\":[{\"uri\":\"a.bin\"}],\"images\":[{\"uri\":\"a.png\"}],"
        "\"textures\":[{\"source\":0,\"sampler\":0}],\"samplers\":[{\"wrapT\":33648}],"
        "\"materials\":[{\"alphaMode\":\"BLEND\",\"emissiveFactor\":[0,0.5,0],"
        "\"extensions\":{\"KHR_materials_emissive_strength\":{\"emissiveStrength\":4}},"
        "\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,1,1,0.25],\"baseColorTexture\":"
        "{\"index\":0,\"texCoord\":1,\"extensions\":{\"KHR_texture_transform\":"
        "{\"offset\":[10,20],\"scale\":[2,6],\"rotation\":1.5707963268}}}}}]}");

    uint32_t tip = vertex_at(&made, (v3){-2, 0, 0});
    assert_memory_equal(made.normals[tip], ((int8_t[]){-45, 119, 0, 0}), 4);
    assert_memory_equal(made.colours[tip], ((uint8_t[]){255, 128, 0, 255}), 4);
    check_near(made.uvs[tip][0], 13, 1e-5);
    check_near(made.uvs[tip][1], 18, 1e-5);
    v3 a = made.positions[made.indices[0]];
    v3 face = v3_cross(v3_sub(made.positions[made.indices[1]], a),
                       v3_sub(made.positions[made.indices[2]], a));
    check(face.y > 0, "a mirror must not turn the face over");
    assert_int_equal(made.materials->alpha, ALPHA_BLEND);
    check_near(made.materials->colour[3], 0.25, 0);
    check_near(made.materials->emissive[1], 2, 0);
    assert_int_equal(made.textures[made.materials->texture].flags, TEXTURE_MIRROR_V);
    assert_int_equal(made.light_count, 1);
    check_near(made.lights->range_m, 9, 0);
    level_free(&made);
}

TEST(an_obj_keeps_its_looks_in_one_part_a_material)
{
    const char materials[] = "newmtl glass\nKd 0 0.5 1\nd 0.3\nKe 1 0 0\n"
                             "newmtl wood\nKd 0 0 0\nmap_Kd -s 2 2 a.png\n";
    scratch_folder scratch;
    scratch_open(&scratch);
    scratch_write(&scratch, "a.mtl", materials, strlen(materials));
    scratch_write(&scratch, "a.png", sample_png, sizeof sample_png);
    level made = import_text(&scratch, "a.obj",
                             "mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0 1 0.5 0\n"
                             "vt 0.25 0.125\nvn 0 1 0\nusemtl glass\nf 1//1 2//1 3//1\n"
                             "usemtl wood\nf 1/1 3/1 4/1\nusemtl glass\nf 3 2 1\n");
    assert_int_equal(made.part_count, 2);
    assert_int_equal(made.vertex_count, 6);
    assert_null(made.normals); /* they were all flat */
    const level_material *glass = &made.materials[made.parts[0].material];
    const level_material *wood = &made.materials[made.parts[1].material];
    assert_memory_equal(glass->colour, ((float[]){0, 0.5f, 1, 0.3f}), sizeof glass->colour);
    assert_true(glass->alpha == ALPHA_BLEND && glass->emissive[0] == 1);
    assert_true(wood->texture == 0 && wood->colour[0] == 1);
    uint32_t painted = vertex_at(&made, (v3){1, 0, 0});
    assert_int_equal(made.indices[3 * made.parts[1].first_triangle + 2], painted);
    assert_memory_equal(made.colours[painted], ((uint8_t[]){255, 128, 0, 255}), 4);
    assert_memory_equal(made.uvs[painted], ((float[]){0.5f, 0.75f}), sizeof *made.uvs);
    level_free(&made);
}

static void assert_kept_once_and_only_whole(const uint8_t *image, size_t size, uint32_t format)
{
    level made = {0};
    warning_list warnings = {0};
    palette looks = {&made, &warnings};
    assert_int_equal(palette_add_image(&looks, "whole", image, size, 0), 0);
    assert_int_equal(palette_add_image(&looks, "again", image, size, 0), 0);
    assert_int_equal(made.textures->format, format);
    assert_int_equal(looks.pixels, 48 * 32);
    assert_int_equal(palette_add_image(&looks, "cut", image, size * 3 / 4, 0), LEVEL_NO_TEXTURE);
    check_contains(warnings.items[0].message, "cut off");
    palette_destroy(&looks);
    level_free(&made);
}

TEST(jpeg_and_webp_must_decode)
{
    uint8_t pixels[32 * 48 * 4], *image = NULL;
    random_state random = random_from_seed(2);
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)random_next(&random);

    unsigned long jpeg_size = 0;
    tjhandle encoder = tjInitCompress();
    tjCompress2(encoder, pixels, 48, 0, 32, TJPF_RGBX, &image, &jpeg_size, TJSAMP_420, 90, 0);
    tjDestroy(encoder);
    assert_kept_once_and_only_whole(image, jpeg_size, IMAGE_JPEG);
    tjFree(image);

    for (int kind = 0; kind < 3; kind++) { /* each has its own header */
        size_t size = kind == 0   ? WebPEncodeRGB(pixels, 48, 32, 48 * 3, 80, &image)
                      : kind == 1 ? WebPEncodeRGBA(pixels, 48, 32, 48 * 4, 80, &image)
                                  : WebPEncodeLosslessRGBA(pixels, 48, 32, 48 * 4, &image);
        assert_kept_once_and_only_whole(image, size, IMAGE_WEBP);
        WebPFree(image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_skyline_is_covered_exactly),
        cmocka_unit_test(a_wall_with_a_window_joined_by_a_slit),
        cmocka_unit_test(a_long_comb_and_a_coiled_ribbon_are_covered_exactly),
        cmocka_unit_test(a_huge_scribble_is_refused_for_little_work),
        cmocka_unit_test(marks_end_a_name_and_everyday_names_have_none),
        cmocka_unit_test(a_gltf_keeps_its_looks),
        cmocka_unit_test(an_obj_keeps_its_looks_in_one_part_a_material),
        cmocka_unit_test(jpeg_and_webp_must_decode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

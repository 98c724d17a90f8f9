/* Prints how a baked level looks as one JSON object, for tests to check. */
#include "common/base/json.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "server/import/assembly/image.h"
#include "server/import/assembly/parts.h"

#include <stdlib.h>

static cJSON *point_json(v3 point)
{
    return json_create_floats((float[]){point.x, point.y, point.z}, 3);
}

/* Its first row, which is all that the tests' images have. */
static void add_texture(cJSON *part, const level_texture *texture)
{
    cJSON_AddBoolToObject(part, "nearest", (texture->flags & TEXTURE_NEAREST) != 0);
    cJSON_AddBoolToObject(part, "png", texture->format == IMAGE_PNG);
    image_pixels image;
    if (!image_read_pixels("", texture->data, texture->size, &image))
        return;
    cJSON *pixels = cJSON_AddArrayToObject(part, "pixels");
    for (uint32_t i = 0; i < image.width; i++) {
        const uint8_t *rgba = image.rgba[i];
        cJSON_AddItemToArray(pixels,
                             cJSON_CreateIntArray((int[]){rgba[0], rgba[1], rgba[2], rgba[3]}, 4));
    }
    free(image.rgba);
}

static cJSON *part_json(const level *source, const level_part *part)
{
    const level_material *material = &source->materials[part->material];
    cJSON *out = cJSON_CreateObject();
    cJSON_AddNumberToObject(out, "triangles", part->triangle_count);
    cJSON_AddBoolToObject(out, "backdrop", (part->flags & PART_BACKDROP) != 0);
    cJSON_AddBoolToObject(out, "front_only", (material->flags & MATERIAL_FRONT_ONLY) != 0);
    cJSON_AddItemToObject(out, "colour", json_create_floats(material->colour, 4));
    cJSON_AddItemToObject(out, "emissive", json_create_floats(material->emissive, 3));
    cJSON_AddStringToObject(out, "alpha",
                            (const char *[]){"opaque", "mask", "blend"}[material->alpha]);
    json_add_float(out, "metallic", material->metallic);
    json_add_float(out, "smoothness", material->smoothness);
    uint32_t vertex = source->indices[3 * (size_t)part->first_triangle];
    cJSON_AddItemToObject(out, "first_corner", point_json(source->positions[vertex]));
    if (source->colours) {
        const uint8_t *rgb = source->colours[vertex];
        cJSON_AddItemToObject(out, "first_colour",
                              cJSON_CreateIntArray((int[]){rgb[0], rgb[1], rgb[2]}, 3));
    }
    if (material->texture != LEVEL_NO_TEXTURE)
        add_texture(out, &source->textures[material->texture]);
    return out;
}

int main(int argc, char **argv)
{
    byte_buffer file = {0};
    level source;
    error_info error;
    if (argc != 2)
        return EXIT_USAGE;
    if (!file_read(argv[1], LEVEL_BYTES_MAX, &file, &error) ||
        !level_read(file.data, file.size, &source, &error))
        return error_report(&error);
    cJSON *report = cJSON_CreateObject(), *parts = cJSON_AddArrayToObject(report, "parts");
    for (uint32_t i = 0; i < source.part_count; i++)
        if (source.parts[i].flags & PART_DRAWN)
            cJSON_AddItemToArray(parts, part_json(&source, &source.parts[i]));
    cJSON *lights = cJSON_AddArrayToObject(report, "lights");
    for (const level_light *light = source.lights; light < source.lights + source.light_count;
         light++)
        cJSON_AddItemToArray(lights,
                             json_create_floats((float[]){light->position.x, light->position.y,
                                                          light->position.z, light->range_m},
                                                4));
    if (source.has_sun)
        cJSON_AddItemToObject(report, "sun", point_json(source.sun.toward));
    json_print_line(stdout, report);
    level_free(&source);
    bytes_free(&file);
    return EXIT_DONE;
}

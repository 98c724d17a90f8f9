/* bench_bake_model TRIANGLES glb|obj FILE writes rolling terrain with normals. */
#include "common/base/bytes.h"
#include "common/base/text.h"

#include <math.h>
#include <stdio.h>

#define CELL_M 0.5f

typedef struct {
    float position[3], normal[3];
} vertex;

/* The grain keeps it from compressing better than a scan would. */
static vertex vertex_at(uint32_t index, uint32_t row)
{
    uint32_t column = index % row, line = index / row;
    float x = ((float)column - (float)row / 2) * CELL_M,
          z = ((float)line - (float)row / 2) * CELL_M;
    float grain = (float)(index * 2654435761u >> 24) / 256 * 0.02f;
    float dx = 0.2f * cosf(x / 15) * cosf(z / 15), dz = -0.2f * sinf(x / 15) * sinf(z / 15);
    float unit = 1 / sqrtf(dx * dx + 1 + dz * dz);
    return (vertex){{x, 3 * sinf(x / 15) * cosf(z / 15) + grain, z},
                    {-dx * unit, unit, -dz * unit}};
}

static void cell_corners(uint32_t cell, uint32_t side, uint32_t corners[6])
{
    uint32_t at = cell + cell / side, row = side + 1;
    memcpy(corners, (uint32_t[]){at, at + row, at + 1, at + 1, at + row, at + row + 1},
           6 * sizeof *corners);
}

static void write_glb(FILE *file, uint32_t side)
{
    uint32_t vertices = (side + 1) * (side + 1), cells = side * side;
    uint32_t vertex_bytes = vertices * sizeof(vertex), index_bytes = cells * 24;
    byte_buffer json = {0};
    bytes_printf(&json,
                 "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                 "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"indices\":2,"
                 "\"attributes\":{\"POSITION\":0,\"NORMAL\":1}}]}],\"accessors\":["
                 "{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%u},"
                 "{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%u,"
                 "\"byteOffset\":12},"
                 "{\"bufferView\":1,\"componentType\":5125,\"type\":\"SCALAR\",\"count\":%u}],"
                 "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%u,\"byteStride\":24},"
                 "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u}],"
                 "\"buffers\":[{\"byteLength\":%u}]}   ",
                 vertices, vertices, 6 * cells, vertex_bytes, vertex_bytes, index_bytes,
                 vertex_bytes + index_bytes);
    uint32_t json_bytes = (uint32_t)json.size & ~3u, data_bytes = vertex_bytes + index_bytes;
    fwrite((uint32_t[]){load_u32("glTF"), 2, 28 + json_bytes + data_bytes, json_bytes,
                        load_u32("JSON")},
           4, 5, file);
    fwrite(json.data, 1, json_bytes, file);
    fwrite((uint32_t[]){data_bytes, load_u32("BIN")}, 4, 2, file);
    bytes_free(&json);
    for (uint32_t i = 0; i < vertices; i++) {
        vertex next = vertex_at(i, side + 1);
        fwrite(&next, sizeof next, 1, file);
    }
    for (uint32_t i = 0, corners[6]; i < cells; i++) {
        cell_corners(i, side, corners);
        fwrite(corners, sizeof corners, 1, file);
    }
}

static void write_obj(FILE *file, uint32_t side)
{
    for (uint32_t i = 0; i < (side + 1) * (side + 1); i++) {
        vertex next = vertex_at(i, side + 1);
        fprintf(file, "v %f %f %f\nvn %.4f %.4f %.4f\n", next.position[0], next.position[1],
                next.position[2], next.normal[0], next.normal[1], next.normal[2]);
    }
    for (uint32_t i = 0, corners[6]; i < side * side; i++) {
        cell_corners(i, side, corners);
        for (int j = 0; j < 6; j++)
            fprintf(file, "%s %u//%u%s", j % 3 == 0 ? "f" : "", corners[j] + 1, corners[j] + 1,
                    j % 3 == 2 ? "\n" : "");
    }
}

int main(int argc, char **argv)
{
    uint64_t triangles;
    FILE *file = argc == 4 && text_to_u64(argv[1], &triangles) ? fopen(argv[3], "wb") : NULL;
    if (!file)
        return EXIT_USAGE;
    uint32_t side = (uint32_t)ceil(sqrt((double)triangles / 2));
    (strcmp(argv[2], "obj") == 0 ? write_obj : write_glb)(file, side);
    printf("{\"triangles\":%u}\n", 2 * side * side);
    return fclose(file) == 0 ? EXIT_DONE : EXIT_FAILED;
}

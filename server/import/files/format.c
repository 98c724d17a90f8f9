#include "server/import/files/format.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/level/level.h"

#define EXPORT_ADVICE "; export it as glTF (.glb)"
#define UNPACK_ADVICE "; unpack it, or make it a .zip"

static const struct {
    const char *extension;
    model_format format;
} extensions[] = {
    {".glb", FORMAT_GLTF}, {".gltf", FORMAT_GLTF}, {".obj", FORMAT_OBJ},
    {".fbx", FORMAT_FBX},  {".zip", FORMAT_ZIP},   {".mrl", FORMAT_LEVEL},
};

static const struct {
    const char *start;
    model_format format;
    const char *refusal;
} signatures[] = {
    {"glTF", FORMAT_GLTF},
    {"Kaydara FBX Binary", FORMAT_FBX},
    {"PK\3\4", FORMAT_ZIP},
    {"PK\5\6", FORMAT_ZIP},
    {"BLENDER", .refusal = "this is Blender's own file" EXPORT_ADVICE},
    {"Rar!", .refusal = "this is a RAR archive" UNPACK_ADVICE},
    {"7z\xbc\xaf", .refusal = "this is a 7-Zip archive" UNPACK_ADVICE},
    {"version https://git-lfs", .refusal = "this is only a Git LFS pointer; run `git lfs pull`"},
    {"<!DOCTYPE html", .refusal = "this is a web page, not the model that it offers"},
    {"<!doctype html", .refusal = "this is a web page, not the model that it offers"},
};

model_format format_from_name(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with_nocase(path, extensions[i].extension))
            return extensions[i].format;
    return FORMAT_UNKNOWN;
}

const char *format_advice(const char *path)
{
    static const char *const models[] = {".blend", ".dae", ".stl", ".ply", ".3ds",  ".max", ".c4d",
                                         ".skp",   ".ma",  ".mb",  ".usd", ".usdz", NULL};
    static const char *const archives[] = {".rar", ".7z", NULL};
    const char *extension = strrchr(path, '.');
    if (extension && text_choice(extension, archives) >= 0)
        return UNPACK_ADVICE;
    return extension && text_choice(extension, models) >= 0 ? EXPORT_ADVICE : NULL;
}

static bool has_vertex_line(const char *text)
{
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (line[0] == 'v' && (line[1] == ' ' || line[1] == '\t'))
            return true;
    }
    return false;
}

static model_format detect_text(const char *path, const char *text)
{
    if (text[strspn(text, " \t\r\n")] == '{')
        return FORMAT_GLTF;
    if (strstr(text, "FBXHeaderExtension:"))
        return FORMAT_FBX;
    if (has_vertex_line(text))
        return FORMAT_OBJ;
    /* The start may be all comments. */
    if (text_ends_with_nocase(path, ".gltf") && *text)
        return FORMAT_GLTF;
    return format_from_name(path) == FORMAT_OBJ && *text ? FORMAT_OBJ : FORMAT_UNKNOWN;
}

bool format_detect(const char *path, byte_buffer *head, model_format *format, error_info *error)
{
    if (head->size == 0)
        return error_set(error, "the file is empty");
    *format = FORMAT_LEVEL;
    if (level_file_recognised(head->data, head->size))
        return true;
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const char *start = signatures[i].start;
        if (strncmp((const char *)head->data, start, strlen(start)) == 0) {
            *format = signatures[i].format;
            return !signatures[i].refusal || error_set(error, "%s", signatures[i].refusal);
        }
    }

    text_decode(head);
    *format = detect_text(path, head->size > 0 ? (const char *)head->data : "");
    if (*format != FORMAT_UNKNOWN)
        return true;
    if (format_from_name(path) != FORMAT_UNKNOWN)
        return error_set(error, "the file is damaged, cut off, or not what its name says");
    return error_set(error, "this is not a glTF, GLB, OBJ, FBX, zip or .mrl file" EXPORT_ADVICE);
}

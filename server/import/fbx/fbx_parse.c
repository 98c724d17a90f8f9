#include "server/import/fbx/fbx_parse.h"

#include "common/base/text.h"
#include "common/platform/guard.h"

#include <assimp/cimport.h>
#include <assimp/config.h>

/* Several times what Assimp needs for a sound file, whose arrays are deflated. */
enum {
    ASSIMP_BASE_BYTES = 512 << 20,
    ASSIMP_BYTES_A_BYTE = 200,
    ASSIMP_BASE_SECONDS = 10,
    ASSIMP_BYTES_A_SECOND = 500000
};

/* Assimp skips an object that it cannot read, and says so only in its log. */
typedef struct {
    error_info first_loss;
    bool bad_index;
} loss_report;

static void on_log(const char *line, char *context)
{
    loss_report *losses = (loss_report *)context;
    const char *cause = strstr(line, "FBX-");
    if (strncmp(line, "Error", 5) != 0 || !cause || losses->bad_index)
        return;
    losses->bad_index = strstr(cause, "vertex index out of range") != NULL;
    if (losses->bad_index || !losses->first_loss.message[0])
        error_format(&losses->first_loss, "%.*s", (int)strcspn(cause, "\n"), cause);
}

static const struct aiScene *run_assimp(const byte_buffer *file, const char *path)
{
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, 0);
    guard *outside =
        guard_enter(path, "the FBX reader", ASSIMP_BASE_BYTES + file->size * ASSIMP_BYTES_A_BYTE,
                    ASSIMP_BASE_SECONDS + file->size / ASSIMP_BYTES_A_SECOND);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        (const char *)file->data, (unsigned)file->size, 0, "fbx", options);
    guard_leave(outside);
    aiReleasePropertyStore(options);
    return scene;
}

/* The next place from `from` where the file holds these bytes, or NULL. */
static uint8_t *find_bytes(const byte_buffer *file, uint8_t *from, const char *bytes, size_t size)
{
    for (const uint8_t *end = file->data + file->size; (size_t)(end - from) >= size; from++) {
        from = memchr(from, bytes[0], (size_t)(end - from) - size + 1);
        if (!from || memcmp(from, bytes, size) == 0)
            return from;
    }
    return NULL;
}

static void replace_bytes(byte_buffer *file, const char *old, const char *with, size_t size)
{
    for (uint8_t *at = file->data; (at = find_bytes(file, at, old, size)); at += size)
        memcpy(at, with, size);
}

/* Assimp drops properties of the type "Visibility", but passes on those of the type "Number". The
 * spare bytes become spaces, which in a binary file go into the label that follows. */
static void expose_visibility(byte_buffer *file)
{
    static const char text[] = "\"Visibility\", \"Visibility\"";
    static const char binary[] = "VisibilityS\x0a\0\0\0VisibilityS\0\0\0\0";
    replace_bytes(file, text, "\"Visibility\", \"Number\"    ", sizeof text - 1);
    replace_bytes(file, binary, "VisibilityS\x06\0\0\0NumberS\x04\0\0\0    ", sizeof binary - 1);
}

const struct aiScene *fbx_parse(byte_buffer *file, const char *path, warning_list *warnings,
                                error_info *error)
{
    if (strncmp((const char *)file->data, "Kaydara", 7) != 0)
        text_decode(file);
    expose_visibility(file);
    if (find_bytes(file, file->data, "KeyValueFloat", strlen("KeyValueFloat")))
        warning_add(warnings, WARNING_ANIMATION);
    loss_report losses = {0};
    struct aiLogStream log = {on_log, (char *)&losses};
    aiAttachLogStream(&log);
    const struct aiScene *scene = run_assimp(file, path);
    aiDetachLogStream(&log);

    if (!scene) {
        error_format(error, "the FBX is cut off, damaged or older than 2011 (%.300s)",
                     aiGetErrorString());
    } else if (losses.bad_index) {
        error_format(error, "the FBX is damaged (%.300s)", losses.first_loss.message);
        aiReleaseImport(scene);
        return NULL;
    } else if (losses.first_loss.message[0]) {
        warning_add(warnings, "part of the FBX cannot be read, and is left out (%.300s)",
                    losses.first_loss.message);
    }
    return scene;
}

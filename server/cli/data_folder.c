#include "server/cli/data_folder.h"

#include "common/base/text.h"
#include "common/platform/clock.h"
#include "proto/secure/key_file/key_file.h"
#include "server/recording/room_marker.h"

#include <sodium.h>

/* No write takes this long, so a draft this old is nobody's. */
#define ABANDONED_NS (600 * SECOND_NS)

typedef struct {
    const char *folder;
    bool alone; /* no other room runs here */
} draft_search;

bool data_folder_make(char path[PATH_BYTES], const char *wanted, error_info *error)
{
    text_copy(path, PATH_BYTES, wanted);
    return (*wanted ? folder_make(path, error) : path_user_folder(path, FOLDER_DATA, error)) ||
           error_prefix(error, "the data folder (--data-dir)");
}

/* As file_write names them. */
static bool is_draft(const char *name)
{
    const size_t length = strlen(name), suffix = strlen(".0123abcd.tmp");
    return length > suffix && name[length - suffix] == '.' && text_ends_with_nocase(name, ".tmp") &&
           strspn(name + length - suffix + 1, "0123456789abcdef") == 8;
}

static bool remove_if_abandoned(void *context, const char *name)
{
    const draft_search *search = context;
    char path[PATH_BYTES];
    file_info info;
    if (is_draft(name) && path_join(path, search->folder, name) && file_stat(path, &info) == 0 &&
        (search->alone || info.modified_ns + ABANDONED_NS < clock_unix_ns()))
        file_remove(path);
    return true;
}

static void clear_drafts(data_folder *folder, const char *lock_path)
{
    char markers[PATH_BYTES];
    file_handle trial = file_open(lock_path, FILE_OPEN_APPEND);
    bool alone = trial >= 0 && file_try_lock(trial, FILE_LOCK_EXCLUSIVE);
    folder_list(folder->path, remove_if_abandoned, &(draft_search){folder->path, alone});
    if (path_join(markers, folder->path, ROOM_MARKER_FOLDER))
        folder_list(markers, remove_if_abandoned, &(draft_search){markers, alone});
    file_close(trial);
    folder->presence = file_open(lock_path, FILE_OPEN_READ);
    if (folder->presence >= 0)
        file_lock(folder->presence, FILE_LOCK_SHARED);
}

static bool choose_token(data_folder *folder, const char *given, error_info *error)
{
    text_copy(folder->admin_token, SECRET_BYTES, given);
    if (!folder->admin_token[0] && file_exists(folder->token_path)) {
        byte_buffer text = {0};
        if (!file_read(folder->token_path, SECRET_BYTES - 1, &text, error))
            return false;
        text_decode(&text);
        text_copy(folder->admin_token, SECRET_BYTES, text.data ? (char *)text.data : "");
        text_trim(folder->admin_token);
        bytes_free(&text);
        folder->token_origin = TOKEN_KEPT;
    }
    if (!folder->admin_token[0]) {
        uint8_t random[16];
        randombytes_buf(random, sizeof random);
        bytes_to_hex(folder->admin_token, random, sizeof random);
        folder->token_origin = TOKEN_NEW;
    }
    return true;
}

bool data_folder_open(data_folder *folder, const char *wanted, const char *given_token,
                      error_info *error)
{
    char key_path[PATH_BYTES], lock_path[PATH_BYTES];
    *folder = (data_folder){.presence = -1};
    if (!data_folder_make(folder->path, wanted, error))
        return false;
    if (!path_join(key_path, folder->path, "room.key") ||
        !path_join(lock_path, folder->path, "running.lock") ||
        !path_join(folder->token_path, folder->path, "admin.token") ||
        !path_join(folder->recordings, folder->path, RECORDINGS_FOLDER))
        return error_set(error, "%s: the path is too long", folder->path);
    clear_drafts(folder, lock_path);
    return key_pair_load(key_path, &folder->keys, error) &&
           choose_token(folder, given_token, error);
}

bool data_folder_keep_token(const data_folder *folder, error_info *error)
{
    return folder->token_origin != TOKEN_NEW ||
           file_write(folder->token_path, folder->admin_token, strlen(folder->admin_token),
                      FILE_PRIVATE, error);
}

void data_folder_close(data_folder *folder)
{
    file_close(folder->presence);
}

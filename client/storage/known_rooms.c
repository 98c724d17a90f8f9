/* One small file an address, so that programs running at once never lose each other's entries. */
#include "client/storage/known_rooms.h"

#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "proto/transport/socket/address_text.h"

#include <errno.h>
#include <stdio.h>

enum { ENTRY_BYTES_MAX = 4096 };

static bool entry_path(const invite *named, char path[PATH_BYTES], error_info *error)
{
    char config[PATH_BYTES], folder[PATH_BYTES], name[HOST_NAME_BYTES + 8];
    snprintf(name, sizeof name, "%s_%u", named->host, named->port);
    if (!path_user_folder(config, FOLDER_CONFIG, error))
        return false;
    if (!path_join(folder, config, "known_rooms") || !path_join(path, folder, name))
        return error_set(error, "%s: the path is too long", config);
    return folder_make(folder, error);
}

/* An entry holds the room's invite. */
static bool read_entry(const char *path, player_key *key, error_info *error)
{
    byte_buffer text = {0};
    if (!file_read(path, ENTRY_BYTES_MAX, &text, error))
        return false;
    text_decode(&text);
    invite entry;
    bool valid = text.size > 0 && invite_parse((char *)text.data, &entry, error) && entry.has_key;
    bytes_free(&text);
    if (!valid)
        return error_set(error, "%s is damaged: delete it, or use the room's whole invite", path);
    *key = entry.key;
    return true;
}

bool known_rooms_target(const char *text, room_target *out, error_info *error)
{
    *out = (room_target){0};
    if (!invite_parse(text, &out->named, error) ||
        !address_resolve(out->named.host, out->named.port, &out->address, error))
        return false;
    /* The system reads "any address" as this machine, which then answers from another address. */
    if (host_is_zero(out->address.host))
        out->address.host = host_from_ipv4(IPV4_LOOPBACK);

    out->has_key = out->named.has_key;
    out->key = out->named.key;
    char path[PATH_BYTES];
    if (out->has_key || !entry_path(&out->named, path, error) || !file_exists(path))
        return true;
    out->has_key = true;
    return read_entry(path, &out->key, error);
}

static void format_with_key(char out[INVITE_TEXT_BYTES], invite named, const player_key *key)
{
    named.has_key = true;
    named.key = *key;
    invite_format(out, &named);
}

static bool write_entry(const invite *named, const player_key *key, error_info *error)
{
    char path[PATH_BYTES], text[INVITE_TEXT_BYTES + 1];
    player_key saved;
    if (!entry_path(named, path, error))
        return false;
    if (read_entry(path, &saved, error) && player_key_equal(&saved, key))
        return true;
    format_with_key(text, *named, key);
    size_t size = strlen(text);
    text[size++] = '\n';
    return file_write(path, text, size, FILE_PRIVATE, error);
}

void known_rooms_remember(room_target *target, const player_key *key)
{
    target->has_key = true;
    target->key = *key;
    error_info error;
    if (!write_entry(&target->named, key, &error))
        log_warning("the room's key will not be remembered: %s", error.message);
}

void known_rooms_explain(const room_target *target, const player_key *offered, error_info *error)
{
    const invite *named = &target->named;
    if (named->has_key) {
        error_format(error,
                     "the room at %s:%u does not have the key in this invite: it is another room, "
                     "or an impostor. Ask its host for the current invite",
                     named->host, named->port);
        return;
    }
    char accepting[INVITE_TEXT_BYTES];
    format_with_key(accepting, *named, offered);
    error_format(error,
                 "the key of the room at %s:%u has changed since you last joined: it is another "
                 "room, or an impostor. If its host confirms the new key, accept it by using the "
                 "invite %s once, or by running: moonroom-ctl forget %s:%u",
                 named->host, named->port, accepting, named->host, named->port);
}

bool known_rooms_forget(const invite *named, error_info *error)
{
    char path[PATH_BYTES];
    if (!entry_path(named, path, error))
        return false;
    if (remove(path) == 0)
        return true;
    if (errno == ENOENT)
        return error_set(error, "no key is remembered for %s:%u", named->host, named->port);
    return error_set(error, "cannot delete %s: %s", path, strerror(errno));
}

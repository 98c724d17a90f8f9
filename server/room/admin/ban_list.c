#include "server/room/admin/ban_list.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file.h"
#include "proto/transport/socket/address_text.h"

#include <stdlib.h>

enum { FILE_BYTES_MAX = 4 << 20 };

void ban_list_free(ban_list *list)
{
    free(list->items);
    *list = (ban_list){0};
}

static ban_entry *find(const ban_list *list, const player_key *key)
{
    for (size_t i = 0; i < list->count; i++)
        if (player_key_equal(&list->items[i].player.key, key))
            return &list->items[i];
    return NULL;
}

bool ban_list_set(ban_list *list, const ban_entry *entry, bool listed)
{
    ban_entry *found = find(list, &entry->player.key);
    if (found)
        *found = listed ? *entry : list->items[--list->count];
    if (found || !listed)
        return true;
    if (list->count == BAN_LIST_MAX)
        return false;
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *entry);
    list->items[list->count++] = *entry;
    return true;
}

bool ban_list_has_key(const ban_list *list, const player_key *key)
{
    return find(list, key) != NULL;
}

bool ban_list_has_host(const ban_list *list, net_host host)
{
    for (size_t i = 0; !host_is_zero(host) && i < list->count; i++)
        if (host_equal(list->items[i].host, host))
            return true;
    return false;
}

/* Ends the first word of *line with a NUL, and moves past it. */
static char *take_word(char **line)
{
    char *word = *line + strspn(*line, " \t\r");
    char *end = word + strcspn(word, " \t\r");
    *line = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool read_line(ban_list *list, char *line, error_info *error)
{
    ban_entry item = {0};
    const char *key = take_word(&line), *host = take_word(&line);
    if (!key[0] || key[0] == '#')
        return true;
    if (!bytes_from_hex(item.player.key.bytes, PLAYER_KEY_BYTES, key))
        return error_set(error, "a line starts with a key of %d hex digits", 2 * PLAYER_KEY_BYTES);

    if (host[0] && strcmp(host, "-") != 0 && !host_parse(host, &item.host))
        return error_set(error, "after the key comes an address such as 192.0.2.7, or -");
    item.host = host_subscriber(item.host);
    text_clean(item.player.name, NAME_BYTES, line, strlen(line));
    text_trim(item.player.name);
    return ban_list_set(list, &item, true) ||
           error_set(error, "the list holds at most %d people", BAN_LIST_MAX);
}

bool ban_list_load(ban_list *list, const char *path, error_info *error)
{
    byte_buffer file = {0};
    if (!file_exists(path))
        return true;
    if (!file_read(path, FILE_BYTES_MAX, &file, error))
        return false;
    text_decode(&file);

    bool ok = true;
    char *line = file.size ? (char *)file.data : NULL;
    for (uint32_t number = 1; ok && line; number++) {
        char *end = strchr(line, '\n');
        if (end)
            *end++ = '\0';
        ok = read_line(list, line, error) || error_prefix(error, "%s:%u", path, number);
        line = end;
    }
    bytes_free(&file);
    return ok;
}

bool ban_list_save(const ban_list *list, const char *path, error_info *error)
{
    byte_buffer file = {0};
    bytes_printf(&file, "# Moonroom sanctions, version 1: key, address or -, name\n");
    for (size_t i = 0; i < list->count; i++) {
        const ban_entry *item = &list->items[i];
        char key[2 * PLAYER_KEY_BYTES + 1], host[ADDRESS_TEXT_BYTES] = "-";
        bytes_to_hex(key, item->player.key.bytes, PLAYER_KEY_BYTES);
        if (!host_is_zero(item->host))
            host_format(host, item->host);
        bytes_printf(&file, "%s %s %s\n", key, host, item->player.name);
    }
    bool ok = file_write(path, file.data, file.size, FILE_PRIVATE, error);
    bytes_free(&file);
    return ok;
}

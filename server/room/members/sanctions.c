#include "server/room/members/sanctions.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file.h"
#include "proto/transport/socket/address_text.h"

#include <stdlib.h>

enum { FILE_BYTES_MAX = 4 << 20 };

sanctions sanctions_copy(const sanctions *list)
{
    return (sanctions){.items = memory_copy(list->items, list->count * sizeof *list->items),
                       .count = list->count,
                       .capacity = list->count,
                       .path = list->path ? memory_copy_text(list->path) : NULL};
}

void sanctions_free(sanctions *list)
{
    free(list->items);
    free(list->path);
    *list = (sanctions){0};
}

static sanction *find(const sanctions *list, const player_key *key)
{
    for (size_t i = 0; i < list->count; i++)
        if (player_key_equal(&list->items[i].player.key, key))
            return &list->items[i];
    return NULL;
}

bool sanctions_add(sanctions *list, const sanction *item)
{
    if (find(list, &item->player.key))
        return true;
    if (list->count == SANCTIONS_MAX)
        return false;
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *item);
    list->items[list->count++] = *item;
    return true;
}

void sanctions_remove(sanctions *list, const player_key *key)
{
    sanction *found = find(list, key);
    if (found)
        *found = list->items[--list->count];
}

bool sanctions_has_key(const sanctions *list, const player_key *key)
{
    return find(list, key) != NULL;
}

bool sanctions_has_host(const sanctions *list, net_host host)
{
    for (size_t i = 0; !host_is_zero(host) && i < list->count; i++)
        if (host_equal(host_subscriber(list->items[i].host), host_subscriber(host)))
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

static bool read_line(sanctions *list, char *line, error_info *error)
{
    sanction item = {0};
    const char *key = take_word(&line), *host = take_word(&line);
    if (!key[0] || key[0] == '#')
        return true;
    if (!bytes_from_hex(item.player.key.bytes, PLAYER_KEY_BYTES, key))
        return error_set(error, "a line starts with a key of %d hex digits", 2 * PLAYER_KEY_BYTES);

    if (host[0] && strcmp(host, "-") != 0 && !host_parse(host, &item.host))
        return error_set(error, "after the key comes an address such as 192.0.2.7, or -");
    text_clean(item.player.name, NAME_BYTES, line, strlen(line));
    text_trim(item.player.name);
    return sanctions_add(list, &item) ||
           error_set(error, "the list holds at most %d people", SANCTIONS_MAX);
}

bool sanctions_load(sanctions *list, const char *path, error_info *error)
{
    byte_buffer file = {0};
    list->path = memory_copy_text(path);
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

bool sanctions_save(const sanctions *list, error_info *error)
{
    if (!list->path)
        return true;
    byte_buffer file = {0};
    bytes_printf(&file, "# Moonroom sanctions, version 1: key, address or -, name\n");
    for (size_t i = 0; i < list->count; i++) {
        const sanction *item = &list->items[i];
        char key[2 * PLAYER_KEY_BYTES + 1], host[ADDRESS_TEXT_BYTES] = "-";
        bytes_to_hex(key, item->player.key.bytes, PLAYER_KEY_BYTES);
        if (!host_is_zero(item->host))
            host_format(host, item->host);
        bytes_printf(&file, "%s %s %s\n", key, host, item->player.name);
    }
    bool ok = file_write(list->path, file.data, file.size, FILE_PRIVATE, error);
    bytes_free(&file);
    return ok;
}

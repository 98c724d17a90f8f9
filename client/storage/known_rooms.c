/* A record for each address, which holds the room's invite. */
#include "client/storage/known_rooms.h"

#include "common/base/text.h"

#define FOLDER "known_rooms/"

/* Rooms behind one proxy differ only in their paths. Windows allows no colon in a file's name, and
 * an IPv6 address has several. */
static void record_name(char name[RECORD_NAME_BYTES], const invite *room)
{
    byte_buffer text = {0};
    bytes_printf(&text, FOLDER "%s_%u%s%s", room->host, room->port, room->path[0] ? "/" : "",
                 room->path);
    text_copy(name, RECORD_NAME_BYTES, (const char *)text.data);
    bytes_free(&text);
    for (char *at = name + strlen(FOLDER); (at = strpbrk(at, ":/"));)
        *at = '+';
}

/* The address that names the room's record. */
static void format_address(char out[INVITE_TEXT_BYTES], const invite *room)
{
    invite keyless = *room;
    keyless.has_key = false;
    (room->path[0] ? invite_format : invite_format_place)(out, &keyless);
}

typedef enum { ENTRY_ABSENT, ENTRY_DAMAGED, ENTRY_FOUND } entry_state;

static entry_state read_entry(storage *store, const invite *room, player_key *key)
{
    char name[RECORD_NAME_BYTES];
    byte_buffer text = {0};
    record_name(name, room);
    if (!store || !store->calls->read_record(store, name, &text))
        return ENTRY_ABSENT;
    invite entry;
    error_info ignored;
    bool valid =
        text.size > 0 && invite_parse((char *)text.data, &entry, &ignored) && entry.has_key;
    bytes_free(&text);
    if (valid)
        *key = entry.key;
    return valid ? ENTRY_FOUND : ENTRY_DAMAGED;
}

bool known_rooms_recall(storage *store, invite *room, error_info *error)
{
    entry_state state = room->has_key ? ENTRY_FOUND : read_entry(store, room, &room->key);
    room->has_key = state == ENTRY_FOUND;
    if (state != ENTRY_DAMAGED)
        return true;
    char name[RECORD_NAME_BYTES], place[INVITE_TEXT_BYTES];
    record_name(name, room);
    format_address(place, room);
    return error_set(error,
                     "the remembered key %s is damaged: use the room's whole invite, or run: "
                     "moonroom-ctl forget %s",
                     name, place);
}

void known_rooms_remember(storage *store, const invite *room)
{
    player_key saved;
    if (!store ||
        (read_entry(store, room, &saved) == ENTRY_FOUND && player_key_equal(&saved, &room->key)))
        return;
    char name[RECORD_NAME_BYTES], text[INVITE_TEXT_BYTES + 1];
    record_name(name, room);
    invite_format(text, room);
    memcpy(text + strlen(text), "\n", 2);
    store->calls->write_record(store, name, text);
}

bool known_rooms_forget(storage *store, const invite *room, error_info *error)
{
    char name[RECORD_NAME_BYTES], place[INVITE_TEXT_BYTES];
    player_key key;
    record_name(name, room);
    format_address(place, room);
    if (read_entry(store, room, &key) == ENTRY_ABSENT)
        return error_set(error, "no key is remembered for %s", place);
    store->calls->write_record(store, name, NULL);
    return read_entry(store, room, &key) == ENTRY_ABSENT ||
           error_set(error, "the key of %s could not be deleted", place);
}

void known_rooms_explain(const invite *named, const player_key *offered, error_info *error)
{
    char place[INVITE_TEXT_BYTES], accepting[INVITE_TEXT_BYTES];
    format_address(place, named);
    if (named->has_key) {
        error_format(error,
                     "the room at %s does not have the key in this invite: it is another room, "
                     "or an impostor. Ask its host for the current invite",
                     place);
        return;
    }
    invite current = *named;
    current.has_key = true;
    current.key = *offered;
    invite_format(accepting, &current);
    error_format(error,
                 "the key of the room at %s has changed since you last joined: it is another "
                 "room, or an impostor. If its host confirms the new key, accept it by using the "
                 "invite %s once, or by running: moonroom-ctl forget %s",
                 place, accepting, place);
}

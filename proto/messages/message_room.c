#include "proto/messages/message_coding.h"

enum { LENGTH_BYTES = 2, BODY_BYTES_MAX = GAME_STATE_BYTES_MAX + 64 };

#define DIE_SIZE_LEAST_M 0.001f
#define DIE_SIZE_MOST_M 10.0f
#define DISTANCE_MOST_M 1e7f

const char *const member_standing_ids[] = {"playing",    "loading", "away",
                                           "spectating", "banned",  NULL};

static void welcome_serialize(wire *w, welcome_message *welcome)
{
    wire_bits(w, &welcome->tick, 32);
    player_slot_serialize(w, &welcome->slot);
    wire_uint(w, &welcome->players_max, 0, PLAYERS_MAX);
    wire_bool(w, &welcome->admin);
    wire_bool(w, &welcome->locked);
    wire_text(w, welcome->room_name, NAME_BYTES);
    wire_text(w, welcome->name, NAME_BYTES);
}

/* A count of 32-bit words and then the words, so that another client can skip what it has no use
 * for. */
static void words_serialize(wire *w, void *words, size_t size)
{
    uint32_t count = (uint32_t)(size / 4);
    wire_bits(w, &count, 8);
    wire_require(w, count == size / 4);
    wire_bytes(w, words, size);
}

static void setup_serialize(wire *w, setup_message *setup)
{
    view_setup *view = &setup->view;
    wire_bits(w, &view->epoch, 32);
    wire_bytes(w, view->level.bytes, LEVEL_HASH_BYTES);
    wire_bytes(w, view->die_model.bytes, LEVEL_HASH_BYTES);
    wire_bits(w, &setup->triangles, 32);
    wire_float(w, &view->die_size_m, DIE_SIZE_MOST_M);
    wire_float(w, &view->bowl_reach_m, DISTANCE_MOST_M);
    words_serialize(w, &view->bowl, sizeof view->bowl);
    words_serialize(w, &view->character, sizeof view->character);
    wire_require(w, view->die_size_m >= DIE_SIZE_LEAST_M && bowl_site_valid(&view->bowl) &&
                        character_config_valid(&view->character));
}

static void roster_serialize(wire *w, message_form form, roster_message *roster)
{
    roster_entry *entry = &roster->entry;
    wire_u16(w, &roster->slot, 0, PLAYERS_MAX - 1);
    wire_bool(w, &entry->in_use);
    if (!entry->in_use)
        return;
    player_identity_serialize(w, &entry->player);
    if (form == WITHOUT_TAIL)
        return;
    player_look_serialize(w, &entry->look);
    table_number_serialize(w, &entry->table);
    wire_bool(w, &entry->guest);
    if (entry->guest)
        wire_bytes(w, entry->owner.bytes, PLAYER_KEY_BYTES);
}

static void member_serialize(wire *w, message_form form, member_info *member)
{
    player_identity_serialize(w, &member->player);
    player_slot_serialize(w, &member->slot);
    wire_u8(w, &member->standing, 0, MEMBER_STANDING_COUNT - 1);
    wire_bool(w, &member->admin);
    wire_bool(w, &member->muted);
    wire_u16(w, &member->round_trip_ms, 0, UINT16_MAX);
    wire_float(w, &member->feet.x, DISTANCE_MOST_M);
    wire_float(w, &member->feet.y, DISTANCE_MOST_M);
    wire_float(w, &member->feet.z, DISTANCE_MOST_M);
    if (form == WITHOUT_TAIL)
        return;
    table_number_serialize(w, &member->table);
    wire_bool(w, &member->guest);
}

static void answer_serialize(wire *w, message_form form, request_answer *answer)
{
    wire_bits(w, &answer->request, 32);
    wire_bool(w, &answer->ok);
    wire_text(w, answer->text, CHAT_BYTES);
    if (form == WITHOUT_TAIL)
        return;
    wire_u8(w, &answer->code, 0, UINT8_MAX);
    wire_u8(w, &answer->refusal, 0, UINT8_MAX);
    wire_require(w, answer->code < ANSWER_CODE_COUNT && answer->refusal < REFUSAL_COUNT);
    wire_varuint(w, &answer->attachment_size, 0);
    if (answer->attachment_size > 0)
        wire_bytes(w, answer->attachment.bytes, LEVEL_HASH_BYTES);
}

static void info_serialize(wire *w, room_info *info)
{
    evening_settings_serialize(w, &info->settings);
    wire_bool(w, &info->predictable);
    wire_bool(w, &info->has_password);
    wire_bool(w, &info->recorded);
    wire_text(w, info->link, LINK_ADDRESS_BYTES);
    wire_text(w, info->invite, LINK_ADDRESS_BYTES);
}

static void summary_serialize(wire *w, summary_message *message)
{
    wire_bits(w, &message->tick, 32);
    wire_u8(w, &message->table, 0, TABLES_MAX - 1);
    table_summary_serialize(w, &message->summary);
}

static void health_serialize(wire *w, room_health *health)
{
    wire_u8(w, &health->disk, 0, DISK_STATE_COUNT - 1);
    wire_u8(w, &health->overload, 0, OVERLOAD_COUNT - 1);
    wire_text(w, health->text, CHAT_BYTES);
}

static bool room_message_serialize(wire *w, message_form form, room_message *message)
{
    wire_u8(w, &message->kind, 0, UINT8_MAX);
    if (message->kind >= TELLS_KIND_COUNT)
        return false;
    switch ((room_message_kind)message->kind) {
    case TELLS_WELCOME:
        welcome_serialize(w, &message->welcome);
        break;
    case TELLS_SETUP:
        setup_serialize(w, &message->setup);
        break;
    case TELLS_ROSTER:
        roster_serialize(w, form, &message->roster);
        break;
    case TELLS_GAME:
        game_update_serialize(w, message->game);
        break;
    case TELLS_EVENT:
        room_event_serialize(w, &message->event);
        break;
    case TELLS_LOCK:
        wire_bool(w, &message->locked);
        break;
    case TELLS_MEMBER:
        member_serialize(w, form, &message->member);
        break;
    case TELLS_ANSWER:
        answer_serialize(w, form, &message->answer);
        break;
    case TELLS_INFO:
        info_serialize(w, message->info);
        break;
    case TELLS_LAYOUT:
        table_layout_serialize(w, message->layout);
        break;
    case TELLS_SUMMARY:
        summary_serialize(w, &message->summary);
        break;
    case TELLS_CHALLENGE:
        throw_challenge_serialize(w, message->challenge);
        break;
    case TELLS_PROOF:
        throw_proof_serialize(w, message->proof);
        break;
    case TELLS_HEALTH:
        health_serialize(w, &message->health);
        break;
    case TELLS_KIND_COUNT:
        return false;
    }
    return wire_finish(w);
}

bool room_message_append_as(message_form form, byte_buffer *packet, const room_message *message)
{
    uint8_t body[BODY_BYTES_MAX];
    room_message copy = *message;
    wire w = wire_writer(body, sizeof body);
    if (!room_message_serialize(&w, form, &copy))
        return false;
    uint16_t length = (uint16_t)wire_size(&w);
    bytes_append(packet, &length, LENGTH_BYTES);
    bytes_append(packet, body, length);
    return true;
}

bool room_message_append(byte_buffer *packet, const room_message *message)
{
    return room_message_append_as(WITH_TAIL, packet, message);
}

size_t room_message_size(const uint8_t *data)
{
    return LENGTH_BYTES + (size_t)(data[0] | data[1] << 8);
}

static void lend_storage(room_message *message, uint8_t kind, room_message_storage *storage)
{
    if (kind == TELLS_GAME)
        message->game = memset(storage, 0, sizeof storage->game);
    else if (kind == TELLS_INFO)
        message->info = memset(storage, 0, sizeof storage->info);
    else if (kind == TELLS_LAYOUT)
        message->layout = memset(storage, 0, sizeof storage->layout);
    else if (kind == TELLS_CHALLENGE)
        message->challenge = memset(storage, 0, sizeof storage->challenge);
    else if (kind == TELLS_PROOF)
        message->proof = memset(storage, 0, sizeof storage->proof);
}

bool room_message_next_as(message_form form, const uint8_t *data, size_t size, size_t *at,
                          room_message *message, room_message_storage *storage)
{
    if (size - *at <= LENGTH_BYTES)
        return false;
    size_t whole = room_message_size(data + *at);
    if (whole == LENGTH_BYTES || whole > size - *at)
        return false;
    const uint8_t *body = data + *at + LENGTH_BYTES;
    *at += whole;

    memset(message, 0, sizeof *message);
    if (body[0] >= TELLS_KIND_COUNT) {
        message->kind = TELLS_KIND_COUNT;
        return true;
    }
    lend_storage(message, body[0], storage);
    wire w = wire_reader(body, whole - LENGTH_BYTES);
    return room_message_serialize(&w, form, message);
}

bool room_message_next(const uint8_t *data, size_t size, size_t *at, room_message *message,
                       room_message_storage *storage)
{
    return room_message_next_as(WITH_TAIL, data, size, at, message, storage);
}

#include "common/model/event.h"

#include "common/level/bowl.h"

/* Version 1 left this bit of an event's kind clear. A table's number follows it. */
enum { KIND_WITH_TABLE = 0x80 };

const char *const cheer_ids[] = {"applause", "good_luck", "wow", "laugh", "fireworks", NULL};

const char *refusal_text(refusal reason)
{
    static const char *const texts[REFUSAL_COUNT] = {
        [REFUSAL_NONE] = "accepted",
        [REFUSAL_NO_BOWL] = "this level has no bowl",
        [REFUSAL_TOO_FAR] = "walk up to the bowl first",
        [REFUSAL_NOT_YOUR_TURN] = "it is not your turn",
        [REFUSAL_DICE_ROLLING] = "the dice are still rolling",
        [REFUSAL_PAUSED] = "the game is paused",
        [REFUSAL_NOT_SEATED] = "take a seat first",
        [REFUSAL_SEATS_FULL] = "every seat is taken",
        [REFUSAL_GAME_ON] = "a game is under way",
        [REFUSAL_NO_GAME] = "no game is under way",
        [REFUSAL_NOBODY_SEATED] = "nobody is seated",
        [REFUSAL_TOO_SOON] = "wait a moment before trying again",
        [REFUSAL_NO_SUCH_TABLE] = "the room has no such table",
        [REFUSAL_FINAL_ON] = "the final is being played",
        [REFUSAL_NO_CHAMPIONS] = "no table has a champion yet",
        [REFUSAL_HOST_ONLY] = "only the host starts and pauses games here",
        [REFUSAL_SEAT_CLASH] = "that player already has a seat of their own in this game",
        [REFUSAL_TABLE_IN_USE] = "a game is under way at a table that would be removed",
        [REFUSAL_MUTED] = "an administrator has muted you",
    };
    return texts[reason];
}

bool event_is_at_table(event_kind kind)
{
    return (kind >= EVENT_SAT && kind <= EVENT_RESULT) || kind == EVENT_THROW_WANTED ||
           kind == EVENT_THROW_ANNOUNCED || kind == EVENT_CHEER || kind == EVENT_STAND_IN;
}

/* Enums take a whole byte, so that they can grow without changing the form. */
static void enum_serialize(wire *w, uint8_t *value, uint8_t count)
{
    wire_u8(w, value, 0, UINT8_MAX);
    if (!wire_require(w, *value < count) && wire_reading(w))
        *value = 0;
}

bool throw_announcement_serialize(wire *w, throw_announcement *announcement)
{
    wire_u8(w, &announcement->table, 0, TABLES_MAX - 1);
    wire_varuint(w, &announcement->serial, 6);
    wire_varuint(w, &announcement->game, 2);
    wire_bytes(w, announcement->thrower.bytes, PLAYER_KEY_BYTES);
    wire_u16(w, &announcement->strength, 0, STRENGTH_FULL);
    return wire_ok(w);
}

static void kind_serialize(wire *w, room_event *event)
{
    uint8_t code = event->kind | (event->table ? KIND_WITH_TABLE : 0);
    wire_u8(w, &code, 0, UINT8_MAX);
    bool known = wire_require(w, (code & ~KIND_WITH_TABLE) < EVENT_KIND_COUNT);
    if (wire_reading(w))
        event->kind = known ? code & ~KIND_WITH_TABLE : 0;
    if (code & KIND_WITH_TABLE)
        wire_u8(w, &event->table, 0, TABLES_MAX - 1);
}

bool room_event_serialize(wire *w, room_event *event)
{
    wire_bits(w, &event->tick, 32);
    kind_serialize(w, event);
    player_slot_serialize(w, &event->slot);
    wire_text(w, event->name, NAME_BYTES);
    switch (event->kind) {
    case EVENT_CHAT:
    case EVENT_NOTICE:
        wire_text(w, event->text, CHAT_BYTES);
        break;
    case EVENT_IMPACT:
        wire_u8(w, &event->impact.die, 0, DICE_COUNT - 1);
        wire_bool(w, &event->impact.against_die);
        wire_u8(w, &event->impact.strength, 0, UINT8_MAX);
        break;
    case EVENT_RESULT:
        throw_result_serialize(w, &event->result);
        break;
    case EVENT_REFUSED:
        enum_serialize(w, &event->refusal, REFUSAL_COUNT);
        break;
    case EVENT_THROW_ANNOUNCED:
        throw_announcement_serialize(w, &event->announcement);
        break;
    case EVENT_CHEER:
        enum_serialize(w, &event->cheer, CHEER_COUNT);
        break;
    case EVENT_SEAT_TAKEN_OVER:
        wire_bytes(w, event->take_over.from.bytes, PLAYER_KEY_BYTES);
        wire_bytes(w, event->take_over.to.bytes, PLAYER_KEY_BYTES);
        break;
    case EVENT_FINAL_SOON:
        wire_bits(w, &event->final_tick, 32);
        break;
    default:
        break;
    }
    return wire_ok(w);
}

bool room_event_to_version_1(room_event *event)
{
    if (event->kind == EVENT_RESULT)
        throw_result_to_version_1(&event->result);
    if (event->kind == EVENT_REFUSED && event->refusal > REFUSAL_TOO_SOON)
        event->refusal = event->refusal == REFUSAL_FINAL_ON ? REFUSAL_GAME_ON : REFUSAL_TOO_SOON;
    return event->kind <= EVENT_THROW_WANTED && event->table == 0;
}

#include "common/model/event.h"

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
    };
    return texts[reason];
}

/* Enums take a whole byte, so that they can grow without changing the form. */
static void enum_serialize(wire *w, uint8_t *value, uint8_t count)
{
    wire_u8(w, value, 0, UINT8_MAX);
    if (!wire_require(w, *value < count) && wire_reading(w))
        *value = 0;
}

bool room_event_serialize(wire *w, room_event *event)
{
    wire_bits(w, &event->tick, 32);
    enum_serialize(w, &event->kind, EVENT_KIND_COUNT);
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
    default:
        break;
    }
    return wire_ok(w);
}

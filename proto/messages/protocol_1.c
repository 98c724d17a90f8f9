/* Protocol 1, which the first release speaks: one table, and no guests, looks or witnesses. */
#include "common/base/text.h"
#include "proto/messages/message_coding.h"

static bool can_say(const client_message *message)
{
    if (message->kind == SAYS_ACTION)
        return message->action.kind <= ACTION_GAME_STOP && !message->action.for_guest;
    if (message->kind == SAYS_REQUEST)
        return message->request.kind <= REQUEST_UPLOAD;
    return message->kind <= SAYS_REQUEST;
}

static size_t write_client_message(const client_message *message, uint8_t *out)
{
    return can_say(message) ? client_message_write_as(WITHOUT_TAIL, message, out) : 0;
}

static bool read_client_message(const uint8_t *data, size_t size, client_message *message)
{
    if (!client_message_read_as(WITHOUT_TAIL, data, size, message))
        return false;
    if (message->kind != SAYS_REQUEST)
        return can_say(message);
    /* An unknown request is answered as one. */
    message->request.kind = can_say(message) ? message->request.kind : REQUEST_COUNT;
    message->request.table = TABLE_ALL;
    return true;
}

static bool append_notice(byte_buffer *packet, uint32_t tick, const char *text)
{
    room_message notice = {TELLS_EVENT,
                           .event = {.tick = tick, .kind = EVENT_NOTICE, .slot = SLOT_NONE}};
    text_copy(notice.event.text, CHAT_BYTES, text);
    return room_message_append_as(WITHOUT_TAIL, packet, &notice);
}

static bool append_event(byte_buffer *packet, room_message message)
{
    room_event *event = &message.event;
    if (event->kind == EVENT_REFUSED && event->refusal == REFUSAL_MUTED)
        return append_notice(packet, event->tick, "An administrator has muted you.");
    if (event->kind == EVENT_REFUSED && event->refusal > REFUSAL_TOO_SOON)
        return append_notice(packet, event->tick, refusal_text(event->refusal));
    return !room_event_to_version_1(event) ||
           room_message_append_as(WITHOUT_TAIL, packet, &message);
}

static bool append_room_message(byte_buffer *packet, const room_message *message)
{
    if (message->kind == TELLS_EVENT)
        return append_event(packet, *message);
    if (message->kind == TELLS_HEALTH)
        return append_notice(packet, 0, message->health.text);
    if (message->kind != TELLS_GAME)
        return message->kind > TELLS_ANSWER ||
               room_message_append_as(WITHOUT_TAIL, packet, message);
    game_update update = *message->game;
    if (update.rest.table != 0 || update.seat_count > TABLE_SEATS_MAX)
        return true;
    game_state_to_version_1(&update.rest);
    return room_message_append_as(WITHOUT_TAIL, packet,
                                  &(room_message){TELLS_GAME, .game = &update});
}

static bool next_room_message(const uint8_t *data, size_t size, size_t *at, room_message *message,
                              room_message_storage *storage)
{
    if (!room_message_next_as(WITHOUT_TAIL, data, size, at, message, storage))
        return false;
    if (message->kind == TELLS_ROSTER)
        message->roster.entry.table = TABLE_NONE;
    else if (message->kind == TELLS_MEMBER)
        message->member.table = TABLE_NONE;
    else if (message->kind == TELLS_ANSWER)
        message->answer.code = message->answer.ok ? ANSWER_DONE : ANSWER_FAILED;
    else if (message->kind > TELLS_ANSWER)
        message->kind = TELLS_KIND_COUNT;
    return true;
}

/* The first table is always there, without a number. */
static void head_serialize(wire *w, snapshot_head *head)
{
    snapshot_table unchanged = {0};
    snapshot_common_serialize(w, head);
    if (wire_reading(w))
        head->table_count = 1;
    snapshot_table_serialize(w, head->table_count > 0 ? &head->tables[0] : &unchanged);
}

static bool supports_layout(const table_layout *layout)
{
    return layout->count == 1 && layout->bowls[0].kind <= BOWL_LEVEL;
}

const protocol_codec protocol_1_codec = {write_client_message, read_client_message,
                                         append_room_message,  next_room_message,
                                         head_serialize,       supports_layout};

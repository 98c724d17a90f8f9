#include "proto/messages/message_coding.h"

static void secret_serialize(wire *w, char secret[SECRET_BYTES])
{
    uint32_t length = (uint32_t)strnlen(secret, SECRET_BYTES);
    wire_uint(w, &length, 0, SECRET_BYTES - 1);
    if (!wire_ok(w))
        return;
    wire_bytes(w, secret, length);
    wire_require(w, memchr(secret, 0, length) == NULL);
}

static void hello_serialize(wire *w, message_form form, hello_message *hello)
{
    wire_u8(w, &hello->role, 0, ROLE_COUNT - 1);
    wire_bool(w, &hello->returning);
    wire_u64(w, &hello->visit);
    wire_text(w, hello->name, NAME_BYTES);
    secret_serialize(w, hello->password);
    secret_serialize(w, hello->admin_token);
    if (form == WITHOUT_TAIL)
        return;
    player_look_serialize(w, &hello->look);
    wire_text(w, hello->seat_code, SEAT_CODE_BYTES);
}

static void action_serialize(wire *w, message_form form, action_message *action)
{
    wire_u8(w, &action->kind, 0, UINT8_MAX);
    wire_require(w, action->kind < ACTION_COUNT);
    if (action->kind == ACTION_THROW)
        wire_u16(w, &action->strength, 0, THROW_STRENGTH_STEPS);
    if (form == WITHOUT_TAIL)
        return;
    wire_bool(w, &action->for_guest);
    if (action->for_guest)
        wire_u16(w, &action->guest_slot, 0, PLAYERS_MAX - 1);
    if (action->kind == ACTION_SEAT || action->kind == ACTION_CHEER)
        table_number_serialize(w, &action->table);
    if (action->kind == ACTION_LOOK)
        player_look_serialize(w, &action->look);
    if (action->kind == ACTION_CHEER)
        wire_u8(w, &action->cheer, 0, CHEER_COUNT - 1);
}

/* An unknown kind is read, so that it can be answered. */
static void request_serialize(wire *w, message_form form, request_message *request)
{
    wire_bits(w, &request->number, 32);
    wire_u8(w, &request->kind, 0, UINT8_MAX);
    wire_text(w, request->text, CHAT_BYTES);
    if (form == WITHOUT_TAIL)
        return;
    table_number_serialize(w, &request->table);
    if (request->kind == REQUEST_BAN)
        wire_bool(w, &request->ban_shared_address);
    if (request->kind == REQUEST_RESULTS)
        wire_bool(w, &request->with_throws);
    if (request->kind == REQUEST_ADD_GUEST)
        player_look_serialize(w, &request->look);
    if (request->kind == REQUEST_GIVE_SEAT)
        wire_text(w, request->seat_holder, NAME_BYTES);
    if (request->kind == REQUEST_CONFIGURE)
        evening_settings_serialize(w, &request->settings);
}

static void watch_serialize(wire *w, watch_message *watch)
{
    table_number_serialize(w, &watch->table);
    wire_bool(w, &watch->all_tables);
}

static void reveal_serialize(wire *w, reveal_message *reveal)
{
    wire_u8(w, &reveal->table, 0, TABLES_MAX - 1);
    wire_bits(w, &reveal->serial, 32);
    wire_bytes(w, reveal->share.bytes, SHARE_BYTES);
    wire_bytes(w, reveal->next.bytes, SHARE_BYTES);
}

static bool client_message_serialize(wire *w, message_form form, client_message *message)
{
    wire_u8(w, &message->kind, 0, UINT8_MAX);
    if (message->kind >= SAYS_KIND_COUNT)
        return false;
    switch ((client_message_kind)message->kind) {
    case SAYS_HELLO:
        hello_serialize(w, form, &message->hello);
        break;
    case SAYS_READY:
        wire_bits(w, &message->epoch, 32);
        break;
    case SAYS_CHAT:
        wire_text(w, message->chat, CHAT_BYTES);
        break;
    case SAYS_ACTION:
        action_serialize(w, form, &message->action);
        break;
    case SAYS_REQUEST:
        request_serialize(w, form, &message->request);
        break;
    case SAYS_WATCH:
        watch_serialize(w, &message->watch);
        break;
    case SAYS_COMMIT:
        wire_bytes(w, message->commitment.bytes, SHARE_BYTES);
        break;
    case SAYS_REVEAL:
        reveal_serialize(w, &message->reveal);
        break;
    case SAYS_KIND_COUNT:
        return false;
    }
    return wire_finish(w);
}

size_t client_message_write_as(message_form form, const client_message *message, uint8_t *out)
{
    client_message copy = *message;
    wire w = wire_writer(out, CLIENT_MESSAGE_BYTES_MAX);
    return client_message_serialize(&w, form, &copy) ? wire_size(&w) : 0;
}

bool client_message_read_as(message_form form, const uint8_t *data, size_t size,
                            client_message *message)
{
    memset(message, 0, sizeof *message);
    wire w = wire_reader(data, size);
    return client_message_serialize(&w, form, message);
}

size_t client_message_write(const client_message *message, uint8_t out[CLIENT_MESSAGE_BYTES_MAX])
{
    return client_message_write_as(WITH_TAIL, message, out);
}

bool client_message_read(const uint8_t *data, size_t size, client_message *message)
{
    return client_message_read_as(WITH_TAIL, data, size, message);
}

#include "proto/messages/message.h"

static void secret_serialize(wire *w, char secret[SECRET_BYTES])
{
    uint32_t length = (uint32_t)strnlen(secret, SECRET_BYTES);
    wire_uint(w, &length, 0, SECRET_BYTES - 1);
    if (!wire_ok(w))
        return;
    wire_bytes(w, secret, length);
    wire_require(w, memchr(secret, 0, length) == NULL);
}

static void hello_serialize(wire *w, hello_message *hello)
{
    wire_u8(w, &hello->role, 0, ROLE_COUNT - 1);
    wire_bool(w, &hello->returning);
    wire_u64(w, &hello->visit);
    wire_text(w, hello->name, NAME_BYTES);
    secret_serialize(w, hello->password);
    secret_serialize(w, hello->admin_token);
}

static void action_serialize(wire *w, action_message *action)
{
    wire_u8(w, &action->kind, 0, UINT8_MAX);
    wire_require(w, action->kind < ACTION_COUNT);
    if (action->kind == ACTION_THROW)
        wire_u16(w, &action->strength, 0, THROW_STRENGTH_STEPS);
}

/* An unknown kind is read, so that it can be answered. */
static void request_serialize(wire *w, request_message *request)
{
    wire_bits(w, &request->number, 32);
    wire_u8(w, &request->kind, 0, UINT8_MAX);
    wire_text(w, request->text, CHAT_BYTES);
}

static bool client_message_serialize(wire *w, client_message *message)
{
    wire_u8(w, &message->kind, 0, UINT8_MAX);
    switch (message->kind) {
    case SAYS_HELLO:
        hello_serialize(w, &message->hello);
        break;
    case SAYS_READY:
        wire_bits(w, &message->epoch, 32);
        break;
    case SAYS_CHAT:
        wire_text(w, message->chat, CHAT_BYTES);
        break;
    case SAYS_ACTION:
        action_serialize(w, &message->action);
        break;
    case SAYS_REQUEST:
        request_serialize(w, &message->request);
        break;
    default:
        return false;
    }
    return wire_finish(w);
}

size_t client_message_write(const client_message *message, uint8_t out[CLIENT_MESSAGE_BYTES_MAX])
{
    client_message copy = *message;
    wire w = wire_writer(out, CLIENT_MESSAGE_BYTES_MAX);
    return client_message_serialize(&w, &copy) ? wire_size(&w) : 0;
}

bool client_message_read(const uint8_t *data, size_t size, client_message *message)
{
    memset(message, 0, sizeof *message);
    wire w = wire_reader(data, size);
    return client_message_serialize(&w, message);
}

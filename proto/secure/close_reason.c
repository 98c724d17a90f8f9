#include "proto/secure/link.h"

static const struct {
    const char *text;
    bool passing;
} reasons[CLOSE_REASON_COUNT] = {
    [CLOSE_LOST] = {"the connection was lost", true},
    [CLOSE_UNREACHABLE] = {"no answer: check the address, that the room is running, and that its "
                           "port is open",
                           true},
    [CLOSE_LEFT] = {"left the room"},
    [CLOSE_VERSION] = {"version mismatch: the room runs another version of Moonroom"},
    [CLOSE_FULL] = {"the room is full"},
    [CLOSE_CROWDED_ADDRESS] = {"the room has too many connections from your address", true},
    [CLOSE_SLOW_HANDSHAKE] = {"the handshake took too long", true},
    [CLOSE_WRONG_KEY] = {"the room's key is not the expected one"},
    [CLOSE_PROTOCOL] = {"a message was malformed or had been tampered with", true},
    [CLOSE_FLOOD] = {"disconnected for sending too many messages"},
    [CLOSE_STALLED] = {"the connection could not keep up", true},
    [CLOSE_WRONG_PASSWORD] = {"wrong password: set MOONROOM_PASSWORD to the room's"},
    [CLOSE_WRONG_TOKEN] = {"wrong administrator token: set MOONROOM_ADMIN_TOKEN to the room's"},
    [CLOSE_TOO_MANY_GUESSES] = {"too many wrong guesses: wait a minute and try again"},
    [CLOSE_LOCKED] = {"the room is locked"},
    [CLOSE_KICKED] = {"kicked by an administrator"},
    [CLOSE_BANNED] = {"banned from this room"},
    [CLOSE_REPLACED] = {"the same player joined from somewhere else"},
    [CLOSE_SHUTDOWN] = {"the room has shut down"},
    [CLOSE_OTHER] = {"the connection was closed"},
};

const char *close_reason_text(close_reason reason)
{
    return reasons[reason].text;
}

bool close_reason_is_passing(close_reason reason)
{
    return reasons[reason].passing;
}

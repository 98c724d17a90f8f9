#include "client/app/secrets.h"

#include "common/base/text.h"
#include "proto/secure/invite.h"

#include <stdlib.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_same_room(const char *address, const char *named)
{
    invite a, b;
    error_info ignored;
    return named && invite_parse(address, &a, &ignored) && invite_parse(named, &b, &ignored) &&
           invite_names_place(address, &b) && a.has_key == b.has_key &&
           (!a.has_key || player_key_equal(&a.key, &b.key));
}

room_secrets secrets_for_room(const char *address, const char *named, const char *typed)
{
    room_secrets secrets = {0};
    bool trusted = is_same_room(address, named);
    text_copy(secrets.password, SECRET_BYTES, trusted ? secrets_password_to_host(typed) : typed);
    text_copy(secrets.admin_token, SECRET_BYTES, trusted ? variable("MOONROOM_ADMIN_TOKEN") : "");
    return secrets;
}

const char *secrets_password_to_host(const char *typed)
{
    return typed[0] ? typed : variable("MOONROOM_PASSWORD");
}

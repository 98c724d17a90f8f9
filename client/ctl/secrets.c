#include "client/ctl/secrets.h"

#include "common/base/json.h"
#include "common/platform/file.h"
#include "proto/secure/invite.h"

#include <stdlib.h>

static bool read_secret(const char *variable, json_file *config, const char *key,
                        char out[SECRET_BYTES], error_info *error)
{
    const char *value = getenv(variable);
    if (!value || !value[0]) {
        value = "";
        if (config)
            json_string(config, json_root(config), key, &value);
    }
    if (strlen(value) >= SECRET_BYTES)
        return error_set(error, "the %s is longer than %d bytes", key, SECRET_BYTES - 1);
    memcpy(out, value, strlen(value) + 1);
    return !config || json_ok(config, error);
}

bool secrets_load(const char *address, const char *config_path, secrets_need need,
                  room_secrets *out, error_info *error)
{
    invite room;
    invite_options link;
    if (!invite_parse_options(address, &room, &link, error))
        return false;
    json_file *config = config_path ? file_read_json(config_path, error) : NULL;
    if (config_path && !config)
        return false;
    bool ok = read_secret("MOONROOM_PASSWORD", config, "password", out->password, error) &&
              read_secret("MOONROOM_ADMIN_TOKEN", config, "admin_token", out->admin_token, error);
    json_close(config);
    if (ok && need == NEEDS_TOKEN && !out->admin_token[0] && !link.admin_token[0])
        return error_set(error, "only an administrator may do this: set MOONROOM_ADMIN_TOKEN to "
                                "the token that the room printed when it first started");
    return ok;
}

#include "client/dial/dial.h"

#include "client/dial/local_baker.h"
#include "client/storage/disk/disk_storage.h"

session *dial_room(const session_config *config, dial_mode mode, uint64_t now_ns)
{
    /* The session reports an address that does not parse, before it needs a transport. */
    invite room;
    error_info ignored;
    session_config whole = *config;
    whole.transport =
        invite_parse(config->address, &room, &ignored) ? dialer_create(&room, mode) : NULL;
    whole.storage = disk_storage_open_user();
    whole.baker = local_baker_create();
    whole.takes_over = true;
    return session_create(&whole, now_ns);
}

#include "proto/messages/codec.h"

#include "proto/messages/message_coding.h"

#include <assert.h>

static bool any_layout(const table_layout *layout)
{
    (void)layout;
    return true;
}

const protocol_codec *protocol_codec_for(uint32_t version)
{
    static const protocol_codec today = {client_message_write,    client_message_read,
                                         room_message_append,     room_message_next,
                                         snapshot_head_serialize, any_layout};
    assert(version >= 1 && version <= PROTOCOL_CODECS);
    return version == 1 ? &protocol_1_codec : &today;
}

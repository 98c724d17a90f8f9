#include "proto/recording/head.h"

#include "common/base/text.h"
#include "common/base/version.h"

enum { COMMON_BYTES = 8 + MREC_RELEASE_BYTES }; /* with which the head of every version starts */

_Static_assert(sizeof(mrec_origin) == 1 + MREC_EVENING_BYTES + MREC_DIGEST_BYTES, "it has padding");

void mrec_head_write(uint32_t revision, const mrec_origin *origin, const char *config,
                     byte_buffer *payload)
{
    const char release[MREC_RELEASE_BYTES] = MOONROOM_VERSION;
    bytes_append_u32(payload, MREC_VERSION);
    bytes_append_u32(payload, revision);
    bytes_append(payload, release, sizeof release);
    bytes_append(payload, origin, sizeof *origin);
    bytes_append(payload, config, strlen(config));
}

bool mrec_head_read(mrec_span payload, mrec_head *head)
{
    if (payload.size <= COMMON_BYTES)
        return false;
    char release[MREC_RELEASE_BYTES + 1] = {0};
    memcpy(release, payload.data + 8, MREC_RELEASE_BYTES);
    text_clean(head->release, sizeof head->release, release, strlen(release));
    head->version = load_u32(payload.data);
    head->revision = load_u32(payload.data + 4);
    head->origin = (mrec_origin){.kind = MREC_ORIGIN_UNKNOWN};

    size_t config_at = COMMON_BYTES;
    if (head->version == MREC_VERSION) {
        config_at += sizeof head->origin;
        if (payload.size <= config_at || payload.data[COMMON_BYTES] > MREC_EXCERPT)
            return false;
        memcpy(&head->origin, payload.data + COMMON_BYTES, sizeof head->origin);
    }
    if (head->version <= MREC_VERSION)
        bytes_append(&head->config, payload.data + config_at, payload.size - config_at);
    return head->version > 0;
}

const char *mrec_digest_format(const mrec_digest *digest, char text[MREC_DIGEST_TEXT_BYTES])
{
    bytes_to_hex(text, digest->bytes, MREC_DIGEST_BYTES);
    return text;
}

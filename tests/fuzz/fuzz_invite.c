#include "common/base/text.h"
#include "proto/secure/invite.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

static void fuzz_make_seeds(void)
{
    char text[INVITE_TEXT_BYTES];
    invite_format(text, &(invite){"den.example", DEFAULT_PORT, .has_key = true, .key = {{1, 2}}});
    fuzz_add_seed(text, strlen(text));
    const char *link =
        "https://[2001:db8::1]:9/east/?lang=zh#aaaqeayeaudaocajbifqydiob4ibceqtcqkrmfyyden"
        "bwha5dypq&table=3&admin=%41";
    fuzz_add_seed(link, strlen(link));
    fuzz_add_seed("<10.0.0.2:9>", 12);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    byte_buffer text = {0};
    bytes_append(&text, data, size);
    bytes_append(&text, "", 1);
    invite first, second;
    error_info error;
    if (invite_parse((const char *)text.data, &first, &error)) {
        char formatted[INVITE_TEXT_BYTES];
        invite_format(formatted, &first);
        bool parsed = invite_parse(formatted, &second, &error);
        assert(parsed && strcmp(first.host, second.host) == 0 && first.port == second.port);
        assert(player_key_equal(&first.key, &second.key) && !strchr(first.host, '/'));
    } else {
        assert(text_is_clean(error.message, strlen(error.message)));
    }
    bytes_free(&text);
    return 0;
}

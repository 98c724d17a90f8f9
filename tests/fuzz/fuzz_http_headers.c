/* The input stands for every header that the server reads, and for a response to an upgrade. */
#include "common/base/text.h"
#include "proto/transport/dialer/upgrade_stream.h"
#include "server/web/headers.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

#define KEY "dGhlIHNhbXBsZSBub25jZQ=="

static void fuzz_make_seeds(void)
{
    static const char *const seeds[] = {
        KEY, "br, gzip;q=0.5", "https://den.example:7815", "[2001:db8::1]:9, 10.0.0.1/8",
        "HTTP/1.1 101 Yes\r\nSec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n"};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        fuzz_add_seed(seeds[i], strlen(seeds[i]));
}

static size_t count_of(const char *text, char wanted)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    byte_buffer copy = {0}, policy = {0}, bare = {0};
    bytes_append(&copy, data, size);
    bytes_append(&copy, "", 1);
    const char *text = (const char *)copy.data;

    error_info error = {""};
    proxy_list proxies;
    net_host proxy = host_from_ipv4(IPV4_LOOPBACK), stranger = host_from_ipv4(0xc0000201);
    proxy_list_parse(text, &proxies, &error);
    proxy_list_parse("127.0.0.1", &proxies, &error);
    header_forwarded_client(text, proxy, &proxies);
    assert(host_equal(header_forwarded_client(text, stranger, &proxies), stranger));

    header_has_token(text, "gzip");
    assert(!header_origin_allowed(text, "den", NULL) || text_ends_with_nocase(text, "://den"));
    header_write_policy(text, &policy);
    header_write_policy(NULL, &bare);
    assert(count_of((char *)policy.data, ';') == count_of((char *)bare.data, ';'));
    assert(text_is_clean((char *)policy.data, policy.size));

    char accept[WEBSOCKET_ACCEPT_BYTES];
    websocket_accept_key(accept, text);
    upgrade_check_response(text, KEY, &error);
    assert(text_is_clean(error.message, strlen(error.message)));
    bytes_free(&copy);
    bytes_free(&policy);
    bytes_free(&bare);
    return 0;
}

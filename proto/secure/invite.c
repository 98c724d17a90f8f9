#include "proto/secure/invite.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <assert.h>

#define EXPECTED                                                                          \
    "expected an invite such as moonroom://HOST:PORT#KEY, a link to the room's page, or " \
    "HOST[:PORT]"
#define LOWER_CASE_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"
#define UNRESERVED LOWER_CASE_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ-._~"

static const char *const scheme_names[] = {"moonroom", "http", "https", NULL};
static const uint16_t usual_ports[] = {DEFAULT_PORT, 80, 443};

static bool is_wrapping(uint32_t code_point)
{
    /* No-break and zero-width spaces, curly quotes, their Chinese kin, and a byte-order mark. */
    static const uint32_t wide[] = {0xa0,   0x200b, 0x2018, 0x2019, 0x201c,
                                    0x201d, 0x3000, 0x3002, 0xfeff};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (code_point == wide[i])
            return true;
    }
    return code_point < 128 && strchr(" \t\r\n\"'`<>(),./", (int)code_point);
}

static bool unwrap(char out[INVITE_LINK_BYTES], const char *text)
{
    size_t size = strlen(text), start = 0, end = 0;
    for (size_t at = 0; at < size;) {
        size_t before = at;
        if (is_wrapping(utf8_next(text, size, &at)))
            continue;
        if (end == 0)
            start = before;
        end = at;
    }
    if (end - start >= INVITE_LINK_BYTES)
        return false;
    memcpy(out, text + start, end - start);
    out[end - start] = '\0';
    return true;
}

/* Ends `text` at the separator and returns what follows, or NULL. */
static char *cut(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static bool is_ipv6(const char *host)
{
    const char *colon = strchr(host, ':');
    return colon && strchr(colon + 1, ':');
}

static bool read_host(const char *text, char out[HOST_NAME_BYTES])
{
    size_t size = strlen(text);
    if (size == 0 || size >= HOST_NAME_BYTES || text[0] == '.' || text[size - 1] == '.')
        return false;
    for (size_t i = 0; i <= size; i++)
        out[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    return strspn(out, is_ipv6(out) ? "0123456789abcdef:." : LOWER_CASE_AND_DIGITS ".-_") == size;
}

static bool read_place(char *place, invite *out, error_info *error)
{
    const char *port = NULL;
    if (place[0] == '[') {
        const char *rest = cut(++place, "]");
        if (!rest || (*rest && *rest != ':') || !is_ipv6(place))
            return error_set(error, "an IPv6 address is written as [2001:db8::1]:PORT");
        port = *rest ? rest + 1 : NULL;
    } else if (!is_ipv6(place)) {
        port = cut(place, ":");
    }
    if (!read_host(place, out->host))
        return error_set(error, EXPECTED);

    uint64_t number = usual_ports[out->scheme];
    if (port && (!text_to_u64(port, &number) || number == 0 || number > UINT16_MAX))
        return error_set(error, "the port must be a number from 1 to 65535");
    out->port = (uint16_t)number;
    out->has_port = port != NULL;
    return true;
}

/* Keeps the folder that the page is in, since its socket is beside it. */
static bool read_path(char *path, invite *out, error_info *error)
{
    size_t size = strlen(path);
    if (text_ends_with_nocase(path, "index.html"))
        size -= strlen("index.html");
    while (size > 0 && path[size - 1] == '/')
        size--;
    if (size == 0)
        return true;
    if (out->scheme == SCHEME_MOONROOM || strspn(path, UNRESERVED "/%") < size)
        return error_set(error, EXPECTED);
    if (size + 2 > INVITE_PATH_BYTES)
        return error_set(error, "the link's path is longer than %d bytes", INVITE_PATH_BYTES - 2);
    memcpy(out->path, path, size);
    out->path[size] = '/';
    return true;
}

static bool percent_decode(char *out, size_t capacity, const char *text)
{
    for (size_t size = 0; size < capacity; size++) {
        uint8_t byte = (uint8_t)*text++;
        if (byte == '%' && text[0] && bytes_from_hex(&byte, 1, (char[]){text[0], text[1], '\0'}))
            text += 2;
        out[size] = (char)byte;
        if (byte == 0)
            return true;
    }
    return false;
}

static bool read_options(char *text, invite_options *out, error_info *error)
{
    for (char *name = text, *rest; name; name = rest) {
        rest = cut(name, "&");
        const char *value = cut(name, "=");
        uint64_t number;
        if (!value)
            continue;
        if (text_equal_nocase(name, "table") && text_to_u64(value, &number) && number <= UINT32_MAX)
            out->table = (uint32_t)number;
        else if (text_equal_nocase(name, "view"))
            out->projector = text_equal_nocase(value, "projector");
        else if (text_equal_nocase(name, "admin") &&
                 !percent_decode(out->admin_token, INVITE_TOKEN_BYTES, value))
            return error_set(error, "the token is longer than %d bytes", INVITE_TOKEN_BYTES - 1);
    }
    return true;
}

static bool read_invite(char *text, invite *out, invite_options *options, error_info *error)
{
    char *key = cut(text, "#"), *place = cut(text, "://");
    int scheme = place ? text_choice(text, scheme_names) : SCHEME_MOONROOM;
    if (scheme < 0)
        return error_set(error, EXPECTED);
    out->scheme = (invite_scheme)scheme;
    place = place ? place : text;
    /* The page's language, or what a chat program adds to the links that it passes on. */
    cut(place, "?");
    char *path = cut(place, "/");
    if (!read_place(place, out, error) || (path && !read_path(path, out, error)))
        return false;

    out->has_key = key != NULL;
    if (key && !read_options(cut(key, "&"), options, error))
        return false;
    if (key && !key_parse(key, &out->key))
        return error_set(error, "the key after # is cut short or mistyped: copy all %d characters",
                         KEY_TEXT_BYTES - 1);
    return true;
}

bool invite_parse_options(const char *text, invite *out, invite_options *options, error_info *error)
{
    char bare[INVITE_LINK_BYTES] = {0};
    *out = (invite){0};
    *options = (invite_options){0};
    if (!unwrap(bare, text))
        return error_set(error, "the address is too long: " EXPECTED);
    /* The options may hold a token, so an error leaves them out. */
    return read_invite(bare, out, options, error) ||
           error_prefix(error, "\"%.*s\"", (int)MIN(strcspn(text, "&"), HOST_NAME_BYTES), text);
}

bool invite_parse(const char *text, invite *out, error_info *error)
{
    invite_options ignored;
    return invite_parse_options(text, out, &ignored, error);
}

static void append_place(byte_buffer *text, const invite *source, bool with_port)
{
    bytes_printf(text, is_ipv6(source->host) ? "[%s]" : "%s", source->host);
    if (with_port)
        bytes_printf(text, ":%u", source->port);
}

static void append_invite(byte_buffer *text, const invite *source)
{
    bool web = source->scheme != SCHEME_MOONROOM;
    bytes_printf(text, "%s://", scheme_names[source->scheme]);
    append_place(text, source, !web || source->port != usual_ports[source->scheme]);
    if (web)
        bytes_printf(text, "/%s", source->path);
    if (source->has_key) {
        char key[KEY_TEXT_BYTES];
        key_format(key, &source->key);
        bytes_printf(text, "#%s", key);
    }
}

static void move_text(char *out, size_t capacity, byte_buffer *text)
{
    text_copy(out, capacity, (const char *)text->data);
    bytes_free(text);
}

void invite_format(char out[INVITE_TEXT_BYTES], const invite *source)
{
    byte_buffer text = {0};
    append_invite(&text, source);
    move_text(out, INVITE_TEXT_BYTES, &text);
}

void invite_format_options(char out[INVITE_LINK_BYTES], const invite *source,
                           const invite_options *options)
{
    assert(source->has_key);
    byte_buffer text = {0};
    append_invite(&text, source);
    if (options->table)
        bytes_printf(&text, "&table=%u", options->table);
    if (options->projector)
        bytes_printf(&text, "&view=projector");
    if (options->admin_token[0])
        bytes_printf(&text, "&admin=");
    /* A full stop is escaped too, or one at the end would be taken for a sentence's. */
    for (const char *at = options->admin_token; *at; at++)
        bytes_printf(&text, *at != '.' && strchr(UNRESERVED, *at) ? "%c" : "%%%02X", (uint8_t)*at);
    move_text(out, INVITE_LINK_BYTES, &text);
}

void invite_format_place(char out[INVITE_TEXT_BYTES], const invite *source)
{
    byte_buffer text = {0};
    append_place(&text, source, true);
    move_text(out, INVITE_TEXT_BYTES, &text);
}

bool invite_names_place(const char *text, const invite *room)
{
    invite named;
    error_info ignored;
    return invite_parse(text, &named, &ignored) && named.port == room->port &&
           strcmp(named.host, room->host) == 0 && strcmp(named.path, room->path) == 0;
}

#include "proto/secure/invite.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdio.h>

#define SCHEME "moonroom"
#define EXPECTED "expected an invite such as moonroom://HOST:PORT#KEY, or HOST[:PORT]"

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

static bool unwrap(char out[INVITE_TEXT_BYTES], const char *text)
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
    if (end - start >= INVITE_TEXT_BYTES)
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

static bool read_host(const char *text, char out[HOST_NAME_BYTES])
{
    size_t size = strlen(text);
    if (size == 0 || size >= HOST_NAME_BYTES || text[0] == '.' || text[size - 1] == '.')
        return false;
    for (size_t i = 0; i <= size; i++)
        out[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    return strspn(out, "abcdefghijklmnopqrstuvwxyz0123456789.-_") == size;
}

static bool read_address(char *address, invite *out, error_info *error)
{
    size_t size = strlen(address);
    if (size > 0 && address[size - 1] == '/')
        address[size - 1] = '\0';
    const char *port = cut(address, ":");
    if (address[0] == '[' || (port && strchr(port, ':')))
        return error_set(error, "IPv6 is not supported: use an IPv4 address or a host name");
    if (!read_host(address, out->host))
        return error_set(error, EXPECTED);

    uint64_t number = DEFAULT_PORT;
    if (port && (!text_to_u64(port, &number) || number == 0 || number > UINT16_MAX))
        return error_set(error, "the port must be a number from 1 to 65535");
    out->port = (uint16_t)number;
    out->has_port = port != NULL;
    return true;
}

static bool read_invite(char *text, invite *out, error_info *error)
{
    char *address = cut(text, "://");
    if (address && !text_equal_nocase(text, SCHEME))
        return error_set(error, EXPECTED);
    if (!address)
        address = text;

    const char *key = cut(address, "#");
    if (!read_address(address, out, error))
        return false;
    out->has_key = key != NULL;
    if (key && !key_parse(key, &out->key))
        return error_set(error, "the key after # is cut short or mistyped: copy all %d characters",
                         KEY_TEXT_BYTES - 1);
    return true;
}

bool invite_parse(const char *text, invite *out, error_info *error)
{
    char bare[INVITE_TEXT_BYTES] = {0};
    *out = (invite){0};
    if (!unwrap(bare, text))
        return error_set(error, "the address is too long: " EXPECTED);
    return read_invite(bare, out, error) || error_prefix(error, "\"%s\"", text);
}

void invite_format(char out[INVITE_TEXT_BYTES], const invite *source)
{
    char key[KEY_TEXT_BYTES] = "";
    if (source->has_key)
        key_format(key, &source->key);
    snprintf(out, INVITE_TEXT_BYTES, SCHEME "://%s:%u%s%s", source->host, source->port,
             source->has_key ? "#" : "", key);
}

bool invite_names_place(const char *text, const invite *room)
{
    invite named;
    error_info ignored;
    return invite_parse(text, &named, &ignored) && named.port == room->port &&
           strcmp(named.host, room->host) == 0;
}

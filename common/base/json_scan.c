#include "common/base/json_scan.h"

#include "common/base/json.h"
#include "common/base/text.h"

enum { VALUES_MAX = 8 << 20, KEYS_MAX = 256 };

typedef struct {
    char *text; /* ends with a NUL */
    size_t size, at, value_count;
    json_fault fault;
} scanner;

static bool looking_at(const scanner *s, const char *word)
{
    return strncmp(s->text + s->at, word, strlen(word)) == 0;
}

static bool accept(scanner *s, const char *word)
{
    if (!looking_at(s, word))
        return false;
    s->at += strlen(word);
    return true;
}

static bool refuse(scanner *s, const char *cause)
{
    if (!s->fault.cause) {
        s->fault.cause = cause;
        s->fault.at = s->at;
    }
    return false;
}

/* Word processors and input methods swap in punctuation that looks right. */
static bool unexpected(scanner *s, const char *expectation)
{
    if (s->at >= s->size)
        return refuse(s, "the file ends too soon: is a closing bracket missing?");
    if (looking_at(s, "“") || looking_at(s, "”") || looking_at(s, "‘") || looking_at(s, "'"))
        return refuse(s, "text needs straight double quotes (\")");
    if (looking_at(s, "，") || looking_at(s, "：") || looking_at(s, "｛") || looking_at(s, "｝"))
        return refuse(s, "this is full-width punctuation: type it again in ASCII");
    return refuse(s, expectation);
}

static void blank(scanner *s, size_t count)
{
    memset(s->text + s->at, ' ', count);
    s->at += count;
}

static void skip_space(scanner *s)
{
    for (;;) {
        s->at += strspn(s->text + s->at, " \t\r\n");
        const char *here = s->text + s->at;
        if (looking_at(s, "//") || *here == '#') {
            blank(s, strcspn(here, "\r\n"));
        } else if (looking_at(s, "\u00a0") || looking_at(s, "\u3000")) {
            blank(s, *here == '\xc2' ? 2 : 3);
        } else if (looking_at(s, "/*")) {
            const char *end = strstr(here + 2, "*/");
            if (!end) {
                refuse(s, "this comment never ends");
                return;
            }
            blank(s, (size_t)(end + 2 - here));
        } else {
            return;
        }
    }
}

/* Returns the UTF-16 unit of a \uXXXX at `at`, or -1. */
static int escaped_unit(const scanner *s, size_t at)
{
    char digits[5] = {0};
    uint8_t unit[2];
    if (s->size - at < 6 || s->text[at] != '\\' || s->text[at + 1] != 'u')
        return -1;
    memcpy(digits, s->text + at + 2, 4);
    return bytes_from_hex(unit, 2, digits) ? unit[0] << 8 | unit[1] : -1;
}

static bool scan_escape(scanner *s)
{
    char kind = s->text[s->at + 1];
    if (kind && strchr("\"\\/bfnrt", kind)) {
        s->at += 2;
        return true;
    }
    int unit = escaped_unit(s, s->at);
    if (unit < 0)
        return refuse(s, "this backslash starts no escape: in a path, write / or \\\\");
    bool paired = unit >> 10 == 0x36 && escaped_unit(s, s->at + 6) / 1024 == 0x37;
    if (unit == 0 || (unit >> 11 == 0x1b && !paired))
        return refuse(s, "this escape is not a character that text can hold");
    s->at += paired ? 12 : 6;
    return true;
}

static bool scan_string(scanner *s)
{
    for (s->at++; !accept(s, "\"");) {
        uint8_t c = (uint8_t)s->text[s->at];
        size_t next = s->at;
        if (s->at >= s->size || c == '\n' || c == '\r')
            return refuse(s, "the closing quote is missing");
        if (c < ' ')
            return refuse(s, "a tab or control code inside quotes must be escaped");
        if (c == '\\') {
            if (!scan_escape(s))
                return false;
        } else if (utf8_next(s->text, s->size, &next) == UTF8_INVALID) {
            return refuse(s, "this text is in a legacy encoding: save the file as UTF-8");
        } else {
            s->at = next;
        }
    }
    return true;
}

static bool scan_digits(scanner *s)
{
    size_t count = strspn(s->text + s->at, "0123456789");
    s->at += count;
    return count > 0 || refuse(s, "expected a digit");
}

static bool scan_number(scanner *s)
{
    size_t start = s->at;
    accept(s, "-");
    if (!scan_digits(s) || (accept(s, ".") && !scan_digits(s)))
        return false;
    if (accept(s, "e") || accept(s, "E")) {
        if (!accept(s, "+"))
            accept(s, "-");
        if (!scan_digits(s))
            return false;
    }
    return s->at - start < 60 || refuse(s, "this number has too many digits");
}

static bool count_value(scanner *s)
{
    return ++s->value_count <= VALUES_MAX || refuse(s, "there are more than 8 million values");
}

static bool scan_key(scanner *s)
{
    if (!looking_at(s, "\""))
        return unexpected(s, "expected a key in double quotes");
    if (!scan_string(s))
        return false;
    skip_space(s);
    if (!accept(s, ":"))
        return unexpected(s, "expected a colon after the key");
    skip_space(s);
    return true;
}

static bool scan_value(scanner *s, uint32_t depth);

static bool scan_container(scanner *s, uint32_t depth)
{
    if (depth == JSON_DEPTH_MAX)
        return refuse(s, "brackets nest more than 64 deep");
    bool is_object = s->text[s->at++] == '{';
    const char *close = is_object ? "}" : "]";
    skip_space(s);
    for (size_t count = 0; !accept(s, close); count++) {
        if (is_object && count == KEYS_MAX)
            return refuse(s, "this object has more than 256 keys");
        if (!count_value(s) || (is_object && !scan_key(s)) || !scan_value(s, depth + 1))
            return false;
        skip_space(s);
        size_t comma = s->at;
        if (accept(s, ",")) {
            skip_space(s);
            if (looking_at(s, close))
                s->text[comma] = ' ';
        } else if (!looking_at(s, close)) {
            return unexpected(s, is_object ? "expected a comma or }" : "expected a comma or ]");
        }
    }
    return true;
}

static bool scan_value(scanner *s, uint32_t depth)
{
    char c = s->text[s->at];
    if (c == '{' || c == '[')
        return scan_container(s, depth);
    if (c == '"')
        return scan_string(s);
    if (c == '-' || (c >= '0' && c <= '9'))
        return scan_number(s);
    return accept(s, "true") || accept(s, "false") || accept(s, "null") ||
           unexpected(s, "expected a value: a number such as 0.5, \"text\", true, false, [ or {");
}

json_fault json_scan(byte_buffer *text)
{
    bytes_extend(text, 0);
    scanner s = {.text = (char *)text->data, .size = text->size};
    skip_space(&s);
    if (s.at == s.size)
        refuse(&s, "the file is empty: the least it can hold is {}");
    else if (!looking_at(&s, "{"))
        unexpected(&s, "expected a JSON object, which starts with {");
    else if (count_value(&s) && scan_value(&s, 0))
        skip_space(&s);
    if (s.at < s.size)
        refuse(&s, "there is more text after the closing }");
    return s.fault;
}

size_t json_skip_separators(const char *text, size_t at)
{
    return at + strspn(text + at, " \t\r\n,:");
}

size_t json_skip_value(const char *text, size_t at, size_t *commas)
{
    *commas = 0;
    if (!strchr("\"[{", text[at]))
        return at + strcspn(text + at, " \t\r\n,]}");
    size_t depth = 0;
    do {
        char c = text[at++];
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        *commas += c == ',';
        if (c != '"')
            continue;
        while (text[at] != '"')
            at += text[at] == '\\' ? 2 : 1;
        at++;
    } while (depth > 0);
    return at;
}

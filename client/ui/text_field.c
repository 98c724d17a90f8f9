#include "client/ui/text_field.h"

#include "common/base/memory.h"
#include "common/base/text.h"

void text_field_set(text_field *field, const char *text)
{
    memset(field->text, 0, sizeof field->text);
    field->cursor = field->anchor = 0;
    text_field_insert(field, text);
}

static void remove_selection(text_field *field)
{
    size_t from = MIN(field->cursor, field->anchor), to = MAX(field->cursor, field->anchor);
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = field->anchor = from;
}

void text_field_insert(text_field *field, const char *text)
{
    size_t size = strlen(text);
    while (size > 0 && (text[size - 1] == '\n' || text[size - 1] == '\r'))
        size--;
    remove_selection(field);
    char clean[FIELD_BYTES];
    size = text_clean(clean, field->limit - strlen(field->text), text, size);
    char *at = field->text + field->cursor;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, clean, size);
    text_field_move(field, field->cursor + size, false);
    field->composition[0] = '\0';
}

void text_field_erase(text_field *field, int direction)
{
    if (field->cursor == field->anchor)
        field->cursor = text_field_step(field, field->cursor, direction);
    remove_selection(field);
}

size_t text_field_step(const text_field *field, size_t at, int direction)
{
    if (direction < 0 ? at == 0 : field->text[at] == '\0')
        return at;
    do
        at = direction < 0 ? at - 1 : at + 1;
    while (at > 0 && (field->text[at] & 0xc0) == 0x80);
    return at;
}

void text_field_move(text_field *field, size_t to, bool selecting)
{
    field->cursor = to;
    if (!selecting)
        field->anchor = to;
}

void text_field_selection(const text_field *field, char out[FIELD_BYTES])
{
    size_t from = MIN(field->cursor, field->anchor);
    size_t size = field->secret ? 0 : MAX(field->cursor, field->anchor) - from;
    memcpy(out, field->text + from, size);
    out[size] = '\0';
}

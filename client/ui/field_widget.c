/* The text field of widgets.h. */
#include "client/ui/widgets.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <SDL.h>

static void use_clipboard(text_field *field, ui_event_kind kind)
{
    if (kind == UI_PASTE) {
        char *pasted = SDL_GetClipboardText();
        text_field_insert(field, pasted);
        SDL_free(pasted);
        return;
    }
    char selection[FIELD_BYTES];
    text_field_selection(field, selection);
    if (selection[0] && SDL_SetClipboardText(selection) == 0 && kind == UI_CUT)
        text_field_erase(field, -1);
}

/* True when the event was the field's. */
static bool edit(text_field *field, const ui_event *event)
{
    switch (event->kind) {
    case UI_TEXT:
        text_field_insert(field, event->text);
        return true;
    case UI_COMPOSE:
        text_clean(field->composition, COMPOSITION_BYTES, event->text, strlen(event->text));
        return true;
    case UI_LEFT:
    case UI_RIGHT:
        if (!event->from_gamepad)
            text_field_move(field,
                            text_field_step(field, field->cursor, event->kind == UI_LEFT ? -1 : 1),
                            event->shift);
        return !event->from_gamepad;
    case UI_HOME:
    case UI_END:
        text_field_move(field, event->kind == UI_HOME ? 0 : strlen(field->text), event->shift);
        return true;
    case UI_ERASE_LEFT:
    case UI_ERASE_RIGHT:
        text_field_erase(field, event->kind == UI_ERASE_LEFT ? -1 : 1);
        return true;
    case UI_SELECT_ALL:
        field->anchor = 0;
        field->cursor = strlen(field->text);
        return true;
    case UI_COPY:
    case UI_CUT:
    case UI_PASTE:
        use_clipboard(field, event->kind);
        return true;
    default:
        return false;
    }
}

/* The bytes from `from` to `to` as they are shown. */
static void shown_text(const text_field *field, size_t from, size_t to, char out[FIELD_BYTES])
{
    if (!field->secret) {
        text_copy(out, to - from + 1, field->text + from);
        return;
    }
    size_t size = 0;
    for (; from < to && size + 4 < FIELD_BYTES; from = text_field_step(field, from, 1))
        size += utf8_encode(out + size, 0x2022);
    out[size] = '\0';
}

static float span_width(canvas *c, const text_field *field, size_t from, size_t to)
{
    char text[FIELD_BYTES];
    shown_text(field, from, to, text);
    return label_width(c, text, STYLE_BODY);
}

static size_t position_at(canvas *c, const text_field *field, float x)
{
    size_t at = 0;
    while (field->text[at]) {
        size_t next = text_field_step(field, at, 1);
        float width = span_width(c, field, at, next);
        if (x < width / 2)
            break;
        x -= width;
        at = next;
    }
    return at;
}

/* Where the text starts, so that the caret is in sight. */
static float text_origin(canvas *c, rect inside, const text_field *field)
{
    float caret =
        span_width(c, field, 0, field->cursor) + label_width(c, field->composition, STYLE_BODY);
    return inside.x - max_f(caret + 2 - inside.w, 0);
}

static void draw_editing(ui_state *ui, rect inside, const text_field *field)
{
    canvas *c = ui->canvas;
    rect outer_clip = c->clip, line = {text_origin(c, inside, field), inside.y, 1e5f, inside.h};
    c->clip = rect_intersect(inside, outer_clip);
    size_t from = MIN(field->cursor, field->anchor), to = MAX(field->cursor, field->anchor);
    rect selection = {line.x + span_width(c, field, 0, from), line.y + line.h / 2 - 11,
                      span_width(c, field, from, to), 22};
    canvas_fill(c, selection, 0, rgba_fade(COLOUR_GOLD, 0.35f));

    char text[FIELD_BYTES];
    shown_text(field, 0, field->cursor, text);
    line.x += label_draw(c, line, text, STYLE_BODY);
    float composed = label_draw(c, line, field->composition, coloured(STYLE_BODY, COLOUR_GOLD));
    canvas_fill(c, (rect){line.x, selection.y + 21, composed, 1.5f}, 0, COLOUR_GOLD);
    line.x += composed;
    ui->caret = (rect){line.x, selection.y, 1.5f, selection.h};
    if (fmod(ui->time_s, 1.0) < 0.65)
        canvas_fill(c, ui->caret, 0, COLOUR_GOLD);
    shown_text(field, field->cursor, strlen(field->text), text);
    label_draw(c, line, text, STYLE_BODY);
    c->clip = outer_clip;
}

bool ui_field(ui_state *ui, rect b, text_field *field, const char *hint)
{
    canvas *c = ui->canvas;
    ui_event_kind kind = ui->event.kind;
    /* While an input method composes, these keys are its own. */
    if (ui->focus == ui->next_id && field->composition[0] && kind != UI_TEXT &&
        kind != UI_COMPOSE && !ui->pointing)
        ui->event.kind = UI_NOTHING;
    ui_item item = ui_add_item(ui, b);
    rect inside = rect_inset(b, 12, 0);
    if (item.held)
        text_field_move(field, position_at(c, field, ui->pointer_x - text_origin(c, inside, field)),
                        kind != UI_PRESS);
    if (item.focused && edit(field, &ui->event))
        ui->event.kind = UI_NOTHING;

    canvas_fill(c, b, WIDGET_RADIUS, COLOUR_WELL);
    canvas_outline(c, b, WIDGET_RADIUS, item.focused ? 2 : 1,
                   item.focused ? COLOUR_GOLD : COLOUR_EDGE);
    if (!field->text[0] && !field->composition[0])
        label_draw(c, rect_inset(inside, 2, 0), hint, coloured(STYLE_BODY, COLOUR_FAINT));
    if (item.focused) {
        ui->typing = true;
        draw_editing(ui, inside, field);
    } else {
        char text[FIELD_BYTES];
        field->composition[0] = '\0';
        shown_text(field, 0, strlen(field->text), text);
        label_draw(c, inside, text, STYLE_BODY);
    }

    bool entered = item.chosen && kind == UI_ACCEPT;
    if (entered && ui->event.from_gamepad)
        ui->keyboard.open = true;
    return entered && !ui->event.from_gamepad;
}

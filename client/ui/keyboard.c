#include "client/ui/keyboard.h"

#include <string.h>

enum { ROWS = 4, COLUMNS = 12, KEY_SIZE = 40, KEY_GAP = 4 };
enum { ERASE = '\b', ENTER = '\n', SHIFT = '\t' };

static const char layouts[2][ROWS][COLUMNS + 1] = {
    {"1234567890-\b", "qwertyuiop/#", "asdfghjkl:'\n", "\tzxcvbnm,.? "},
    {"!@$%^&*()+_\b", "QWERTYUIOP=~", "ASDFGHJKL;\"\n", "\tZXCVBNM<>\\ "},
};

static ui_event press(ui_keyboard *keyboard)
{
    char key = layouts[keyboard->shifted][keyboard->row][keyboard->column];
    keyboard->shifted ^= key == SHIFT;
    keyboard->open = key != ENTER;
    return (ui_event){
        .kind = key == SHIFT   ? UI_NOTHING
                : key == ENTER ? UI_ACCEPT
                : key == ERASE ? UI_ERASE_LEFT
                               : UI_TEXT,
        .text = {key},
    };
}

ui_event keyboard_translate(ui_keyboard *keyboard, ui_event event)
{
    if (!event.from_gamepad) {
        keyboard->open = event.kind == UI_NOTHING;
        return event;
    }
    switch (event.kind) {
    case UI_UP:
    case UI_DOWN:
        keyboard->row = (keyboard->row + (event.kind == UI_DOWN ? 1 : ROWS - 1)) % ROWS;
        break;
    case UI_LEFT:
    case UI_RIGHT:
        keyboard->column =
            (keyboard->column + (event.kind == UI_RIGHT ? 1 : COLUMNS - 1)) % COLUMNS;
        break;
    case UI_ACCEPT:
        return press(keyboard);
    case UI_BACK:
        keyboard->open = false;
        break;
    default:
        return event;
    }
    return (ui_event){UI_NOTHING};
}

void keyboard_draw(const ui_keyboard *keyboard, canvas *c, rect caret)
{
    float pitch = KEY_SIZE + KEY_GAP;
    rect panel = rect_centre(c->area, COLUMNS * pitch + 20, ROWS * pitch + 20);
    panel.y = caret.y > c->area.h / 2 ? caret.y - panel.h - PADDING : caret.y + caret.h + PADDING;
    canvas_fill(c, panel, PANEL_RADIUS, COLOUR_PANEL);
    canvas_outline(c, panel, PANEL_RADIUS, 1, COLOUR_EDGE);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            char key[2] = {layouts[keyboard->shifted][row][column]};
            const char *face = *key == ERASE   ? "←"
                               : *key == ENTER ? "OK"
                               : *key == SHIFT ? "Aa"
                                               : key;
            bool current = row == keyboard->row && column == keyboard->column;
            rect cap = {panel.x + 12 + column * pitch, panel.y + 12 + row * pitch, KEY_SIZE,
                        KEY_SIZE};
            canvas_fill(c, cap, WIDGET_RADIUS, current ? COLOUR_GOLD : COLOUR_RAISED);
            label_draw(c, cap, face,
                       (text_style){16, current ? COLOUR_INK : COLOUR_TEXT, ALIGN_CENTRE});
        }
    }
}

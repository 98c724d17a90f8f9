#include "client/ui/dialog.h"

#include "client/ui/parts.h"
#include "client/ui/widgets.h"

enum { BACK_WIDTH = 84, CLOUD_WIDTH = 78 };

rect dialog_place(const canvas *c, float width, float height)
{
    return rect_centre(c->area, min_f(width + 2 * PADDING, c->area.w - 2 * MARGIN),
                       min_f(height + DIALOG_HEADER + 2 * DIALOG_INSET_Y, c->area.h - 2 * MARGIN));
}

rect dialog_draw(canvas *c, rect frame, const char *title)
{
    rect outer_clip = c->clip, content = frame;
    rect header = rect_cut_top(&content, DIALOG_HEADER, 0);
    canvas_fill(c, frame, PANEL_RADIUS, COLOUR_PANEL);
    c->clip = header;
    canvas_fill(c, frame, PANEL_RADIUS, COLOUR_LACQUER);
    c->clip = outer_clip;
    canvas_gradient(c, (rect){header.x, content.y, header.w, 60}, 0xc5482e28u, 0xc5482e00u);
    canvas_fill(c, (rect){header.x, content.y - 1, header.w, 2}, 0, rgba_fade(COLOUR_GOLD, 0.8f));
    canvas_outline(c, frame, PANEL_RADIUS, 1, rgba_fade(COLOUR_GOLD, 0.6f));

    header = rect_inset(header, PADDING, 0);
    header.w -= BACK_WIDTH;
    canvas_shape(c, rect_centre(rect_cut_left(&header, 24, 12), 24, 24), SHAPE_MOONCAKE,
                 COLOUR_GOLD);
    rect_cut_left(&header,
                  label_draw(c, header, title, (text_style){21, 0xffe2a0ffu, ALIGN_LEFT, true}),
                  MARGIN);
    if (header.w > CLOUD_WIDTH + MARGIN)
        canvas_shape(
            c, (rect){header.x + header.w - CLOUD_WIDTH - GAP, header.y + 14, CLOUD_WIDTH, 26},
            SHAPE_CLOUD, rgba_fade(COLOUR_GOLD, 0.45f));
    return rect_inset(content, PADDING, DIALOG_INSET_Y);
}

bool dialog_back_button(ui_state *ui, rect frame, const char *label)
{
    rect place = {frame.x + frame.w - BACK_WIDTH - 12, frame.y + 10, BACK_WIDTH, 34};
    ui_identify_next(ui, (ui_action){DO_BACK});
    return ui_button(ui, place, label) || ui_take(ui, UI_BACK);
}

#include "client/app/screens/files.h"

#include "client/ui/dialog.h"
#include "common/base/text.h"
#include "common/platform/clock.h"

static void entry_draw(canvas *c, rect row, const folder_entry *entry)
{
    rect inside = rect_inset(row, 12, 0);
    canvas_shape(c, rect_centre(rect_cut_left(&inside, 14, 12), 14, 14),
                 entry->folder ? SHAPE_RIGHT : SHAPE_PLAY,
                 entry->folder ? COLOUR_MUTED : COLOUR_GOLD);
    char date[32] = "", name[sizeof entry->name];
    if (!entry->folder)
        clock_format_local(date, sizeof date, "%Y-%m-%d %H:%M", entry->modified_ns);
    inside.w -= GAP + label_draw(c, inside, date, aligned(STYLE_NOTE, ALIGN_RIGHT));
    text_clean(name, sizeof name, entry->name, strlen(entry->name));
    label_draw(c, inside, name, STYLE_BODY);
}

ui_action files_screen_draw(ui_scroll *scroll, ui_state *ui, const screen_data *data)
{
    canvas *c = ui->canvas;
    const file_picker *picker = data->picker;
    bool model = picker->purpose == PICK_LEVEL;
    rect frame = dialog_place(c, 660, 450);
    rect content = dialog_draw(c, frame, model ? SAY(PICK_MODEL) : SAY(OPEN_RECORDING));
    rect footer = rect_cut_bottom(&content, ROW, 12);
    canvas_fill(c, content, WIDGET_RADIUS, COLOUR_WELL);
    if (picker->count == 0)
        label_draw(c, content, model ? SAY(FOLDER_NO_MODELS) : SAY(FOLDER_EMPTY),
                   aligned(STYLE_NOTE, ALIGN_CENTRE));

    ui_action chosen = NO_ACTION;
    scroll->offset = ui->fresh ? 0 : scroll->offset;
    ui_scroll_begin(ui, scroll, rect_inset(content, 4, 4), (float)picker->count * ROW);
    for (uint32_t i = 0; i < picker->count; i++) {
        const folder_entry *entry = &picker->entries[i];
        rect row;
        if (!ui_scroll_row(ui, scroll, i, ROW, &row))
            continue;
        if (ui_row(ui, row, false))
            chosen = (ui_action){DO_SHELL, entry->folder ? WINDOW_OPEN_FOLDER : WINDOW_OPEN_FILE,
                                 .text = entry->name};
        entry_draw(c, row, entry);
    }
    ui_scroll_end(ui, scroll);
    action_button(ui, rect_cut_left(&footer, 160, 12), SAY(FOLDER_UP), false,
                  (ui_action){DO_SHELL, WINDOW_OPEN_FOLDER, .text = ".."}, &chosen);
    label_draw(c, footer, picker->folder, STYLE_NOTE);
    return dialog_back_button(ui, frame, SAY(BACK)) ? (ui_action){DO_BACK} : chosen;
}

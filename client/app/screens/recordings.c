/* Picks a recording, from the folder that rooms on this machine write to or from any other. */
#include "client/app/screens/parts.h"

#include "client/app/travel.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <time.h>

/* Folders by name, then recordings from the newest. */
static int compare_entries(const void *left, const void *right)
{
    const folder_entry *a = left, *b = right;
    if (a->folder != b->folder)
        return b->folder - a->folder;
    if (!a->folder && a->changed_s != b->changed_s)
        return a->changed_s > b->changed_s ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void add_entry(page_state *pages, const char *name)
{
    char path[PATH_BYTES];
    struct stat about;
    if (name[0] == '.' || !path_join(path, pages->folder, name) || stat(path, &about) != 0 ||
        !(S_ISDIR(about.st_mode) || text_ends_with_nocase(name, ".mrec")))
        return;
    pages->entries = memory_reserve(pages->entries, &pages->entry_capacity, pages->entry_count + 1,
                                    sizeof *pages->entries);
    folder_entry *entry = &pages->entries[pages->entry_count++];
    *entry = (folder_entry){.folder = S_ISDIR(about.st_mode), .changed_s = about.st_mtime};
    snprintf(entry->name, sizeof entry->name, "%s", name);
}

static bool enter_folder(app_state *app, const char *path)
{
    page_state *pages = &app->pages;
    char resolved[PATH_BYTES];
    DIR *listing = realpath(path, resolved) ? opendir(resolved) : NULL;
    if (!listing)
        return false;
    memcpy(pages->folder, resolved, sizeof resolved);
    pages->entry_count = 0;
    for (const struct dirent *found; (found = readdir(listing));)
        add_entry(pages, found->d_name);
    closedir(listing);
    if (pages->entry_count > 1)
        qsort(pages->entries, pages->entry_count, sizeof *pages->entries, compare_entries);
    pages->scroll.offset = 0;
    ui_reset(&app->ui);
    return true;
}

void recordings_open(app_state *app)
{
    char data[PATH_BYTES], usual[PATH_BYTES];
    error_info ignored;
    if (!enter_folder(app, app->pages.folder) &&
        !(path_user_folder(data, FOLDER_DATA, &ignored) && path_join(usual, data, "recordings") &&
          enter_folder(app, usual)))
        enter_folder(app, ".");
    app_show(app, PAGE_RECORDINGS);
}

static void entry_draw(canvas *c, rect row, const folder_entry *entry)
{
    rect inside = rect_inset(row, 12, 0);
    canvas_shape(c, rect_centre(rect_cut_left(&inside, 14, 12), 14, 14),
                 entry->folder ? SHAPE_RIGHT : SHAPE_PLAY,
                 entry->folder ? COLOUR_MUTED : COLOUR_GOLD);
    char date[32] = "", name[sizeof entry->name];
    time_t changed = (time_t)entry->changed_s;
    struct tm local;
    if (!entry->folder && localtime_r(&changed, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    inside.w -= GAP + label_draw(c, inside, date, aligned(STYLE_NOTE, ALIGN_RIGHT));
    text_clean(name, sizeof name, entry->name, strlen(entry->name));
    label_draw(c, inside, name, STYLE_BODY);
}

void recordings_page(app_state *app)
{
    page_state *pages = &app->pages;
    dialog d = dialog_begin(app, SAY(OPEN_RECORDING), 700, 540);
    rect footer = rect_cut_bottom(&d.content, ROW, 12);
    canvas_fill(&app->canvas, d.content, WIDGET_RADIUS, COLOUR_WELL);
    if (pages->entry_count == 0)
        label_draw(&app->canvas, d.content, SAY(FOLDER_EMPTY), aligned(STYLE_NOTE, ALIGN_CENTRE));

    folder_entry chosen = {0};
    ui_scroll_begin(&app->ui, &pages->scroll, rect_inset(d.content, 4, 4),
                    pages->entry_count * ROW);
    for (uint32_t i = 0; i < pages->entry_count; i++) {
        rect row;
        if (!ui_scroll_row(&app->ui, &pages->scroll, i, ROW, &row))
            continue;
        if (ui_row(&app->ui, row, false))
            chosen = pages->entries[i];
        entry_draw(&app->canvas, row, &pages->entries[i]);
    }
    ui_scroll_end(&app->ui, &pages->scroll);
    if (ui_button(&app->ui, rect_cut_left(&footer, 160, 12), SAY(FOLDER_UP)))
        chosen = (folder_entry){"..", true};
    label_draw(&app->canvas, footer, pages->folder, STYLE_NOTE);
    dialog_end(app, d);

    char path[PATH_BYTES];
    if (!chosen.name[0] || !path_join(path, pages->folder, chosen.name))
        return;
    if (!chosen.folder)
        travel_watch(app, path);
    else if (!enter_folder(app, path))
        app_toast(app, FILL(REQUEST_FAILED, strerror(errno)));
}

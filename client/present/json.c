/* Panels and the HUD as JSON, for the page. */
#include "client/present/hud.h"

#include <stdio.h>

static const char *const panel_names[PANEL_COUNT] = {
    "none",
#define PANEL(id, name, needs) #name,
#include "client/present/panel_table.h"
#undef PANEL
};
static const char *const node_names[NODE_KIND_COUNT] = {
    "column", "row",    "grid", "card",  "tabs", "table",  "table_row", "heading", "text",
    "code",   "player", "dice", "meter", "qr",   "button", "field",     "choice",  "toggle"};
static const char *const tone_names[TONE_COUNT] = {"plain", "quiet", "strong", "good", "alert"};
static const char *const input_names[] = {"text", "number", "secret"};
static const char *const place_names[] = {"centre", "wide", "side"};

/* Hundredths are enough, and keep the text the same from one frame to the next. */
static void add_number(cJSON *object, const char *key, double value)
{
    cJSON_AddNumberToObject(object, key, round(value * 100) / 100);
}

static void add_colour(cJSON *object, uint32_t colour)
{
    char text[8];
    snprintf(text, sizeof text, "#%06x", (unsigned)(colour >> 8));
    cJSON_AddStringToObject(object, "colour", text);
}

static void add_faces(cJSON *object, const uint8_t faces[DICE_COUNT])
{
    cJSON *list = cJSON_AddArrayToObject(object, "faces");
    for (int i = 0; i < DICE_COUNT; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(faces[i]));
}

static void add_action(cJSON *object, const char *key, ui_action action)
{
    if (action.kind != DO_NOTHING)
        cJSON_AddStringToObject(object, key, action_name(action).text);
}

static void add_unless_empty(cJSON *object, const char *key, const char *text)
{
    if (text[0])
        cJSON_AddStringToObject(object, key, text);
}

static void add_if_true(cJSON *object, const char *key, bool value)
{
    if (value)
        cJSON_AddTrueToObject(object, key);
}

static cJSON *add_item(cJSON *list)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(list, item);
    return item;
}

static void add_children(cJSON *object, const panel_node *parent);

static void add_node(cJSON *object, const panel_node *node)
{
    cJSON_AddStringToObject(object, "kind", node_names[node->kind]);
    if (node->tone != TONE_PLAIN)
        cJSON_AddStringToObject(object, "tone", tone_names[node->tone]);
    add_unless_empty(object, "text", node->text);
    add_unless_empty(object, "value", node->value);
    add_unless_empty(object, "hint", node->hint);
    add_unless_empty(object, "error", node->error);
    add_action(object, "action", node->action);
    add_action(object, "submit", node->submit);
    add_if_true(object, "selected", node->selected);
    add_if_true(object, "disabled", node->disabled);
    add_if_true(object, "screenOnly", node->screen_only);
    if (node->kind == NODE_FIELD) {
        cJSON_AddStringToObject(object, "input", input_names[node->input]);
        cJSON_AddNumberToObject(object, "bytesMax", node->bytes_max);
    }
    if (node->colour)
        add_colour(object, node->colour);
    if (node->kind == NODE_METER || node->kind == NODE_CHOICE)
        add_number(object, "number", node->number);
    if (node->weight > 0)
        add_number(object, "weight", node->weight);
    if (node->kind == NODE_DICE)
        add_faces(object, node->faces);
    if (node->first)
        add_children(object, node);
}

static void add_children(cJSON *object, const panel_node *parent)
{
    cJSON *list = cJSON_AddArrayToObject(object, "children");
    for (const panel_node *node = parent->first; node; node = node->next)
        add_node(add_item(list), node);
}

cJSON *panel_json(const panel *shown)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "id", panel_names[shown->kind]);
    cJSON_AddStringToObject(object, "title", shown->title);
    cJSON_AddStringToObject(object, "place", place_names[shown->place]);
    add_children(object, shown->body);
    return object;
}

/* NULL, with a null in its place, for a part that is not shown. */
static cJSON *add_part(cJSON *object, const char *key, bool shown)
{
    if (shown)
        return cJSON_AddObjectToObject(object, key);
    cJSON_AddNullToObject(object, key);
    return NULL;
}

static void add_throw(cJSON *parent, const char *key, const hud_throw *shown)
{
    cJSON *object = add_part(parent, key, shown->shown);
    if (!object)
        return;
    cJSON_AddBoolToObject(object, "scored", shown->scored);
    cJSON_AddBoolToObject(object, "champion", shown->champion);
    add_number(object, "opacity", shown->opacity);
    add_colour(object, shown->colour);
    add_faces(object, shown->faces);
    cJSON_AddStringToObject(object, "heading", shown->heading);
    cJSON_AddStringToObject(object, "name", shown->name);
    cJSON_AddStringToObject(object, "rank", shown->rank);
    cJSON_AddStringToObject(object, "traditional", shown->traditional);
    cJSON_AddStringToObject(object, "reward", shown->reward);
    cJSON_AddStringToObject(object, "warning", shown->warning);
    cJSON_AddStringToObject(object, "spoken", shown->spoken);
}

static void add_progress(cJSON *parent, const hud_progress *progress)
{
    cJSON *object = add_part(parent, "progress", progress->shown);
    if (!object)
        return;
    cJSON_AddStringToObject(object, "text", progress->text);
    add_number(object, "done", progress->done);
}

static void add_turn(cJSON *parent, const hud_turn *turn)
{
    cJSON *object = add_part(parent, "turn", turn->shown);
    if (!object)
        return;
    cJSON_AddBoolToObject(object, "own", turn->own);
    cJSON_AddStringToObject(object, "headline", turn->headline);
    cJSON_AddStringToObject(object, "footnote", turn->footnote);
    cJSON_AddBoolToObject(object, "timed", turn->timed);
    add_number(object, "leftS", ceilf(turn->left_s));
    add_number(object, "totalS", turn->total_s);
}

static void add_seat(cJSON *object, const hud_seat *seat)
{
    cJSON_AddStringToObject(object, "name", seat->name);
    add_colour(object, seat->colour);
    add_number(object, "prizes", seat->prizes);
    cJSON_AddBoolToObject(object, "turn", seat->turn);
    cJSON_AddBoolToObject(object, "champion", seat->champion);
    cJSON_AddBoolToObject(object, "own", seat->own);
    cJSON_AddBoolToObject(object, "away", seat->away);
}

static void add_scoreboard(cJSON *object, const hud_scoreboard *board)
{
    cJSON_AddBoolToObject(object, "gameOn", board->game_on);
    cJSON_AddStringToObject(object, "prizesHeading", board->prizes_heading);
    cJSON_AddStringToObject(object, "championHeading", board->champion_heading);
    cJSON_AddStringToObject(object, "noChampion", board->no_champion);
    cJSON_AddStringToObject(object, "seatsHeading", board->seats_heading);
    cJSON *prizes = cJSON_AddArrayToObject(object, "prizes");
    for (uint32_t i = 0; i < board->prize_count; i++) {
        cJSON *prize = add_item(prizes);
        cJSON_AddStringToObject(prize, "name", board->prizes[i].name);
        add_number(prize, "left", board->prizes[i].left);
    }
    add_throw(object, "champion", &board->champion);
    add_throw(object, "last", &board->last);
    cJSON *seats = cJSON_AddArrayToObject(object, "seats");
    for (uint32_t i = 0; i < board->seat_count; i++)
        add_seat(add_item(seats), &board->seats[i]);
}

static void add_prompts(cJSON *list, const hud *shown)
{
    for (uint32_t i = 0; i < shown->prompt_count; i++) {
        cJSON *prompt = add_item(list);
        add_action(prompt, "action", shown->prompts[i].action);
        cJSON_AddStringToObject(prompt, "label", shown->prompts[i].label);
        cJSON_AddBoolToObject(prompt, "urged", shown->prompts[i].urged);
    }
}

static void add_lines(cJSON *list, const hud_line *lines, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        cJSON *line = add_item(list);
        cJSON_AddStringToObject(line, "text", lines[i].text);
        cJSON_AddStringToObject(line, "tone", tone_names[lines[i].tone]);
        add_number(line, "opacity", lines[i].opacity);
    }
}

static void add_timeline(cJSON *parent, const hud_timeline *timeline)
{
    cJSON *object = add_part(parent, "timeline", timeline->shown);
    if (!object)
        return;
    cJSON_AddBoolToObject(object, "paused", timeline->paused);
    add_number(object, "timeS", timeline->time_s);
    add_number(object, "durationS", timeline->duration_s);
    add_number(object, "speed", timeline->speed);
    cJSON_AddStringToObject(object, "clock", timeline->clock);
    cJSON_AddStringToObject(object, "camera", timeline->camera);
    cJSON_AddStringToObject(object, "following", timeline->following);
}

cJSON *hud_json(const hud *shown)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "room", shown->room);
    cJSON_AddStringToObject(object, "table", shown->table);
    cJSON_AddBoolToObject(object, "admin", shown->admin);
    cJSON_AddBoolToObject(object, "projector", shown->projector);
    add_progress(object, &shown->progress);
    add_turn(object, &shown->turn);
    add_throw(object, "result", &shown->result);
    add_number(object, "celebration", shown->celebration);
    add_scoreboard(cJSON_AddObjectToObject(object, "scoreboard"), &shown->scoreboard);
    add_prompts(cJSON_AddArrayToObject(object, "prompts"), shown);
    add_lines(cJSON_AddArrayToObject(object, "lines"), shown->lines, shown->line_count);
    add_lines(cJSON_AddArrayToObject(object, "toasts"), shown->toasts, shown->toast_count);
    cJSON_AddBoolToObject(object, "winding", shown->winding);
    add_number(object, "strength", shown->strength);
    add_timeline(object, &shown->timeline);
    cJSON_AddItemToObject(object, "card",
                          shown->card.body ? panel_json(&shown->card) : cJSON_CreateNull());
    return object;
}

cJSON *hud_tags_json(const hud_tags *shown)
{
    cJSON *object = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(object, "tags");
    for (size_t i = 0; i < shown->count; i++) {
        const hud_tag *tag = &shown->tags[i];
        cJSON *item = add_item(list);
        cJSON_AddNumberToObject(item, "x", round(tag->x * 1e4) / 1e4);
        cJSON_AddNumberToObject(item, "y", round(tag->y * 1e4) / 1e4);
        add_number(item, "opacity", tag->opacity);
        cJSON_AddStringToObject(item, "text", tag->text);
        cJSON_AddStringToObject(item, "cheer", tag->cheer);
        cJSON_AddBoolToObject(item, "turn", tag->turn);
        cJSON_AddBoolToObject(item, "champion", tag->champion);
        cJSON_AddBoolToObject(item, "marker", tag->marker);
    }
    cJSON_AddBoolToObject(object, "lockedOn", shown->locked_on);
    cJSON_AddNumberToObject(object, "lockX", shown->lock_x);
    cJSON_AddNumberToObject(object, "lockY", shown->lock_y);
    return object;
}

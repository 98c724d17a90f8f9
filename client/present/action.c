#include "client/present/action.h"

#include "common/base/text.h"

#include <stdio.h>

static const char *const names[DO_COUNT] = {
#define ACTION(id, name) name,
#include "client/present/action_table.h"
#undef ACTION
};

action_id action_name(ui_action action)
{
    action_id id;
    snprintf(id.text, sizeof id.text, "%s:%d", names[action.kind], (int)action.index);
    return id;
}

ui_action action_parse(const char *id, const char *value)
{
    size_t size = strcspn(id, ":");
    double index = 0;
    if (id[size] &&
        !(text_to_number(id + size + 1, &index) && index >= INT32_MIN && index <= INT32_MAX))
        return (ui_action){DO_NOTHING};
    ui_action action = {.index = (int32_t)index, .text = value ? value : ""};
    if (!text_to_number(action.text, &action.number))
        action.number = 0;
    for (int kind = 0; kind < DO_COUNT; kind++)
        if (strlen(names[kind]) == size && memcmp(names[kind], id, size) == 0)
            action.kind = (ui_action_kind)kind;
    return action;
}

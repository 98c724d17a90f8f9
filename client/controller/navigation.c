#include "client/controller/navigation.h"

#include "common/base/memory.h"

panel_position navigation_top(const navigation *nav)
{
    return nav->depth > 0 ? nav->stack[nav->depth - 1] : (panel_position){PANEL_NONE};
}

void navigation_open(navigation *nav, panel_kind kind, int32_t pick)
{
    uint32_t at = 0;
    while (at < nav->depth && at < NAVIGATION_DEPTH - 1 && nav->stack[at].kind != kind &&
           nav->stack[at].kind != PANEL_CONFIRM)
        at++;
    nav->stack[at] = (panel_position){kind, pick};
    nav->depth = at + 1;
}

void navigation_back(navigation *nav)
{
    nav->depth -= nav->depth > 0;
}

void navigation_close(navigation *nav)
{
    nav->depth = 0;
}

void navigation_ask(navigation *nav, ui_action question, const player_identity *other)
{
    nav->question = (ui_action){question.kind, question.index};
    nav->other = other ? *other : (player_identity){0};
    navigation_open(nav, PANEL_CONFIRM, 0);
}

ui_action navigation_answer(navigation *nav)
{
    if (navigation_top(nav).kind != PANEL_CONFIRM)
        return (ui_action){DO_NOTHING};
    navigation_back(nav);
    return nav->question;
}

static void open_if_allowed(navigation *nav, const screen *s, int32_t kind, int32_t pick)
{
    if (kind > 0 && kind < PANEL_COUNT && kind != PANEL_CONFIRM &&
        panel_can_open(s, (panel_kind)kind))
        navigation_open(nav, (panel_kind)kind, pick);
}

static void select_person(navigation *nav, const screen *s, int32_t id)
{
    const player_identity *person = screen_find_person(s, id);
    if (!person || !panel_can_open(s, PANEL_PERSON))
        return;
    nav->person = *person;
    navigation_open(nav, PANEL_PERSON, 0);
}

bool navigation_apply(navigation *nav, const screen *s, ui_action action)
{
    panel_position unused, *top = nav->depth > 0 ? &nav->stack[nav->depth - 1] : &unused;
    switch (action.kind) {
    case DO_TAB:
        /* The level's panel has no tabs, so Back has to lead from it to the console. */
        if (action.index != PANEL_LEVEL)
            navigation_back(nav);
        open_if_allowed(nav, s, action.index, 0);
        return true;
    case DO_OPEN:
        open_if_allowed(nav, s, action.index, 0);
        return true;
    case DO_SHOW_GAME:
    case DO_SHOW_THROW:
        open_if_allowed(nav, s, action.kind == DO_SHOW_GAME ? PANEL_GAME : PANEL_THROW,
                        action.index);
        return true;
    case DO_SELECT:
        select_person(nav, s, action.index);
        return true;
    case DO_BACK:
        navigation_back(nav);
        return true;
    case DO_CLOSE:
        navigation_close(nav);
        return true;
    case DO_PICK:
        top->pick = action.number >= 0 && action.number <= TABLES_MAX ? (int32_t)action.number : 0;
        top->page = 0;
        return true;
    case DO_PAGE:
        top->page = (uint32_t)MAX(action.index, 0);
        return true;
    default:
        return false;
    }
}

#include "client/present/state/drafts.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>

void drafts_edit(drafts *d, ui_action edit)
{
    if (edit.index < 0 || edit.index >= DRAFT_COUNT)
        return;
    char *text = d->text[edit.index];
    if (edit.text)
        text_clean(text, CHAT_BYTES, edit.text, strlen(edit.text));
    else
        snprintf(text, CHAT_BYTES, "%.0f", edit.number);
    d->edited[edit.index] = true;
}

void drafts_clear(drafts *d, draft_field field)
{
    memset(d->text[field], 0, CHAT_BYTES);
    d->edited[field] = false;
}

void drafts_clear_setup(drafts *d)
{
    for (int field = DRAFT_PASSWORD; field < DRAFT_COUNT; field++)
        drafts_clear(d, (draft_field)field);
}

uint32_t drafts_choice(const drafts *d, draft_field field, uint32_t count)
{
    uint64_t chosen;
    return text_to_u64(d->text[field], &chosen) && chosen < count ? (uint32_t)chosen : 0;
}

bool drafts_find(const drafts *d, const char *name)
{
    if (!d->text[DRAFT_FIND][0])
        return true;
    char *wanted = text_fold(d->text[DRAFT_FIND]), *folded = text_fold(name);
    if (wanted)
        text_trim(wanted);
    bool found = wanted && folded && strstr(folded, wanted);
    free(wanted);
    free(folded);
    return found;
}

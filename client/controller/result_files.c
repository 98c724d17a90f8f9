#include "client/controller/result_files.h"

#include "client/present/wording.h"
#include "common/results/results_export.h"

static bool is_handed_over(void *context, const prize_award *award)
{
    const screen *s = context;
    return prize_ticks_has(s->ticks, prize_id(award, &s->status->room_key));
}

void save_prize_list(outbox *out, const screen *s, const results *list)
{
    prize_csv_options options = {drafts_choice(s->drafts, DRAFT_PRIZE_ORDER, 2),
                                 s->spoken == LANGUAGE_CHINESE, is_handed_over, (void *)s};
    byte_buffer csv = {0};
    prize_list_write_csv(list, &options, &csv);
    outbox_save(out, file_name(s, TEXT_FILE_PRIZES, ".csv"), &csv);
}

void save_throw_list(outbox *out, const screen *s, const results *list)
{
    byte_buffer csv = {0};
    results_write_csv(list, &csv);
    outbox_save(out, file_name(s, TEXT_FILE_THROWS, ".csv"), &csv);
}

/* Coded results, as a recording carries them and a room sends them, through all that reads them. */
#include "common/base/json.h"
#include "common/results/results_export.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/banquet_rig.h"

static void fuzz_make_seeds(void)
{
    world_config config = world_config_default();
    config.evening.tables = 2;
    banquet *b = banquet_open(&config, 2);
    b->witnessed = true;
    b->results = results_create(0);
    banquet_do(b, (command){COMMAND_GAME_START, SLOT_NONE, TABLE_ALL});
    for (uint32_t table = 0; table < 2; table++) {
        banquet_play(b, 300);
        banquet_do(b, (command){COMMAND_STAND_IN, table, table});
    }
    banquet_do(b, (command){COMMAND_FINAL, SLOT_NONE});
    banquet_play(b, 400);
    for (int with_throws = 0; with_throws < 2; with_throws++) {
        byte_buffer coded = {0};
        results_encode(b->results, with_throws, &coded);
        fuzz_add_seed(coded.data, coded.size);
        bytes_free(&coded);
    }
    results_destroy(b->results);
    banquet_close(b);
}

static void export_all(const results *list)
{
    byte_buffer text = {0};
    error_info error;
    results_write_json(list, NULL, &text);
    json_file *parsed = json_parse("results", text.data, text.size, &error);
    if (!parsed)
        abort();
    json_close(parsed);
    results_write_csv(list, &text);
    prize_list_write_csv(list, &(prize_csv_options){PRIZES_BY_PERSON}, &text);
    prize_list_write_csv(list, &(prize_csv_options){PRIZES_BY_PRIZE, true}, &text);
    bytes_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    results *list = results_decode(data, size);
    if (!list)
        return 0;
    byte_buffer coded = {0};
    results_encode(list, true, &coded);
    results *again = results_decode(coded.data, coded.size);
    if (!again || !results_agree(list, again))
        abort();
    export_all(list);
    results_check_balance(list);
    results_carry(again, list);
    results *earlier = results_until(again, 500);
    export_all(earlier);

    results_destroy(earlier);
    results_destroy(again);
    results_destroy(list);
    bytes_free(&coded);
    return 0;
}

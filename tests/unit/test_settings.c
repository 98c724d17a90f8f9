#include "tests/support/test.h"

#include "common/base/memory.h"
#include "server/cli/settings.h"

static bool read_text(const char *text, room_settings *settings, error_info *error)
{
    *settings = settings_default();
    json_file *file = json_parse("room.json", text, strlen(text), error);
    if (!file)
        return false;
    settings_read(file, json_root(file), "etc/room.json", settings);
    bool ok = json_ok(file, error);
    json_close(file);
    return ok;
}

TEST(a_config_as_people_write_it_is_read)
{
    room_settings settings;
    error_info error;
    check(read_text("\xef\xbb\xbf// ours\r\n{\"port\": \"7000\", /* why not */\r\n"
                    "\"level\": \"maps\\\\house.glb\", \"seed\": \"18446744073709551615\",\r\n"
                    "\"game\": {\"rules\": \" Simple \", \"prize_set\": \"short\", \"carry\": "
                    "\"false\",\r\n"
                    "\"prizes\": {\"one_red\": {\"label\": \"月饼 // 小\"},},},}\r\n",
                    &settings, &error),
          "%s", error.message);
    assert_int_equal(settings.port, 7000);
    assert_string_equal(settings.level, "etc/maps/house.glb");
    assert_true(settings.has_seed && settings.seed == UINT64_MAX);
    const game_rules *rules = &settings.world.evening.rules;
    assert_true(rules->ranks == RANKS_SIMPLE && !rules->carry);
    assert_int_equal(rules->prize_counts[TIER_ONE_RED], 16);
    assert_string_equal(rules->prize_labels[TIER_ONE_RED], "月饼 // 小");
}

TEST(each_mistake_gives_its_line_column_and_cause)
{
    const char *cases[][2] = {
        {"", "line 1, column 1: the file is empty"},
        {"[1]", "line 1, column 1: expected a JSON object"},
        {"{\"port\": 1\n \"name\": \"a\"}", "line 2, column 2: expected a comma"},
        {"{\"name\": \"月饼\"，}", "line 1, column 14: this is full-width"},
        {"{“name”: 1}", "line 1, column 2: text needs straight double quotes"},
        {"{\"level\": \"C:\\maps\"}", "line 1, column 14: this backslash"},
        {"{\"name\": \"\xd4\xc2\"}", "save the file as UTF-8"},
        {"{\"name\": \"a\\u0000b\"}", "not a character"},
        {"{\"port\": 1} x", "line 1, column 13: there is more text"},
        {"{\"game\": {", "ends too soon"},
        {"{\"port\": 1,\r\"port\": 2}", "line 2, column 1: port: this key is given twice"},
        {"{\"port\": 1e999}", "port: must be a whole number from 0 to 65535"},
        {"{\"character\": {\n  \"step_hieght\": 1}}",
         "line 2, column 3: character.step_hieght: unknown key; did you mean \"step_height\"?"},
        {"{\"Port\": 1}", "did you mean \"port\"?"},
        {"{\"game\": {\"on_timeout\": \"wait\"}}", "game.on_timeout: must be throw or skip"},
        {"{\"dice\": {\"size\": 5}}", "dice.size: must be from"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        room_settings settings;
        error_info error;
        check(!read_text(cases[i][0], &settings, &error), "accepted %s", cases[i][0]);
        check_contains(error.message, cases[i][1]);
    }
}

TEST(nesting_has_a_limit)
{
    char text[4096] = "{\"a\":";
    memset(text + 5, '[', 4000);
    room_settings settings;
    error_info error;
    assert_false(read_text(text, &settings, &error));
    check_contains(error.message, "more than 64 deep");
}

TEST(a_written_world_config_reads_back_the_same)
{
    room_settings first, second;
    error_info error;
    assert_true(
        read_text("{\"table\": false, \"max_players\": 7, \"dice\": {\"size\": 0.016},"
                  "\"character\": {\"preset\": \"arcade\", \"radius\": 0.33333334},"
                  "\"game\": {\"five_alike_tie\": \"face\", \"second_champion\": \"best\","
                  "\"sweep\": true, \"die_out\": \"lose_next_turn\", \"turn_seconds\": 0,"
                  "\"on_timeout\": \"skip\", \"no_champion\": \"end\","
                  "\"time_limit_seconds\": 90, \"prizes\": {\"straight\": {\"count\": 3}}}}",
                  &first, &error));
    const game_rules *rules = &first.world.evening.rules;
    assert_true(rules->five_alike_by_face && rules->best_champion_stays && rules->sweep &&
                rules->out_loses_next_turn && rules->timer_skips && rules->end_without_champion);
    cJSON *written = world_config_write(&first.world);
    char *text = cJSON_Print(written);
    assert_true(read_text(text, &second, &error));
    assert_memory_equal(&first.world.character, &second.world.character, sizeof(character_config));
    assert_memory_equal(&first.world.dice, &second.world.dice, sizeof(dice_config));
    assert_memory_equal(rules, &second.world.evening.rules, sizeof *rules);
    assert_true(!second.world.table && second.world.players_max == 7);
    cJSON_free(text);
    cJSON_Delete(written);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_as_people_write_it_is_read),
        cmocka_unit_test(each_mistake_gives_its_line_column_and_cause),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(a_written_world_config_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

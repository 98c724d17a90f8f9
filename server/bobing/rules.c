#include "server/bobing/rules.h"

#include "common/base/memory.h"

static const char *const prize_set_ids[] = {"full", "short", NULL};
static const uint16_t prize_sets[][TIER_COUNT] = {{1, 2, 4, 8, 16, 32}, {1, 1, 2, 4, 8, 16}};

static const char *const tier_chinese_keys[TIER_COUNT] = {"状元", "对堂", "三红",
                                                          "四进", "二举", "一秀"};

/* The rules that are one of two words; the second word sets the field. */
static const struct {
    const char *key;
    const char *words[3];
    size_t field;
} choices[] = {
    {"five_alike_tie", {"spare", "face"}, offsetof(game_rules, five_alike_by_face)},
    {"second_champion", {"latest", "best"}, offsetof(game_rules, best_champion_stays)},
    {"die_out", {"end_turn", "lose_next_turn"}, offsetof(game_rules, out_loses_next_turn)},
    {"on_timeout", {"throw", "skip"}, offsetof(game_rules, timer_skips)},
    {"no_champion", {"play_on", "end"}, offsetof(game_rules, end_without_champion)},
};

game_rules rules_default(void)
{
    game_rules rules = {.ranks = RANKS_XIAMEN, .carry = true, .turn_s = 30};
    memcpy(rules.prize_counts, prize_sets[0], sizeof rules.prize_counts);
    return rules;
}

static const cJSON *prize_object(json_file *file, const cJSON *prizes, prize_tier tier)
{
    const cJSON *english = json_object(file, prizes, tier_ids[tier]);
    const cJSON *chinese = json_object(file, prizes, tier_chinese_keys[tier]);
    if (english && chinese)
        json_fail(file, chinese, "this is the same prize as \"%s\"; keep one of them",
                  tier_ids[tier]);
    return english ? english : chinese;
}

static void read_prizes(json_file *file, const cJSON *object, game_rules *rules)
{
    uint32_t value;
    if (json_choice(file, object, "prize_set", prize_set_ids, &value))
        memcpy(rules->prize_counts, prize_sets[value], sizeof rules->prize_counts);
    const cJSON *prizes = json_object(file, object, "prizes");
    const char *keys[2 * TIER_COUNT + 1] = {0};
    memcpy(keys, tier_ids, sizeof tier_chinese_keys);
    memcpy(keys + TIER_COUNT, tier_chinese_keys, sizeof tier_chinese_keys);
    json_known_keys(file, prizes, keys);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        const cJSON *prize = prize_object(file, prizes, tier);
        json_known_keys(file, prize, (const char *const[]){"count", "label", NULL});
        if (json_uint(file, prize, "count", 0, PRIZES_PER_TIER_MAX, &value))
            rules->prize_counts[tier] = (uint16_t)value;
        json_label(file, prize, "label", rules->prize_labels[tier], PRIZE_LABEL_BYTES);
    }
}

void rules_read(json_file *file, const cJSON *object, game_rules *rules)
{
    json_known_keys(file, object,
                    (const char *const[]){"rules", "five_alike_tie", "second_champion", "carry",
                                          "sweep", "die_out", "turn_seconds", "on_timeout",
                                          "no_champion", "time_limit_seconds", "prize_set",
                                          "prizes", "final", "final_rounds", NULL});
    uint32_t word;
    if (json_choice(file, object, "rules", rank_table_ids, &word))
        rules->ranks = (uint8_t)word;
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (json_choice(file, object, choices[i].key, choices[i].words, &word))
            *(bool *)((char *)rules + choices[i].field) = word;
    json_bool(file, object, "carry", &rules->carry);
    json_bool(file, object, "sweep", &rules->sweep);
    json_uint(file, object, "turn_seconds", 0, TURN_S_MAX, &rules->turn_s);
    json_uint(file, object, "time_limit_seconds", 0, TIME_LIMIT_S_MAX, &rules->time_limit_s);
    if (json_choice(file, object, "final", final_rule_ids, &word))
        rules->final = (uint8_t)word;
    if (json_uint(file, object, "final_rounds", 1, FINAL_ROUNDS_MAX, &word))
        rules->final_rounds = (uint8_t)word;
    read_prizes(file, object, rules);
}

cJSON *rules_write(const game_rules *rules)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "rules", rank_table_ids[rules->ranks]);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        bool second = *(const bool *)((const char *)rules + choices[i].field);
        cJSON_AddStringToObject(object, choices[i].key, choices[i].words[second]);
    }
    cJSON_AddBoolToObject(object, "carry", rules->carry);
    cJSON_AddBoolToObject(object, "sweep", rules->sweep);
    cJSON_AddNumberToObject(object, "turn_seconds", rules->turn_s);
    cJSON_AddNumberToObject(object, "time_limit_seconds", rules->time_limit_s);
    if (rules->final != FINAL_FIRST_CHAMPION)
        cJSON_AddStringToObject(object, "final", final_rule_ids[rules->final]);
    if (rules->final_rounds)
        cJSON_AddNumberToObject(object, "final_rounds", rules->final_rounds);
    cJSON *prizes = cJSON_AddObjectToObject(object, "prizes");
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        cJSON *prize = cJSON_AddObjectToObject(prizes, tier_ids[tier]);
        cJSON_AddNumberToObject(prize, "count", rules->prize_counts[tier]);
        cJSON_AddStringToObject(prize, "label", rules->prize_labels[tier]);
    }
    return object;
}

#include "client/present/state/setup_form.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/messages/message_kinds.h"

#include <stdio.h>

#define AT(member) offsetof(evening_settings, member), sizeof(((evening_settings *)NULL)->member)
#define RULE(label, member)                                             \
    {                                                                   \
        SETUP_RULES, SETUP_TOGGLE, TEXT_##label, AT(rules.member), 0, 1 \
    }
#define PRIZE_NAME(tier)                                                         \
    {                                                                            \
        SETUP_PRIZES, SETUP_TEXT, TEXT_SETUP_PRIZE, AT(rules.prize_labels[tier]) \
    }
#define PRIZE_COUNT(tier, min, max)                                                          \
    {                                                                                        \
        SETUP_PRIZES, SETUP_NUMBER, TEXT_SETUP_COUNT, AT(rules.prize_counts[tier]), min, max \
    }
#define PRIZE(tier) PRIZE_NAME(tier), PRIZE_COUNT(tier, 0, PRIZES_PER_TIER_MAX)

const setup_field setup_fields[] = {
    {SETUP_ROOM, SETUP_TEXT, TEXT_SETUP_NAME, AT(name)},
    {SETUP_ROOM, SETUP_NUMBER, TEXT_SETUP_TABLES, AT(tables), 1, TABLES_MAX},
    {SETUP_ROOM, SETUP_CHOICE, TEXT_SETUP_SKY, AT(sky), 0, SKY_COUNT - 1, TEXT_SKY_NIGHT},
    {SETUP_ROOM, SETUP_TOGGLE, TEXT_SETUP_HOST_RUNS, AT(host_runs_games), 0, 1},
    {SETUP_ROOM, SETUP_TOGGLE, TEXT_SETUP_SHARE, AT(recording_shared), 0, 1},

    {SETUP_TIME, SETUP_MINUTES, TEXT_SETUP_TIME_LIMIT, AT(rules.time_limit_s), 0,
     TIME_LIMIT_S_MAX / 60},
    {SETUP_TIME, SETUP_NUMBER, TEXT_SETUP_TURN, AT(rules.turn_s), 0, TURN_S_MAX},
    {SETUP_TIME, SETUP_TOGGLE, TEXT_SETUP_TIMER_SKIPS, AT(rules.timer_skips), 0, 1},
    {SETUP_TIME, SETUP_TOGGLE, TEXT_SETUP_PACE, AT(pace), 0, 1},

    PRIZE(TIER_CHAMPION),
    PRIZE(TIER_STRAIGHT),
    PRIZE(TIER_THREE_REDS),
    PRIZE(TIER_FOUR_ALIKE),
    PRIZE(TIER_TWO_REDS),
    PRIZE(TIER_ONE_RED),

    {SETUP_RULES, SETUP_CHOICE, TEXT_SETUP_RANKS, AT(rules.ranks), 0, 1, TEXT_RANKS_XIAMEN},
    {SETUP_RULES, SETUP_CHOICE, TEXT_SETUP_FINAL, AT(rules.final), 0, 1, TEXT_FINAL_FIRST_CHAMPION},
    {SETUP_RULES, SETUP_NUMBER, TEXT_SETUP_FINAL_ROUNDS, AT(rules.final_rounds), 1,
     FINAL_ROUNDS_MAX},
    RULE(RULE_CARRY, carry),
    RULE(RULE_SWEEP, sweep),
    RULE(RULE_BEST, best_champion_stays),
    RULE(RULE_TIE_FACE, five_alike_by_face),
    RULE(RULE_OUT_NEXT, out_loses_next_turn),
    RULE(RULE_END_ANYWAY, end_without_champion),
};

const uint32_t setup_field_count = COUNT_OF(setup_fields);
_Static_assert(COUNT_OF(setup_fields) <= SETUP_FIELDS_MAX, "each field needs a draft");

/* Numbers are little-endian, so one of any width is the start of a uint32_t. */
static uint32_t number_in(const evening_settings *settings, const setup_field *field)
{
    uint32_t value = 0;
    memcpy(&value, (const char *)settings + field->offset, field->size);
    bool by_default = field->offset == offsetof(evening_settings, rules.final_rounds);
    return by_default ? game_final_rounds(&settings->rules) : value;
}

sentence setup_form_text(const drafts *d, const evening_settings *now, uint32_t index)
{
    const setup_field *field = &setup_fields[index];
    sentence shown;
    if (d->edited[DRAFT_SETUP + index])
        text_copy(shown.text, sizeof shown.text, d->text[DRAFT_SETUP + index]);
    else if (field->kind == SETUP_TEXT)
        text_copy(shown.text, sizeof shown.text, (const char *)now + field->offset);
    else
        snprintf(shown.text, sizeof shown.text, "%g",
                 number_in(now, field) / (field->kind == SETUP_MINUTES ? 60.0 : 1));
    return shown;
}

/* A Chinese keyboard's full-width digits, point and spaces count too. */
static bool parse_number(const char *typed, const setup_field *field, uint32_t *value)
{
    enum { FULL_WIDTH_FIRST = 0xff01, FULL_WIDTH_LAST = 0xff5e, WIDE_SPACE = 0x3000 };
    char plain[CHAT_BYTES] = "";
    for (size_t at = 0, count = 0, size = strlen(typed); at < size; count++) {
        uint32_t c = utf8_next(typed, size, &at);
        if (c >= FULL_WIDTH_FIRST && c <= FULL_WIDTH_LAST)
            c = c - FULL_WIDTH_FIRST + '!';
        plain[count] = (char)(c == WIDE_SPACE ? ' ' : c < 0x80 ? c : '?');
    }
    text_trim(plain);
    double number = 0;
    if ((plain[0] && !text_to_number(plain, &number)) || number < field->min || number > field->max)
        return false;
    *value = (uint32_t)round(number * (field->kind == SETUP_MINUTES ? 60 : 1));
    return field->kind == SETUP_MINUTES || *value == number;
}

static bool read_field(const drafts *d, uint32_t index, evening_settings *settings)
{
    const setup_field *field = &setup_fields[index];
    char *place = (char *)settings + field->offset, text[CHAT_BYTES];
    if (!d->edited[DRAFT_SETUP + index])
        return true;
    text_copy(text, sizeof text, d->text[DRAFT_SETUP + index]);
    text_trim(text);
    if (field->kind == SETUP_TEXT) {
        if (strlen(text) >= field->size)
            return false;
        memset(place, 0, field->size);
        text_copy(place, field->size, text);
        return true;
    }
    uint32_t value;
    if (!parse_number(text, field, &value))
        return false;
    if (value != number_in(settings, field))
        memcpy(place, &value, field->size);
    return true;
}

/* A Chinese character takes three bytes. */
static sentence too_long(language spoken, size_t capacity)
{
    unsigned bytes = (unsigned)capacity - 1;
    return phrase_fill(spoken, TEXT_SETUP_TOO_LONG, bytes, bytes / 3);
}

sentence setup_form_problem(const drafts *d, uint32_t index, language spoken)
{
    const setup_field *field = &setup_fields[index];
    if (read_field(d, index, &(evening_settings){0}))
        return (sentence){""};
    return field->kind == SETUP_TEXT
               ? too_long(spoken, field->size)
               : phrase_fill(spoken, TEXT_SETUP_NOT_A_NUMBER, field->min, field->max);
}

sentence setup_form_password_problem(const drafts *d, language spoken)
{
    return strlen(d->text[DRAFT_PASSWORD]) < SECRET_BYTES ? (sentence){""}
                                                          : too_long(spoken, SECRET_BYTES);
}

setup_state setup_form_read(const drafts *d, const evening_settings *now, evening_settings *wanted)
{
    memcpy(wanted, now, sizeof *wanted);
    bool sound = strlen(d->text[DRAFT_PASSWORD]) < SECRET_BYTES;
    bool changed = d->text[DRAFT_PASSWORD][0];
    for (uint32_t i = 0; i < setup_field_count; i++) {
        size_t offset = setup_fields[i].offset;
        sound = read_field(d, i, wanted) && sound;
        changed = changed || memcmp((const char *)wanted + offset, (const char *)now + offset,
                                    setup_fields[i].size) != 0;
    }
    return !sound ? SETUP_WRONG : changed ? SETUP_CHANGED : SETUP_UNCHANGED;
}

#include "client/present/wording.h"

#include "common/base/text.h"

#include <assert.h>
#include <stdio.h>

_Static_assert(TEXT_REFUSAL_MUTED - TEXT_REFUSAL_NO_BOWL == REFUSAL_COUNT - 1 - REFUSAL_NO_BOWL,
               "each refusal has a phrase");

const char *say(const screen *s, int id)
{
    assert(id >= 0 && id < TEXT_COUNT);
    return phrase_text(s->spoken, (phrase)id);
}

const char *fill(const screen *s, int id, ...)
{
    va_list blanks;
    va_start(blanks, id);
    sentence filled = phrase_fill_list(s->spoken, (phrase)id, blanks);
    va_end(blanks);
    return arena_text(s->memory, filled.text);
}

/* Lists of names can outgrow a sentence. */
static const char *join(const screen *s, const char *a, const char *between, const char *b)
{
    size_t size = strlen(a) + strlen(between) + strlen(b) + 1;
    char *joined = arena_zeroed(s->memory, size, 1);
    snprintf(joined, size, "%s%s%s", a, a[0] && b[0] ? between : "", b);
    return joined;
}

const char *beside(const screen *s, const char *a, const char *b)
{
    return join(s, a, " · ", b);
}

const char *listed(const screen *s, const char *list, const char *item)
{
    return join(s, list, SAY(COMMA), item);
}

const char *room_name(const screen *s)
{
    if (s->picture && s->picture->evening->name[0])
        return s->picture->evening->name;
    return s->status && s->status->room_name[0] ? s->status->room_name : SAY(TITLE);
}

const char *table_name(const screen *s, uint32_t table)
{
    return FILL(TABLE, table + 1);
}

const char *game_name(const screen *s, uint8_t table, uint32_t number, bool final)
{
    if (final)
        return SAY(FINAL);
    bool several = table > 0 || s->picture->layout->count > 1;
    return beside(s, several ? table_name(s, table) : "", FILL(GAME_NUMBER, number));
}

const char *table_progress(const screen *s, uint32_t table)
{
    const table_summary *summary = &s->picture->summaries[table];
    if (summary->phase == GAME_IDLE)
        return summary->seated > 0 ? SAY(TABLE_READY) : SAY(TABLE_EMPTY);
    const char *state = summary->phase == GAME_OVER     ? SAY(TABLE_FINISHED)
                        : summary->phase == GAME_PAUSED ? SAY(PAUSED)
                                                        : FILL(LAP_ORDINARY, summary->round);
    if (summary->final)
        return beside(s, SAY(FINAL), state);
    if (summary->phase == GAME_OVER)
        return state;
    return beside(s, state, FILL(TABLE_PRIZES_LEFT, summary->prizes_left));
}

const char *member_state(const screen *s, const member_info *member)
{
    const char *role = member->admin ? SAY(MEMBER_HOST) : member->guest ? SAY(MEMBER_GUEST) : "";
    return beside(s, beside(s, role, say(s, TEXT_MEMBER_PLAYING + member->standing)),
                  member->muted ? SAY(MEMBER_MUTED) : "");
}

const char *code_text(const screen *s, const game_code *code)
{
    char *text = arena_zeroed(s->memory, GAME_CODE_TEXT_BYTES, 1);
    game_code_format(code, text);
    return text;
}

/* The Chinese names belong to the game itself, and come with it. */
const char *rank_name(const screen *s, bobing_rank rank, rank_table ranks)
{
    static const char *const english[RANK_COUNT] = {
        [RANK_GOLD_FLOWER] = "Golden Flower",  [RANK_SIX_REDS] = "Six Reds",
        [RANK_SIX_ONES] = "Six Ones",          [RANK_SIX_BLACKS] = "Six Blacks",
        [RANK_FIVE_REDS] = "Five Reds",        [RANK_FIVE_ALIKE] = "Five Alike",
        [RANK_FOUR_REDS] = "Four Reds",        [RANK_STRAIGHT] = "Straight",
        [RANK_THREE_REDS] = "Three Reds",      [RANK_FOUR_ALIKE] = "Four Alike",
        [RANK_TWO_REDS] = "Two Reds",          [RANK_ONE_RED] = "One Red",
        [RANK_NONE] = "Better luck next time",
    };
    assert(rank < RANK_COUNT);
    return s->spoken == LANGUAGE_CHINESE ? rank_chinese_name(rank, ranks) : english[rank];
}

const char *tier_name(const screen *s, prize_tier tier)
{
    return tier == TIER_CHAMPION ? SAY(CHAMPION) : rank_name(s, tier_rank(tier), RANKS_XIAMEN);
}

const char *prize_name(const screen *s, const game_rules *rules, prize_tier tier)
{
    return beside(s, tier_name(s, tier), rules->prize_labels[tier]);
}

const char *award_name(const screen *s, const prize_award *award)
{
    const game_rules *rules = &award->game->rules;
    bool grand = award->game->final && award->tier == TIER_CHAMPION;
    return grand ? SAY(GRAND_CHAMPION) : prize_name(s, rules, award->tier);
}

const char *prizes_words(const screen *s, const game_rules *rules,
                         const uint16_t prizes[TIER_COUNT])
{
    const char *words = "";
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        if (prizes[tier] == 0)
            continue;
        bool labelled = rules && rules->prize_labels[tier][0];
        const char *name = labelled ? rules->prize_labels[tier] : tier_name(s, tier);
        words = listed(s, words, FILL(PRIZE, prizes[tier], name));
    }
    return words;
}

const char *throw_name(const screen *s, const throw_result *result, rank_table ranks)
{
    return result->outcome == THROW_SCORED ? rank_name(s, result->rank, ranks)
                                           : say(s, TEXT_OUTCOME_OUT + result->outcome - THROW_OUT);
}

const char *dice_words(const screen *s, const uint8_t faces[DICE_COUNT])
{
    const char *words = "";
    for (int i = 0; i < DICE_COUNT && faces[i] != 0; i++)
        words = listed(s, words, FILL(NUMBER, faces[i]));
    return words;
}

void lay_out_dice(const uint8_t faces[DICE_COUNT], uint8_t out[DICE_COUNT])
{
    static const uint8_t order[] = {4, 1, 2, 3, 5, 6}, straight[] = {1, 2, 3, 4, 5, 6};
    int count = 0;
    memset(out, 0, DICE_COUNT);
    for (int k = 0; k < 6; k++)
        for (int i = 0; i < DICE_COUNT; i++)
            if (faces[i] == order[k])
                out[count++] = faces[i];
    if (memcmp(out, order, sizeof order) == 0)
        memcpy(out, straight, sizeof straight);
}

const char *file_name(const screen *s, phrase what, const char *extension)
{
    sentence name;
    snprintf(name.text, sizeof name.text, "%s-%s", room_name(s), say(s, what));
    for (char *c = name.text; *c; c++)
        if (strchr("/\\:*?\"<>|%. ", *c) || (c == name.text && *c == '-'))
            *c = '_';
    return join(s, name.text, "", extension);
}

phrase refusal_phrase(refusal reason)
{
    bool known = reason > REFUSAL_NONE && reason < REFUSAL_COUNT;
    return known ? (phrase)(TEXT_REFUSAL_NO_BOWL + reason - REFUSAL_NO_BOWL)
                 : TEXT_REFUSAL_TOO_SOON;
}

sentence answer_words(language spoken, const request_answer *answer)
{
    static const phrase phrases[ANSWER_CODE_COUNT] = {
        [ANSWER_NOT_ADMIN] = TEXT_ANSWER_NOT_ADMIN,
        [ANSWER_TOO_SOON] = TEXT_REFUSAL_TOO_SOON,
        [ANSWER_NOBODY] = TEXT_ANSWER_NOBODY,
        [ANSWER_AMBIGUOUS] = TEXT_ANSWER_AMBIGUOUS,
        [ANSWER_LIST_FULL] = TEXT_ANSWER_LIST_FULL,
        [ANSWER_NOT_SAVED] = TEXT_ANSWER_NOT_SAVED,
        [ANSWER_ROOM_FULL] = TEXT_FAILURE_FULL,
        [ANSWER_ROOM_LOCKED] = TEXT_FAILURE_LOCKED,
        [ANSWER_TOO_MANY_GUESTS] = TEXT_ANSWER_TOO_MANY_GUESTS,
        [ANSWER_WRONG_CODE] = TEXT_ANSWER_WRONG_CODE,
        [ANSWER_TOO_MANY_GUESSES] = TEXT_ANSWER_TOO_MANY_GUESSES,
        [ANSWER_NOT_SHARED] = TEXT_ANSWER_NOT_SHARED,
        [ANSWER_NO_RECORDING] = TEXT_ANSWER_NO_RECORDING,
        [ANSWER_TOO_LARGE] = TEXT_ANSWER_TOO_LARGE,
    };
    if (answer->code == ANSWER_REFUSED)
        return phrase_fill(spoken, refusal_phrase(answer->refusal));
    if (answer->code < ANSWER_CODE_COUNT && phrases[answer->code])
        return phrase_fill(spoken, phrases[answer->code]);
    return phrase_fill(spoken, answer->ok ? TEXT_REQUEST_DONE : TEXT_REQUEST_FAILED,
                       translated(spoken, answer->text).text);
}

sentence check_words(language spoken, const throw_check *check)
{
    _Static_assert(TEXT_FAULT_DICE - TEXT_FAULT_WITNESSES == FAULT_COUNT - 1 - FAULT_WITNESSES,
                   "each fault has a phrase");
    if (check->verdict != CHECK_FAILED)
        return phrase_fill(spoken, (int)(TEXT_CHECK_WITNESSED + check->verdict), check->thrower);
    assert(check->fault != FAULT_NONE);
    return phrase_fill(spoken, TEXT_CHECK_FAILED, check->thrower,
                       phrase_text(spoken, TEXT_FAULT_WITNESSES + check->fault - FAULT_WITNESSES));
}

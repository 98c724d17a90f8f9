#include "server/import/files/accents.h"

#include "common/base/text.h"

#include <ctype.h>

enum { SOME_ACCENTED_LETTER = 0x110000 }; /* past the last character */
enum { KANA_VOICED = 0x3099, KANA_HALF_VOICED = 0x309a };
/* The Unicode Standard, section 3.12. */
enum { SYLLABLE_FIRST = 0xac00, LEAD_FIRST = 0x1100, VOWEL_FIRST = 0x1161, TAIL_NONE = 0x11a7 };
enum { LEADS = 19, VOWELS = 21, TAILS = 28 };

static bool within(uint32_t c, uint32_t first, uint32_t count)
{
    return c >= first && c < first + count;
}

/* 0 if `mark` does not belong to `base`. */
static uint32_t combine(uint32_t base, uint32_t mark)
{
    if (within(mark, 0x300, 0x70))
        return SOME_ACCENTED_LETTER;
    if (mark == KANA_VOICED && (base == u'う' || base == u'ウ'))
        return base == u'う' ? u'ゔ' : u'ヴ';
    if (mark == KANA_VOICED || mark == KANA_HALF_VOICED)
        return base + 1 + (mark - KANA_VOICED);
    if (within(base, LEAD_FIRST, LEADS) && within(mark, VOWEL_FIRST, VOWELS))
        return SYLLABLE_FIRST + ((base - LEAD_FIRST) * VOWELS + mark - VOWEL_FIRST) * TAILS;
    if (within(base, SYLLABLE_FIRST, LEADS * VOWELS * TAILS) && within(mark, TAIL_NONE, TAILS))
        return base + mark - TAIL_NONE;
    return 0;
}

static uint32_t next_character(const char **text)
{
    size_t size = 0;
    uint32_t c = utf8_next(*text, strnlen(*text, 4), &size);
    *text += size;
    return c;
}

static uint32_t next_letter(const char **text)
{
    uint32_t letter = next_character(text);
    for (const char *rest = *text; letter != UTF8_INVALID && (uint8_t)*rest >= 0x80; *text = rest) {
        uint32_t both = combine(letter, next_character(&rest));
        if (!both)
            break;
        letter = both;
    }
    return letter < 0x80 ? (uint32_t)tolower((int)letter) : letter;
}

/* Latin, Greek and Cyrillic hold the accented letters. */
static bool may_spell(uint32_t apart, uint32_t whole)
{
    return apart == SOME_ACCENTED_LETTER && whole >= 0xc0 && whole < 0x2000;
}

/* A search compares many names with a long start in common, and decoding it would be slow. */
static void skip_same_characters(const char **a, const char **b)
{
    size_t same = 0;
    while ((*a)[same] && (*a)[same] == (*b)[same])
        same++;
    while (same > 0 && ((*a)[same] & 0xc0) == 0x80)
        same--;
    *a += same;
    *b += same;
}

bool accents_spell_alike(const char *a, const char *b)
{
    for (skip_same_characters(&a, &b); *a && *b; skip_same_characters(&a, &b)) {
        uint32_t left = next_letter(&a), right = next_letter(&b);
        if (left == UTF8_INVALID ||
            !(left == right || may_spell(left, right) || may_spell(right, left)))
            return false;
    }
    return *a == *b;
}

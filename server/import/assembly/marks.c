#include "server/import/assembly/marks.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/level/level.h"

#include <ctype.h>

enum { WORD_BYTES_MAX = 32 };

/* No word here ends the name of an everyday object: "bowl" and "table" alone would. */
static const struct {
    const char *word;
    uint32_t mark;
} mark_words[] = {
    {"spawn", MARK_SPAWN},
    {"spawnpoint", MARK_SPAWN},
    {"playerspawn", MARK_SPAWN},
    {"playerstart", MARK_SPAWN},
    {"playerdeathmatch", MARK_SPAWN},
    {"playercoop", MARK_SPAWN},
    {"spawnlocation", MARK_SPAWN},
    {"dicebowl", MARK_BOWL},
    {"dicetable", MARK_TABLE},
    {"nocol", MARK_NO_COLLISION},
    {"nocollide", MARK_NO_COLLISION},
    {"nocollision", MARK_NO_COLLISION},
    {"colonly", MARK_COLLISION_ONLY},
    {"collisiononly", MARK_COLLISION_ONLY},
    {"convcolonly", MARK_COLLISION_ONLY},
    {"nocam", MARK_NO_CAMERA},
    {"nocamera", MARK_NO_CAMERA},
    {"noimp", MARK_NO_IMPORT},
    {"noimport", MARK_NO_IMPORT},
    {"navmesh", MARK_HIDDEN},
    {"occonly", MARK_HIDDEN},
    {"skybox", MARK_SKY},
    {"skydome", MARK_SKY},
    {"skysphere", MARK_SKY},
};

static bool is_separator(char c)
{
    return c != '\0' && strchr("_-. ():|$", c);
}

/* The letters of text[0..size) in lower case, without separators; empty if there are too many. */
static void fold(char word[WORD_BYTES_MAX], const char *text, size_t size)
{
    size_t length = 0;
    for (size_t i = 0; i < size && size < WORD_BYTES_MAX; i++)
        if (!is_separator(text[i]))
            word[length++] = (char)tolower((unsigned char)text[i]);
    word[length] = '\0';
}

static uint32_t mark_of_word(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(mark_words); i++)
        if (strcmp(word, mark_words[i].word) == 0)
            return mark_words[i].mark;
    return 0;
}

/* Where the word before `end` starts. */
static size_t word_start(const char *name, size_t end)
{
    while (end > 0 && is_separator(name[end - 1]))
        end--;
    while (end > 0 && !is_separator(name[end - 1]))
        end--;
    return end;
}

uint32_t marks_from_name(const char *name)
{
    uint32_t marks = 0;
    for (size_t end = strlen(name); end > 0;) {
        /* Editors number their copies: "Start_spawn.001", "Start_spawn (2)". */
        while (end > 0 && (is_separator(name[end - 1]) || isdigit((unsigned char)name[end - 1])))
            end--;
        size_t last = word_start(name, end), pair = word_start(name, last);
        char one_word[WORD_BYTES_MAX], two_words[WORD_BYTES_MAX];
        fold(one_word, name + last, end - last);
        fold(two_words, name + pair, end - pair);

        uint32_t of_pair = mark_of_word(two_words), of_last = mark_of_word(one_word);
        if (!of_pair && !of_last)
            return strcmp(one_word, "bowl") == 0 ? marks | MARK_PLAIN_BOWL : marks;
        marks |= of_pair ? of_pair : of_last;
        end = of_pair ? pair : last;
    }
    return marks;
}

/* In extras nothing is said by accident, so the everyday words count too. */
static uint32_t mark_of_extra(const char *text, size_t size)
{
    char word[WORD_BYTES_MAX];
    fold(word, text, size);
    if (strcmp(word, "bowl") == 0)
        return MARK_BOWL;
    return strcmp(word, "table") == 0 ? MARK_TABLE : mark_of_word(word);
}

static uint32_t marks_from_list(const char *list, warning_list *warnings)
{
    uint32_t marks = 0;
    while (list && *(list += strspn(list, ", "))) {
        size_t size = strcspn(list, ", ");
        uint32_t mark = mark_of_extra(list, size);
        if (!mark)
            warning_add(warnings,
                        "\"%.*s\" is not a mark; the marks are spawn, bowl, table, nocol, colonly, "
                        "nocam, noimport and skybox",
                        (int)MIN(size, WORD_BYTES_MAX), list);
        marks |= mark;
        list += size;
    }
    return marks;
}

uint32_t marks_from_extras(const cJSON *extras, warning_list *warnings)
{
    if (!cJSON_IsObject(extras))
        return 0;
    uint32_t marks = 0;
    const cJSON *member, *item;
    cJSON_ArrayForEach (member, extras) {
        if (text_equal_nocase(member->string, "moonroom")) {
            marks |= marks_from_list(cJSON_GetStringValue(member), warnings);
            cJSON_ArrayForEach (item, member)
                marks |= marks_from_list(cJSON_GetStringValue(item), warnings);
        } else if (cJSON_IsTrue(member) || cJSON_GetNumberValue(member) == 1) {
            /* "table": 1 is more likely some other program's numbering. */
            uint32_t mark = mark_of_extra(member->string, strlen(member->string));
            marks |= text_equal_nocase(member->string, "table") ? 0 : mark;
        }
    }
    return marks;
}

uint32_t marks_part_flags(uint32_t marks)
{
    if (marks & MARK_NO_IMPORT)
        return 0;
    uint32_t colliding = marks & MARK_NO_CAMERA ? PART_SOLID : PART_SOLID | PART_BLOCKS_CAMERA;
    if (marks & MARK_HULL)
        return colliding;
    if (marks & MARK_COLLISION_ONLY)
        return marks & MARK_NO_COLLISION ? 0 : colliding;
    if (marks & MARK_HIDDEN)
        return 0;
    if (marks & MARK_SKY)
        return PART_DRAWN | PART_BACKDROP;
    if (marks & MARK_NO_COLLISION)
        return PART_DRAWN;
    return PART_DRAWN | (marks & MARK_HAS_HULL ? PART_HAS_COLLIDER : colliding);
}

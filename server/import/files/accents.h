/* macOS names files with letters and their accents apart (Unicode's NFD), while the models that
 * refer to them usually have each pair as one character. */
#pragma once

#include <stdbool.h>

/* Whether the names differ only in that, or in the case of ASCII letters. Kana and Hangul are
 * matched exactly. With no tables, a letter and its accents match any one accented letter. */
bool accents_spell_alike(const char *a, const char *b);

/* Private to translation.c and catalogue.c. */
#pragma once

typedef struct {
    const char *english; /* with a * for each blank */
    const char *chinese; /* with {1} for the first blank's text, itself translated, and so on */
} catalogue_entry;

/* The first entry that fits is used. The last is zeros. */
extern const catalogue_entry chinese_catalogue[];

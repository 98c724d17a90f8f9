/* Text for the page that needs no room. Results are JSON, which the caller frees. */
#pragma once

#include "client/present/phrases.h"
#include "common/base/exported.h"

#include <cjson/cJSON.h>

/* Every phrase, by its name in the table. */
EXPORTED char *text_phrases(language spoken);
/* An error that was written in English, as a string. */
EXPORTED char *text_translate(language spoken, const char *english);
/* A QR code, as a string of 0 and 1 for each row; null when the text is too long. */
EXPORTED char *text_qr(const char *text);

const char *text_phrase_name(phrase id);
char *text_of_json(cJSON *value); /* deletes `value` */

#include "server/cli/language.h"

#include "common/platform/log.h"
#include "common/translation/translation.h"

#include <stdarg.h>
#include <stdio.h>

const char *const language_ids[] = {"en", "zh", NULL};

/* It belongs to the process, as standard output does. */
static cli_language chosen;

void language_choose(cli_language language)
{
    chosen = language;
    log_set_translator(language == CLI_CHINESE ? translate_to_chinese : NULL);
}

cli_language language_chosen(void)
{
    return chosen;
}

void language_print(const char *format, ...)
{
    char english[2048], chinese[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(english, sizeof english, format, values);
    va_end(values);
    if (chosen == CLI_CHINESE)
        translate_to_chinese(chinese, sizeof chinese, english);
    puts(chosen == CLI_CHINESE ? chinese : english);
}

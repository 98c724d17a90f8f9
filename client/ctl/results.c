/* The commands that download something of the evening. */
#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/results/results_export.h"

typedef enum { FORM_JSON, FORM_CSV, FORM_PRIZES } results_form;

static bool fetch(const char *address, const char *config_path, const request_message *request,
                  byte_buffer *out, error_info *error)
{
    session *console = console_open_as(address, config_path, NEEDS_NO_TOKEN, error);
    bool fetched = console && console_fetch(console, request, out, error);
    session_destroy(console);
    return fetched;
}

static bool print_results(const byte_buffer *encoded, results_form form,
                          const prize_csv_options *prizes, error_info *error)
{
    results *list = results_decode(encoded->data, encoded->size);
    if (!list)
        return error_set(error, "the room's results cannot be read: update moonroom-ctl");
    byte_buffer text = {0};
    if (form == FORM_JSON)
        results_write_json(list, NULL, &text);
    else if (form == FORM_CSV)
        results_write_csv(list, &text);
    else
        prize_list_write_csv(list, prizes, &text);
    bool written = fwrite(text.data, 1, text.size, stdout) == text.size && fflush(stdout) == 0;
    bytes_free(&text);
    results_destroy(list);
    return written || error_set(error, "the results could not be written to standard output");
}

int results_command(int argc, char **argv)
{
    static const char *const forms[] = {"json", "csv", "prizes", NULL};
    static const char *const orders[] = {"person", "prize", NULL};
    static const char *const languages[] = {"en", "zh", NULL};
    const char *config_path = NULL;
    uint32_t order = PRIZES_BY_PERSON, chinese = 0;
    const option options[] = {
        {"--by", "person|prize", "the order of the prize list", .choice = &order,
         .choices = orders},
        {"--lang", "en|zh", "the language of the prize list", .choice = &chinese,
         .choices = languages},
        SECRETS_OPTION(config_path),
        {0},
    };
    const command_line line = {
        "moonroom-ctl results",
        "ADDRESS json|csv|prizes",
        "Prints every throw and the standings of every game so far, as moonroom-server replay\n"
        "--results does from the recording. prizes is a CSV of who has won what.",
        "moonroom-ctl results localhost json\n"
        "moonroom-ctl results 192.168.1.20 prizes --lang zh > prizes.csv",
        options,
        .arguments_min = 2,
        .arguments_max = 2};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    int form = text_choice(parsed.arguments[1], forms);
    if (form < 0)
        return options_usage_error(line.program, "expected json, csv or prizes, not \"%s\"",
                                   parsed.arguments[1]);

    error_info error;
    byte_buffer encoded = {0};
    request_message request = {
        .kind = REQUEST_RESULTS, .table = TABLE_ALL, .with_throws = form != FORM_PRIZES};
    prize_csv_options prizes = {(prize_order)order, chinese != 0};
    bool printed = fetch(parsed.arguments[0], config_path, &request, &encoded, &error) &&
                   print_results(&encoded, (results_form)form, &prizes, &error);
    bytes_free(&encoded);
    return printed ? EXIT_DONE : error_report(&error);
}

int recording_command(int argc, char **argv)
{
    const char *config_path = NULL;
    const option options[] = {SECRETS_OPTION(config_path), {0}};
    const command_line line = {
        "moonroom-ctl recording",
        "ADDRESS OUT.mrec",
        "Saves the room's recording so far. It needs MOONROOM_ADMIN_TOKEN, unless the host shares\n"
        "the recording.",
        "moonroom-ctl recording 192.168.1.20 evening.mrec",
        options,
        .arguments_min = 2,
        .arguments_max = 2};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    const char *path = parsed.arguments[1];
    if (file_exists(path)) {
        error_format(&error, "%s exists already: choose another name", path);
        return error_report(&error);
    }
    byte_buffer file = {0};
    request_message request = {.kind = REQUEST_RECORDING, .table = TABLE_ALL};
    bool saved = fetch(parsed.arguments[0], config_path, &request, &file, &error) &&
                 file_write(path, file.data, file.size, FILE_SHARED, &error);
    if (saved)
        printf("saved %s (%.1f MB)\n", path, (double)file.size / 1e6);
    bytes_free(&file);
    return saved ? EXIT_DONE : error_report(&error);
}

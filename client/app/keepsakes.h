/* Does the controller's requests that end in a file, and says what became of each. */
#pragma once

#include "client/app/display.h"
#include "client/app/files/saved_files.h"

/* False if the request is of another kind. It uses the canvas up. */
bool keepsakes_take_request(saved_files *files, display *d, controller *c, language spoken,
                            const shell_request *request);
/* Call it every frame. True, with words for the player, when a file has been dealt with. A page to
 * print is opened in the browser, unless nobody can see the window. */
bool keepsakes_poll(saved_files *files, const display *d, language spoken, sentence *news);
/* In the file manager. */
bool keepsakes_show_folder(error_info *error);

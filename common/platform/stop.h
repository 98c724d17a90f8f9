/* A request that this program end cleanly: Ctrl+C, SIGTERM, its terminal or console closing, or the
 * program that started it as a `stoppable` process asking or ending. */
#pragma once

#include <stdbool.h>

typedef enum { STOP_REPEAT_IGNORED, STOP_REPEAT_KILLS } stop_repeat;

/* From now on a request is only noted. A program under nohup keeps ignoring its terminal. Windows
 * gives a program five seconds to end once its console has closed. */
void stop_catch(stop_repeat repeat);
bool stop_requested(void);

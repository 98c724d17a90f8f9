#include "client/app/session_pump.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/thread.h"

#include <stdlib.h>

#define TRANSFER_STEP_NS (2 * MILLISECOND_NS)
#define PLAY_STEP_NS (30 * MILLISECOND_NS) /* longer than a frame that is on time */

struct session_pump {
    session *session;
    os_thread *thread;
    thread_lock *lock; /* whoever holds it has the session */
    uint64_t last_ns;
    bool updated, stopping;
};

static uint64_t next_update_ns(const session_pump *pump)
{
    const session_status *status = session_get_status(pump->session);
    bool transferring = status->bytes_done < status->bytes_total;
    return pump->last_ns + (transferring ? TRANSFER_STEP_NS : PLAY_STEP_NS);
}

static void run(void *context)
{
    session_pump *pump = context;
    lock_acquire(pump->lock);
    while (!pump->stopping) {
        if (clock_now_ns() >= next_update_ns(pump)) {
            session_update(pump->session, clock_now_ns());
            pump->last_ns = clock_now_ns();
            pump->updated = true;
        }
        lock_wait_until(pump->lock, next_update_ns(pump));
    }
    lock_release(pump->lock);
}

static void destroy(session_pump *pump)
{
    lock_release(pump->lock);
    if (pump->thread)
        thread_join(pump->thread);
    lock_destroy(pump->lock);
    free(pump);
}

session_pump *session_pump_start(session *s)
{
    error_info error;
    session_pump *pump = memory_zeroed(1, sizeof *pump);
    *pump = (session_pump){.session = s, .lock = lock_create()};
    lock_acquire(pump->lock);
    pump->thread = thread_start(run, pump, &error);
    if (pump->thread)
        return pump;
    log_warning("%s", error.message);
    destroy(pump);
    return NULL;
}

void session_pump_lend(session_pump *pump)
{
    if (!pump)
        return;
    pump->updated = false;
    lock_release(pump->lock);
}

bool session_pump_take_back(session_pump *pump)
{
    if (!pump)
        return false;
    lock_acquire(pump->lock);
    pump->last_ns = clock_now_ns();
    return pump->updated;
}

void session_pump_stop(session_pump *pump)
{
    if (!pump)
        return;
    pump->stopping = true;
    lock_notify(pump->lock);
    destroy(pump);
}

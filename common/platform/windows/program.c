#include "common/base/memory.h"
#include "common/platform/os.h"
#include "common/platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Missing from MinGW's headers. */
#define IGNORE_TIMER_RESOLUTION 0x4

/* libuv kills other children the moment that their parent ends. */
const unsigned os_stoppable_process_flags = UV_PROCESS_DETACHED;

/* The console is shared with the shell, which wants its own code pages back. */
static UINT shell_input_page, shell_output_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleCP(shell_input_page);
    SetConsoleOutputCP(shell_output_page);
}

static bool is_open(FILE *stream)
{
    return fileno(stream) >= 0 && _get_osfhandle(fileno(stream)) > 0;
}

/* A program with a window has no streams, but its --help belongs in the shell that started it. */
static void join_parent_console(void)
{
    bool has_output = is_open(stdout), has_errors = is_open(stderr);
    if ((has_output && has_errors) || !AttachConsole(ATTACH_PARENT_PROCESS))
        return;
    if (!has_output)
        freopen("CONOUT$", "w", stdout);
    if (!has_errors)
        freopen("CONOUT$", "w", stderr);
}

static void prepare_console(void)
{
    join_parent_console();
    shell_input_page = GetConsoleCP();
    shell_output_page = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);

    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    if (GetConsoleMode(errors, &mode))
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Timers tick every 15.6 ms unless a program asks, and Windows 11 forgets the request of a program
 * that shows no window unless it asks again in this way. */
static void sharpen_timers(void)
{
    timeBeginPeriod(1);
    PROCESS_POWER_THROTTLING_STATE never = {
        .Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        .ControlMask = PROCESS_POWER_THROTTLING_EXECUTION_SPEED | IGNORE_TIMER_RESOLUTION};
    /* Looked up by name, since Wine 8 lacks it. */
    BOOL(WINAPI * set)
    (HANDLE, PROCESS_INFORMATION_CLASS, void *, DWORD) =
        (void *)GetProcAddress(GetModuleHandleA("kernel32"), "SetProcessInformation");
    if (set)
        set(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

/* Arguments, variables and the C library's paths are UTF-8 already, by moonroom.manifest. */
void program_start(void)
{
    prepare_console();
    FILE *streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (is_open(streams[i]) && !system_is_terminal(streams[i]))
            _setmode(fileno(streams[i]), _O_BINARY);
    sharpen_timers();
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

void program_survive_closed_pipes(void)
{
}

/* The C library's words where it has some, so that messages read the same on every system. */
const char *system_error_text(int status)
{
    static const int same[][2] = {{UV_ENOENT, ENOENT},   {UV_EACCES, EACCES}, {UV_EPERM, EACCES},
                                  {UV_EEXIST, EEXIST},   {UV_EISDIR, EISDIR}, {UV_ENOSPC, ENOSPC},
                                  {UV_ENOTDIR, ENOTDIR}, {UV_EIO, EIO}};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        if (status == same[i][0])
            return strerror(same[i][1]);
    return uv_strerror(status);
}

bool system_shows_errors(void)
{
    return is_open(stderr);
}

bool system_prefers_chinese(void)
{
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
}

/* Sockets are not counted here. */
bool system_allow_open_files(uint32_t count, error_info *error)
{
    (void)count, (void)error;
    return true;
}

int os_thread_create(uv_thread_t *thread, void (*run)(void *context), void *context)
{
    return uv_thread_create(thread, run, context);
}

void os_thread_detach(uv_thread_t thread)
{
    CloseHandle(thread);
}

static void (*note_stop)(void);
static bool second_stop_kills;

static BOOL WINAPI on_console_event(DWORD event)
{
    static atomic_bool seen;
    if (atomic_exchange(&seen, true) && second_stop_kills)
        return FALSE;
    note_stop();
    /* When the console closes, the process ends as soon as this returns. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void os_catch_stop(void (*note)(void), bool repeat_kills)
{
    note_stop = note;
    second_stop_kills = repeat_kills;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

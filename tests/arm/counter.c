/* Preloaded, it stands in for the kernel's cycle counter, which qemu-user lacks. It grants only the
 * event that the port is meant to ask for, and counts what the operation says in mock_cycles.
 *
 * Each reading adds an overhead, which the port must subtract. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdarg.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

#define DESCRIPTOR 999

uint64_t mock_cycles;

long syscall(long number, ...) {
    va_list arguments;
    va_start(arguments, number);
    const struct perf_event_attr *event = va_arg(arguments, void *);
    int process = va_arg(arguments, int), core = va_arg(arguments, int);
    va_end(arguments);
    int right = number == SYS_perf_event_open && event->type == PERF_TYPE_HARDWARE &&
                event->config == PERF_COUNT_HW_CPU_CYCLES && event->exclude_kernel &&
                !event->disabled && process == 0 && core == sched_getcpu() && core == LAST_CORE;
    return right ? DESCRIPTOR : -1;
}

ssize_t read(int descriptor, void *to, size_t bytes) {
    ssize_t (*real)(int, void *, size_t) = dlsym(RTLD_NEXT, "read");
    if (descriptor != DESCRIPTOR) {
        return real(descriptor, to, bytes);
    }
    *(uint64_t *)to = mock_cycles += OVERHEAD;
    return sizeof mock_cycles;
}

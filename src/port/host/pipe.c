/* The host's transport and instrument; fourqbench/measure/runners/host.py is the other side.
 *
 * Standard input holds a `settings` and then mailboxes. Standard output gets a `record` for each,
 * followed by the mailbox unless it tells of a fault. Each request runs several times from the same
 * mailbox: once on a painted stack, which also warms the caches and gives the reply, then timed. */
#define _GNU_SOURCE
#include <linux/perf_event.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "mailbox.h"
#include "port.h"

#define PAINT 0xA5
#define GUARD_BYTES (16u << 20)
#define MAX_REPEATS 31
#define MIN_REPEATS 3
#define ENOUGH_TICKS 1000000 /* repeats stop early once they have taken this long */
#define EXIT_BROKEN 113      /* no status that an operation would give to exit */

#ifdef __x86_64__
uint32_t bench_timed_call(void (*operation)(void), void *stack_top, uint64_t *ticks);

/* The time-stamp counter is the same on all cores, so the system's choice of one stands. */
static int choose_core(void) {
    return sched_getcpu();
}

static void open_counter(int core) {
    (void)core;
}

#else
uint32_t bench_checked_call(void (*operation)(void), void *stack_top);

/* The core's cycles in user mode, if the kernel grants them. The generic timer is no substitute:
 * its rate has nothing to do with the core's. */
static int counter = -1;

/* Always the last, since an Arm chip may have cores of several kinds. */
static int choose_core(void) {
    cpu_set_t allowed;
    int core = CPU_SETSIZE - 1;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        _exit(EXIT_BROKEN);
    }
    while (!CPU_ISSET((size_t)core, &allowed)) {
        core--;
    }
    return core;
}

/* Naming the core selects the counter of its kind, and a pinned one is never shared in time. */
static void open_counter(int core) {
    struct perf_event_attr event = {.type = PERF_TYPE_HARDWARE,
                                    .size = sizeof event,
                                    .config = PERF_COUNT_HW_CPU_CYCLES,
                                    .pinned = 1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1};
    counter = (int)syscall(SYS_perf_event_open, &event, 0, core, -1, 0UL);
}

static uint64_t read_counter(void) {
    uint64_t cycles = 0;
    if (counter >= 0 && read(counter, &cycles, sizeof cycles) != sizeof cycles) {
        _exit(EXIT_BROKEN);
    }
    return cycles;
}

static uint32_t bench_timed_call(void (*operation)(void), void *stack_top, uint64_t *ticks) {
    uint64_t started = read_counter();
    uint32_t clobbered = bench_checked_call(operation, stack_top);
    *ticks = read_counter() - started;
    return clobbered;
}
#endif

static struct {
    uint64_t mailbox_bytes, stack_bytes, microseconds;
} settings;

typedef struct {
    uint64_t ticks, stack_bytes;        /* no ticks: there is no counter, or it stands still */
    uint64_t signal, address, in_guard; /* of a fault */
} record;

static int replies = -1;
static uint8_t *stack_limit, *stack_top;
static bench_mailbox_t request, reply;
static uint64_t overhead, samples[MAX_REPEATS], total_ticks, stack_used;
static size_t runs; /* of the current request, the painted one included */

static void send(const void *data, size_t length) {
    if (write(replies, data, length) != (ssize_t)length) {
        _exit(EXIT_BROKEN);
    }
}

/* The end of the input is the end of the job. */
static void receive(void *data, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = read(STDIN_FILENO, (uint8_t *)data + done, length - done);
        if (count <= 0) {
            _exit(count == 0 && done == 0 ? EXIT_SUCCESS : EXIT_BROKEN);
        }
        done += (size_t)count;
    }
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    uintptr_t address = (uintptr_t)info->si_addr;
    record fault = {.signal = (uint64_t)number, .address = address};
    fault.in_guard = (uintptr_t)stack_limit - address - 1 < GUARD_BYTES;
    send(&fault, sizeof fault);
    _exit(EXIT_SUCCESS);
}

static void catch_faults(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF};
    static uint8_t handler_stack[1 << 16];
    stack_t alternate = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaltstack(&alternate, NULL);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        sigaction(faults[i], &action, NULL);
    }
}

/* The operation's stack lies between two guards that nothing may touch. */
static void map_stack(void) {
    size_t length = settings.stack_bytes + 2 * GUARD_BYTES;
    uint8_t *base = mmap(NULL, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (base == MAP_FAILED ||
        mprotect(base + GUARD_BYTES, settings.stack_bytes, PROT_READ | PROT_WRITE) != 0) {
        _exit(EXIT_BROKEN);
    }
    stack_limit = base + GUARD_BYTES;
    stack_top = stack_limit + settings.stack_bytes;
    memset(stack_limit, PAINT, settings.stack_bytes);
}

static int compare(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static uint64_t median(size_t count) {
    qsort(samples, count, sizeof samples[0], compare);
    return samples[count / 2];
}

static void nothing(void) {}

/* Stays on one core, whose caches and counter then serve every run. */
static void pin(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0) {
        _exit(EXIT_BROKEN);
    }
}

static void start(void) {
    int core = choose_core();
    pin(core);
    open_counter(core);
    replies = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what the operation prints is no reply */
    receive(&settings, sizeof settings);
    if (settings.mailbox_bytes > sizeof request) {
        _exit(EXIT_BROKEN);
    }
    map_stack();
    catch_faults();
    for (size_t i = 0; i < MAX_REPEATS; i++) {
        bench_timed_call(nothing, stack_top, &samples[i]);
    }
    overhead = median(MAX_REPEATS);
}

static void finish_request(void) {
    uint64_t ticks = median(runs - 1);
    record done = {.ticks = ticks > overhead ? ticks - overhead : 1, .stack_bytes = stack_used};
    if (ticks == 0) {
        done.ticks = 0;
    }
    send(&done, sizeof done);
    send(&reply, settings.mailbox_bytes);
    memset(stack_top - stack_used, PAINT, stack_used);
    runs = total_ticks = 0;
}

void bench_exchange(void) {
    if (replies < 0) {
        start();
    }
    if (runs == 1) {
        reply = bench_mailbox;
    }
    if (runs > MAX_REPEATS ||
        (runs > MIN_REPEATS && (total_ticks > ENOUGH_TICKS || total_ticks == 0))) {
        finish_request();
    }
    if (runs == 0) {
        receive(&request, settings.mailbox_bytes);
    }
    bench_mailbox = request;
    struct itimerval limit = {.it_value = {.tv_sec = (time_t)(settings.microseconds / 1000000),
                                           .tv_usec = (long)(settings.microseconds % 1000000)}};
    setitimer(ITIMER_PROF, &limit, NULL);
}

/* In whole words, since a stored byte may happen to equal the paint. */
static uint64_t painted_depth(void) {
    const uint64_t *word = (const uint64_t *)stack_limit;
    while ((const uint8_t *)word < stack_top && *word == PAINT * UINT64_C(0x0101010101010101)) {
        word++;
    }
    return (uint64_t)(stack_top - (const uint8_t *)word);
}

uint32_t bench_call(void (*operation)(void), uintptr_t unused_stack_top) {
    (void)unused_stack_top; /* the mailbox cannot hold a host address */
    uint64_t ticks;
    uint32_t clobbered = bench_timed_call(operation, stack_top, &ticks);
    if (runs == 0) {
        stack_used = painted_depth();
    } else {
        samples[runs - 1] = ticks;
        total_ticks += ticks;
    }
    runs++;
    return clobbered;
}

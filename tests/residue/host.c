/* Serves mailboxes on standard input and output. Each call is made in a fresh copy of this process,
 * so that it has the same addresses, and is the first to need the dynamic linker. */
#define _POSIX_C_SOURCE 200809L
#include <sys/wait.h>
#include <unistd.h>

#include "mailbox.h"

void bench_setup_test(void), bench_finish_test(void), bench_run_test(void *stack_top);

int main(void) {
    while (read(0, &bench_mailbox, sizeof bench_mailbox) == sizeof bench_mailbox) {
        int status;
        if (fork() == 0) {
            for (unsigned i = 0; i < BENCH_MAX_INPUTS; i++) {
                bench_input[i] = bench_mailbox.arena + bench_mailbox.input[i].offset;
            }
            for (unsigned i = 0; i < BENCH_MAX_OUTPUTS; i++) {
                bench_output[i] = bench_mailbox.arena + bench_mailbox.output[i].offset;
                bench_output_length[i] = bench_mailbox.output[i].length;
            }
            bench_setup_test();
            bench_run_test((void *)((uintptr_t)(bench_output[2] + bench_output_length[2]) & -64));
            bench_finish_test();
            _exit(write(1, &bench_mailbox, sizeof bench_mailbox) != sizeof bench_mailbox);
        }
        if (wait(&status) < 0 || status != 0) {
            return 1;
        }
    }
    return 0;
}
